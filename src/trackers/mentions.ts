import { startsWithAdvisory } from '../versions/advisory.ts';
import { JIRA_KEY, jiraProjectOf, type Reference } from './reference.ts';

export interface Mention {
  target: Reference;
  start: number;
  end: number;
}

/** What decides the meaning of a short mention. */
export interface MentionContext {
  own: Reference;
  /** Jira projects known to exist, with their trackers. Otherwise `UTF-8` would be an issue. */
  projects: Map<string, string | undefined>;
}

const MENTION = new RegExp(
  [
    // `bz2` is a kind of archive.
    String.raw`\b(?<prefix>[Bb]ug|BUG|(?:[Rr][Hh])?[Bb][Zz](?!\d\d?\b))(?:[ \n]?#[ ]?|[ \n:-]?)(?<number>[1-9]\d{0,8})\b(?![.,:-]\d|%)`,
    String.raw`(?<![\w/.=-])(?<key>${JIRA_KEY})(?![\w]|[.-]\d)`,
    String.raw`(?<![\w&/#])(?<repository>[\w.-]{1,40}/[\w.-]{1,100})?#(?<issue>[1-9]\d{0,6})\b`,
  ].join('|'),
  'g',
);

const RED_HAT_BUGZILLA = 'https://bugzilla.redhat.com';

function targetOf(
  groups: Record<string, string | undefined>,
  { own, projects }: MentionContext,
): Reference | undefined {
  const { prefix = '', number, key, repository, issue } = groups;
  if (key) {
    const project = jiraProjectOf({ tracker: 'jira', key }) ?? '';
    return projects.has(project)
      ? { tracker: 'jira', key, origin: projects.get(project) }
      : undefined;
  }
  if (issue) {
    const where = repository ?? /^(.+)#/.exec(own.key)?.[1];
    return own.tracker === 'github'
      ? { ...own, key: where ? `${where}#${issue}` : issue }
      : undefined;
  }
  if (!number) return undefined;
  const isOnBugzilla = own.tracker !== 'jira' && own.tracker !== 'github';
  if (/^rh/i.test(prefix)) return { tracker: 'bugzilla', key: number, origin: RED_HAT_BUGZILLA };
  if (isOnBugzilla) return { tracker: 'bugzilla', key: number, origin: own.origin };
  // In Jira and on GitHub, `bug 2` is only the second bug of a report.
  return /^bz/i.test(prefix) ? { tracker: 'bugzilla', key: number } : undefined;
}

export function mentionsIn(value: string, setting: MentionContext): Mention[] {
  if (!/[-#gGzZ][ \n:]?\d/.test(value)) return [];
  return [...value.matchAll(MENTION)].flatMap(({ 0: written, index: start, groups = {} }) => {
    const target = targetOf(groups, setting);
    // `RHSA-2016:2101` starts like a key.
    const isAdvisory = groups.key && startsWithAdvisory(value.slice(start));
    return target && !isAdvisory ? { target, start, end: start + written.length } : [];
  });
}
