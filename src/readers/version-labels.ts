import { memoised } from '../text/memo.ts';
import { productWords, wordsOf } from '../bug/product.ts';
import { parseVersion, sortVersions } from '../versions/version.ts';
import { orNull } from './field-bag.ts';

const LABEL =
  /^(.*?)(?:^|[\s_:-])v?\.?(\d\S*)(?: (?:branch|release|GA|LTS|((?:M|RC|alpha|beta) ?\d*)))?$/i;

const DATE = /^(?:19|20)\d\d-\d\d?(?:-\d\d?)?$/;

/** Words that name a stretch of time or of work, and not something that ships. */
const PLANNING = /\b(?:sprint|iteration|phase|milestone|week|quarter|drop|preview|pi)\b|q[1-4]$/i;

const GENERIC = /\b(?:release|version|ver|rel)\b/gi;

/** The version in a label, and the name of the line that it is a version of. */
const readLabel = memoised((label) => {
  const [, lead = '', number, stage] = (label.length < 100 && LABEL.exec(label)) || [];
  if (!number || !parseVersion(number) || DATE.test(number) || PLANNING.test(label))
    return undefined;
  if (/\d/.test(lead.replaceAll(/\p{L}[\p{L}\d]*/gu, ''))) return undefined;
  const subject = wordsOf(lead.replaceAll(GENERIC, ''));
  return {
    version: stage ? `${number}-${stage.replace(' ', '')}` : number,
    name: subject.length > 0 ? (lead.match(/\p{L}[\p{L}\d]*/gu) ?? []).join(' ') : '',
    subject,
  };
});

/**
 * The version in a tracker's label, after the name of its line if it has one: `Release 3.2.0` gives
 * `3.2.0`, and `acme-4.14` gives `acme 4.14`. `2012 Sprint 14` and `Backlog` give none.
 */
export function versionInLabel(label: string, products: string[]): string | undefined {
  const { version, name, subject = [] } = readLabel(label) ?? {};
  // A whole number after another name is more often a team's or a batch's.
  const isVersion =
    version?.includes('.') || subject.every((word) => productWords(products).has(word));
  return version && isVersion ? `${name} ${version}`.trim() : undefined;
}

interface Divided {
  versions: string[] | null | undefined;
  others: string[] | null | undefined;
}

export function divideLabels(labels: string[] | null | undefined, products: string[]): Divided {
  if (!labels) return { versions: labels, others: labels };
  return {
    versions: orNull(
      sortVersions(labels.flatMap((label) => versionInLabel(label, products) ?? [])),
    ),
    others: orNull(labels.filter((label) => !versionInLabel(label, products))),
  };
}
