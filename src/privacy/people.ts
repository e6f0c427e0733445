import { cleanLine } from '../markup/clean.ts';
import { isPlaceholder } from '../model/placeholder.ts';
import type { BugRecord, Person } from '../model/record.ts';
import { commentsOf } from './learn.ts';

const PROGRAM =
  /(?:\b|_)(?:bot|robot|automation|jenkins|hudson|xmlrpc|update system|end of life|github-actions)(?:\b|_)|(?:pulse|bug|build|github|depend?a|stale)bot/i;

export function isProgram(person: Person | undefined): boolean {
  return PROGRAM.test(`${person?.name ?? ''} ${person?.login?.split('@')[0] ?? ''}`);
}

/** Mozilla's names carry a nickname and a status: `Jo Doe [:jdoe] (away until May)`. */
function displayName(person: Person): string | undefined {
  const name = cleanLine(person.name?.slice(0, 200) ?? '').replace(
    /\s*(?:[[(<]|\s:\w| - ).*$|^:/g,
    '',
  );
  return name.includes('@') || isPlaceholder(name) || /^nobody\b/i.test(name) ? undefined : name;
}

export interface Cast {
  /** Display names by login. */
  names: Map<string, string>;
  nameOf: (person: Person) => string | undefined;
  /** A name or, failing that, a role that tells this person from the others in the thread. */
  labelOf: (person: Person | undefined) => string | undefined;
}

export function castOf(record: BugRecord): Cast {
  const { reporter, assignee } = record.fields;
  const authors = commentsOf(record).flatMap((comment) =>
    comment.isPrivate ? [] : comment.author,
  );
  const names = new Map<string, string>();
  for (const person of [reporter, assignee, ...authors, ...(record.people ?? [])]) {
    const name = person && displayName(person);
    if (name && person.login) names.set(person.login, name);
  }
  const nameOf = (person: Person): string | undefined =>
    displayName(person) ?? names.get(person.login ?? '');

  const participants = new Map<string, string>();
  const roleOf = (login: string): string => {
    if (login === reporter?.login) return 'Reporter';
    if (login === assignee?.login) return 'Assignee';
    if (!participants.has(login)) participants.set(login, `Participant ${participants.size + 1}`);
    return participants.get(login) ?? '';
  };
  return {
    names,
    nameOf,
    labelOf: (person) =>
      person && (nameOf(person) ?? (person.login ? roleOf(person.login) : undefined)),
  };
}
