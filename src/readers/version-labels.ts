import { memoised } from '../text/memo.ts';
import { productWords, wordsOf } from '../bug/product.ts';
import { parseVersion, sortVersions } from '../versions/version.ts';
import { orNull } from './field-bag.ts';

const LABEL =
  /^(.*?)(?:^|[\s_:-])v?\.?(\d\S*)(?: (?:branch|release|GA|LTS|((?:M|RC|alpha|beta) ?\d*)))?$/i;

const DATE = /^(?:19|20)\d\d-\d\d?(?:-\d\d?)?$/;

/** The version in a label, and the words that say what it is a version of. */
const readLabel = memoised((label) => {
  const [, lead = '', number, stage] = (label.length < 100 && LABEL.exec(label)) || [];
  if (!number || !parseVersion(number) || DATE.test(number) || /sprint|q[1-4]$/i.test(label))
    return undefined;
  if (/\d/.test(lead.replaceAll(/\p{L}[\p{L}\d]*/gu, ''))) return undefined;
  return {
    version: stage ? `${number}-${stage.replace(' ', '')}` : number,
    subject: wordsOf(lead).filter((word) => !/^(release|version|ver|rel)$/.test(word)),
  };
});

/**
 * The product's version in a tracker's label: `Release 3.2.0`, `v2.1`, `57 Branch`, `acme-4.14`.
 * `2012 Sprint 14`, `Backlog` and the version of another product give none.
 */
export function versionInLabel(label: string, products: string[]): string | undefined {
  const { version, subject = [] } = readLabel(label) ?? {};
  return subject.every((word) => productWords(products).has(word)) ? version : undefined;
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
