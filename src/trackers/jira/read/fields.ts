import { advisoriesIn } from '../../../versions/advisory.ts';
import { RecordError } from '../../../problems/diagnostic.ts';
import type { BugRecord, Markup, RecordFields, RestrictionReason } from '../../../bug/record.ts';
import { projectOf } from '../../reference.ts';
import type { Reference } from '../../../bug/reference.ts';
import { type State, stateOf } from '../../../bug/state.ts';
import { isWildcard, sortVersions } from '../../../versions/version.ts';
import type { DateReader } from '../../../readers/dates.ts';
import { isEmbargoed, readEmbargoFlag } from '../../../readers/embargo.ts';
import { type FieldBag, joinStated, orNull } from '../../../readers/field-bag.ts';
import { readBuilds, INTRODUCED_NAMES, readIntroducedIn } from '../../../readers/field-rules.ts';
import { divideLabels, versionInLabel } from '../../../readers/version-labels.ts';
import { WHOLE_KEY } from './links.ts';

/** Each fact's names in JSON, XML, CSV and page text, and the usual names of custom fields. */
export const NAMES = {
  product: ['project name', 'project'],
  type: ['issuetype', 'type', 'work type'],
  components: ['components', 'component'],
  created: ['created'],
  updated: ['updated'],
  closed: ['resolutiondate', 'resolved'],
  versions: ['versions', 'version', 'affects version/s', 'affects version'],
  introducedIn: INTRODUCED_NAMES,
  fixVersions: ['fixVersions', 'fixVersion'],
  targets: ['target version', 'target version/s', 'target release'],
  builds: ['fixed in build'],
  releaseNote: ['release note text', 'release note', 'release notes', 'release notes text'],
  workaround: ['workaround', 'workaround description'],
  security: ['security', 'security level'],
  embargo: ['embargo status', 'embargoed', 'embargo'],
};

export function jiraReference(
  key: string | null | undefined,
  id: string | null | undefined,
  origin: string | undefined,
): Reference {
  const name = key?.trim().toUpperCase();
  // A data frame saves a column of whole numbers with a decimal point.
  const number = /^(\d{1,18})(?:\.0+)?$/.exec(id ?? '')?.[1];
  if (name && WHOLE_KEY.test(name)) return { tracker: 'jira', key: name, origin, number };
  if (!name && number) return { tracker: 'jira', key: number, origin };
  throw new RecordError(name ? 'its key is not a Jira key' : 'it has no key or id');
}

/** What differs between Jira's exports. */
export interface JiraStyle {
  readDate: DateReader;
  /** The first of these rich-text fields that the record has. */
  markup: (...names: string[]) => Markup | null | undefined;
  /** Fix versions that the export marks as not yet released. */
  unreleased?: Set<string>;
  /** The export marks one of the fix versions as released. */
  hasReleasedFix?: boolean;
}

export function markupFrom(bag: FieldBag, syntax: 'wiki' | 'html' | 'plain'): JiraStyle['markup'] {
  return (...names) => {
    const source = bag.prose(...names);
    return typeof source === 'string' ? { syntax, source } : source;
  };
}

export function jiraRecord(reference: Reference, bag: FieldBag, style: JiraStyle): BugRecord {
  const { readDate, markup } = style;
  const product = bag.text(...NAMES.product);
  const names = [product ?? '', projectOf(reference) ?? ''];
  const state = stateIn(bag, style.hasReleasedFix);
  const found = divideLabels(bag.list(...NAMES.versions), names);
  const errata = bag.raw('errata link');
  const body = markup('description');
  const created = readDate(bag.text(...NAMES.created));
  return {
    kind: 'bug',
    reference,
    restriction: restrictionOf(bag),
    hasEmbargoFlag: readEmbargoFlag(bag, NAMES.embargo),
    description: body && { number: 0, body },
    environment: markup('environment'),
    fields: {
      title: bag.title('summary'),
      product,
      type: bag.text(...NAMES.type),
      components: bag.list(...NAMES.components),
      state,
      status: bag.text('status'),
      resolution: bag.text('resolution'),
      severity: bag.text('severity'),
      priority: bag.text('priority'),
      created,
      updated: readDate(bag.text(...NAMES.updated)),
      closed: readDate(bag.text(...NAMES.closed)),
      labels: bag.split(/[, ]+/, 'labels'),
      introducedIn: readIntroducedIn(bag, names),
      foundIn: found.versions,
      reportedAgainst: found.others,
      ...fixesIn(bag, state, names, style.unreleased),
      fixedInBuilds: readBuilds(bag, NAMES.builds),
      advisories: errata && orNull(advisoriesIn(errata.join(' '))),
      releaseNoteType: bag.text('release note type'),
      releaseNote: markup(...NAMES.releaseNote),
      hasPlaceholderNote: bag.holdsPlaceholder(...NAMES.releaseNote),
      workaround: markup(...NAMES.workaround),
    },
  };
}

function stateIn(bag: FieldBag, hasReleasedFix = false): State | undefined {
  const [status, resolution] = [bag.text('status'), bag.text('resolution')];
  if (status === undefined && resolution === undefined) return undefined;
  const category = bag.text('status category');
  const isUnresolved = resolution === null && !/^(done|closed|resolved)$/i.test(status ?? '');
  const state = stateOf({
    status,
    resolution,
    isOpen: category ? !/^done$/i.test(category) : isUnresolved || undefined,
  });
  // Some workflows never set a resolution.
  return state === 'unknown' && !resolution && hasReleasedFix ? 'fixed' : state;
}

function restrictionOf(bag: FieldBag): RestrictionReason | undefined {
  if (isEmbargoed(bag, { flags: NAMES.embargo, titles: ['summary'], labels: ['labels'] }))
    return 'embargoed';
  const isPublicLevel = (level: string): boolean =>
    /^\s*(none|public( \(everyone can see\))?)\s*$/i.test(level);
  return bag.raw(...NAMES.security)?.every(isPublicLevel) === false ? 'restricted' : undefined;
}

/** Jira's Fix Version is a plan until the issue is fixed and that version is released. */
function fixesIn(
  bag: FieldBag,
  state: State | undefined,
  products: string[],
  unreleased = new Set<string>(),
): Pick<RecordFields, 'fixedIn' | 'targets'> {
  const labels = bag.list(...NAMES.fixVersions);
  const shippedIn = (label: string): string[] => {
    const version = state === 'fixed' && !unreleased.has(label) && versionInLabel(label, products);
    return version && !isWildcard(version) ? [version] : [];
  };
  return {
    fixedIn: labels && orNull(sortVersions(labels.flatMap(shippedIn))),
    targets: joinStated(
      labels && labels.filter((label) => shippedIn(label).length === 0),
      bag.list(...NAMES.targets),
    ),
  };
}

export function attachmentUrlOf(
  { origin }: Reference,
  id: string | undefined,
  name = '',
): string | undefined {
  return (
    origin &&
    id &&
    `${origin}/secure/attachment/${encodeURIComponent(id)}/${encodeURIComponent(name.toWellFormed())}`
  );
}
