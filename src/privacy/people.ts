import type { MaskingSettings } from '../settings/masking.ts';
import { cleanLine } from '../markup/clean.ts';
import { isPlaceholder } from '../bug/placeholder.ts';
import type { BugRecord, Comment, Person } from '../bug/record.ts';
import { commentsOf } from './learn.ts';

const PROGRAM =
  /(?:\b|_)(?:bot|robot|automation|xmlrpc|update system|end of life|github-actions)(?:\b|_)|(?:pulse|bug|build|github|depend?a|stale)bot|^\W*(?:jenkins|hudson)\W*(?:jenkins|hudson|ci|build\w*)?\W*$/i;

export function isProgram(person: Person | undefined): boolean {
  return PROGRAM.test(`${person?.name ?? ''} ${person?.login?.split('@')[0] ?? ''}`);
}

/** Mozilla's names carry a nickname and a status: `Jo Doe [:jdoe] (away until May)`. */
function displayName(person: Person): string | undefined {
  const name = cleanLine(person.name?.slice(0, 200) ?? '').replace(
    /\s*(?:[[(<]|\s:\w| - ).*$|^:/g,
    '',
  );
  return name.includes('@') ||
    name === person.login?.split('@')[0] ||
    isPlaceholder(name) ||
    /^nobody\b/i.test(name)
    ? undefined
    : name;
}

const SHARED_LOGINS = new Set(['root', 'admin', 'user', 'test', 'dev', 'git', 'me', 'info']);

const identityOf = (person: Person | null | undefined): string | undefined =>
  person?.login || person?.name;

/** A comment that is sent with the closing of its bug is dated within this many milliseconds of it. */
const SAME_ACTION = 2000;

/** A member of the project, the assignee or, where the tracker marks no members, whoever closed the bug. */
export function speaksForProject(comment: Comment, { fields }: BugRecord): boolean {
  const identity = identityOf(comment.author);
  if (identity && identity === identityOf(fields.assignee)) return true;
  const sinceClosing = Date.parse(comment.created ?? '') - Date.parse(fields.closed ?? '');
  return comment.isMaintainer ?? Math.abs(sinceClosing) <= SAME_ACTION;
}

export interface Cast {
  /** Display names by login. */
  names: Map<string, string>;
  logins: Set<string>;
  nameOf: (person: Person) => string | undefined;
  /** A name or, failing that, a role that tells this person from the others in the thread. */
  labelOf: (person: Person | undefined) => string | undefined;
}

export function castOf(record: BugRecord, shows: MaskingSettings['people']): Cast {
  const { reporter, assignee } = record.fields;
  const comments = commentsOf(record);
  const authors = comments.flatMap((comment) => (comment.isPrivate ? [] : comment.author));
  // Mask private authors' logins, but do not learn their names: that would show who wrote in private.
  const privateAuthors = comments.flatMap((comment) => (comment.isPrivate ? comment.author : []));
  const names = new Map<string, string>();
  const everyone = [reporter, assignee, ...authors, ...(record.people ?? [])];
  const ownName = (person: Person): string | undefined =>
    shows === 'names' || isProgram(person) ? displayName(person) : undefined;
  for (const person of everyone) {
    const name = person && ownName(person);
    if (name && person.login) names.set(person.login, name);
  }
  const nameOf = (person: Person): string | undefined =>
    ownName(person) ?? names.get(person.login ?? '');

  const participants = new Map<string, string>();
  const roleOf = (person: Person): string | undefined => {
    const identity = identityOf(person);
    if (!identity) return undefined;
    if (identity === identityOf(reporter)) return 'Reporter';
    if (identity === identityOf(assignee)) return 'Assignee';
    return participants.getOrInsert(identity, `Participant ${participants.size + 1}`);
  };
  return {
    names,
    logins: new Set(
      [...everyone, ...privateAuthors]
        .flatMap((person) => person?.login?.split('@')[0] ?? [])
        .filter((login) => !SHARED_LOGINS.has(login)),
    ),
    nameOf,
    labelOf: (person) => person && (nameOf(person) ?? roleOf(person)),
  };
}
