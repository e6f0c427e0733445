import { type Reference, repositoryNamedBy } from '../bug/reference.ts';
import { slugOf } from '../text/slug.ts';
import { findTracker, TRACKERS } from './table.ts';

const isNumber = (key: string): boolean => /^\d+$/.test(key);

function usualPrefix(reference: Reference): string {
  const tracker = findTracker(reference);
  if (!tracker) return reference.tracker === 'article' ? '' : reference.tracker;
  return tracker.numbering === 'project' && !isNumber(reference.key) ? '' : tracker.idPrefix;
}

export function idOf(reference: Reference, prefix = usualPrefix(reference)): string {
  const name = reference.key.toLowerCase().replaceAll(/[^a-z0-9_]+/g, '-');
  return [prefix, name].filter(Boolean).join('-');
}

/** How people write the bug's name. */
export function labelOf(reference: Reference): string {
  const prefix = findTracker(reference)?.labelPrefix;
  if (prefix) return prefix + reference.key;
  return ['thread', 'note'].includes(reference.tracker) || isNumber(reference.key)
    ? idOf(reference)
    : reference.key;
}

/** A reference's repository in lower case, for comparing. */
export const repositoryOf = (reference: Reference): string | undefined =>
  repositoryNamedBy(reference)?.toLowerCase();

export function urlOf(reference: Reference): string | undefined {
  const { origin, key } = reference;
  return origin ? findTracker(reference)?.bugUrl(origin, key) : undefined;
}

export function referenceInUrl(url: string): Reference | undefined {
  for (const tracker of TRACKERS) {
    const found = tracker.parseBugUrl(url);
    if (found) return { tracker: tracker.name, ...found };
  }
  return undefined;
}

const FORMER_HOSTS = new Map(
  TRACKERS.flatMap(({ formerHosts = {} }) => Object.entries(formerHosts)),
);

/** A site is often reached both with and without `www.`, or its tracker's name as a path. */
const OPTIONAL_PARTS = new RegExp(
  String.raw`^https?://(www\.)?|/(${TRACKERS.map(({ name }) => name).join('|')})$`,
  'g',
);

function normaliseOrigin(origin: string): string {
  const site = origin.toLowerCase().replaceAll(OPTIONAL_PARTS, '');
  return FORMER_HOSTS.get(site) ?? site;
}

/** Whether nothing shows that the two bugs live in different trackers. */
export function mayShareTracker(a: Reference, b: Reference): boolean {
  return (
    a.tracker === b.tracker &&
    (!a.origin || !b.origin || normaliseOrigin(a.origin) === normaliseOrigin(b.origin))
  );
}

export function mayBeSameBug(a: Reference, b: Reference): boolean {
  return a.key.toLowerCase() === b.key.toLowerCase() && mayShareTracker(a, b);
}

/** An id for a bug whose usual id means another bug here: it also names the tracker. */
export function qualifiedIdOf(reference: Reference): string {
  return idOf(reference, slugOf(normaliseOrigin(reference.origin ?? reference.tracker)));
}

/** The project that a key such as `PROJECT-12` names. */
export function projectOf(reference: Reference): string | undefined {
  return findTracker(reference)?.numbering === 'project'
    ? /^(.+)-\d+$/.exec(reference.key)?.[1]
    : undefined;
}
