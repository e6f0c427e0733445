import { slugOf } from '../text/names.ts';

export const TRACKERS = ['bugzilla', 'jira', 'github', 'thread', 'article'] as const;

export type Tracker = (typeof TRACKERS)[number];

/** A bug as its tracker names it. */
export interface Reference {
  tracker: Tracker;
  /** `1467798`, `OCPBUGS-59261`, `owner/repo#12`, or the fingerprint of a bare thread. */
  key: string;
  /** The tracker's address without a final slash, when it is known. */
  origin?: string;
  /** Jira's number for the issue, which stays the same when its key changes. */
  number?: string;
}

export const JIRA_KEY = String.raw`[A-Z][A-Z0-9_]{1,29}-\d{1,9}`;

const ID_PREFIXES: Record<Tracker, string> = {
  bugzilla: 'bz',
  jira: 'jira',
  github: 'gh',
  thread: 'thread',
  article: '',
};

const isNumber = (key: string): boolean => /^\d+$/.test(key);

export function idOf({ tracker, key }: Reference, prefix?: string): string {
  const namesItself = tracker === 'jira' && !isNumber(key);
  const name = key.toLowerCase().replaceAll(/[^a-z0-9_]+/g, '-');
  return [prefix ?? (namesItself ? '' : ID_PREFIXES[tracker]), name].filter(Boolean).join('-');
}

/** How people write the bug's name. */
export function labelOf(reference: Reference): string {
  if (reference.tracker === 'bugzilla') return `BZ#${reference.key}`;
  if (reference.tracker === 'thread' || isNumber(reference.key)) return idOf(reference);
  return reference.key;
}

export function urlOf({ tracker, key, origin }: Reference): string | undefined {
  if (!origin) return undefined;
  if (tracker === 'bugzilla') return `${origin}/show_bug.cgi?id=${key}`;
  if (tracker === 'github') return `${origin}/${key.replace('#', '/issues/')}`;
  if (tracker !== 'jira') return undefined;
  return isNumber(key) ? `${origin}/secure/ViewIssue.jspa?id=${key}` : `${origin}/browse/${key}`;
}

const BUG_URLS: [Tracker, RegExp][] = [
  ['bugzilla', /^(https?:\/\/[^?#]+?)\/+show_bug\.cgi\?(?:[^#]*&)?id=(\d{1,12})(?![\w,])/i],
  ['bugzilla', /^(https?:\/\/bugzilla\.[^/?#]+)\/(\d{1,12})\/?(?:#|$)/i],
  ['jira', new RegExp(String.raw`^(https?://[^?#]+?)/+browse/(${JIRA_KEY})/?(?:[?#]|$)`, 'i')],
  ['jira', new RegExp(String.raw`^(https?://[^?#]+?)/projects/\w+/issues/(${JIRA_KEY})\b`)],
  [
    'github',
    /^(https?:\/\/[^/?#]*github[^/?#]*)\/([\w.-]+\/[\w.-]+\/issues\/\d{1,9})\/?(?:[?#]|$)/i,
  ],
];

export function referenceInUrl(url: string): Reference | undefined {
  for (const [tracker, pattern] of BUG_URLS) {
    const [, origin, key] = pattern.exec(url) ?? [];
    if (!key) continue;
    const spelling = tracker === 'jira' ? key.toUpperCase() : key.replace('/issues/', '#');
    return { tracker, key: spelling, origin };
  }
  return undefined;
}

/** Addresses under which a tracker has lived, mapped to the present one. */
const MOVED_TRACKERS = new Map([
  ['issues.jboss.org', 'redhat.atlassian.net'],
  ['issues.redhat.com', 'redhat.atlassian.net'],
]);

function homeOf(origin: string): string {
  const home = origin.toLowerCase().replaceAll(/^https?:\/\/(www\.)?|\/(bugzilla|jira)$/g, '');
  return MOVED_TRACKERS.get(home) ?? home;
}

/** Whether nothing shows that the two bugs live in different trackers. */
export function mayShareTracker(a: Reference, b: Reference): boolean {
  return (
    a.tracker === b.tracker && (!a.origin || !b.origin || homeOf(a.origin) === homeOf(b.origin))
  );
}

export function mayBeSameBug(a: Reference, b: Reference): boolean {
  return a.key.toLowerCase() === b.key.toLowerCase() && mayShareTracker(a, b);
}

/** An id for a bug whose usual id means another bug here: it also names the tracker. */
export function qualifiedIdOf(reference: Reference): string {
  return idOf(reference, slugOf(homeOf(reference.origin ?? reference.tracker)));
}

export function jiraProjectOf({ tracker, key }: Reference): string | undefined {
  return tracker === 'jira' ? /^(.+)-\d+$/.exec(key)?.[1] : undefined;
}
