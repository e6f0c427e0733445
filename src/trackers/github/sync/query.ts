import { InputError } from '../../../problems/diagnostic.ts';
import { type JsonObject, namesOf, objectOf, objectsOf } from '../../../readers/containers/json.ts';

export interface GithubQuery {
  repository: string;
  /** Set when the query is for one issue. */
  number?: string;
  filters: Record<string, string>;
}

/** Dots alone would climb out of the API's path. */
export const REPOSITORY = String.raw`[\w-]+/(?!\.+(?:[/?#]|$))[\w.-]+`;

const same = (a: unknown, b: string): boolean => String(a).toLowerCase() === b.trim().toLowerCase();

/** GitHub applies these to a listing. They are repeated here to confirm that an issue has left it. */
const FILTERS = new Map<string, (issue: JsonObject, wanted: string) => boolean>([
  ['state', ({ state }, wanted) => wanted === 'all' || state === wanted],
  [
    'labels',
    ({ labels }, wanted) =>
      wanted.split(',').every((label) => namesOf(labels).some((name) => same(name, label))),
  ],
  ['creator', ({ user }, wanted) => same(objectOf(user).login, wanted)],
  [
    'assignee',
    ({ assignees }, wanted) => objectsOf(assignees).some(({ login }) => same(login, wanted)),
  ],
  ['type', ({ type }, wanted) => namesOf(type).some((name) => same(name, wanted))],
]);

export function parseQuery(query: string): GithubQuery {
  const [, repository, number, search] =
    new RegExp(String.raw`^(${REPOSITORY})(?:#([1-9]\d{0,8})|\?(.*))?$`).exec(query) ?? [];
  const filters = { state: 'all', ...Object.fromEntries(new URLSearchParams(search)) };
  const isKnown = ([name, value]: [string, string]): boolean =>
    FILTERS.has(name) && !['', '*', 'none'].includes(value);
  if (
    repository &&
    Object.entries(filters).every(isKnown) &&
    /^(?:all|open|closed)$/.test(filters.state)
  )
    return { repository, number, filters };
  throw new InputError({
    message: 'the query is not owner/repo, owner/repo#12 or owner/repo?labels=bug&state=open',
    hint: `The filters are ${[...FILTERS.keys()].join(', ')}.`,
  });
}

export function matches({ number, filters }: GithubQuery, issue: JsonObject): boolean {
  if (number) return String(issue.number) === number;
  return Object.entries(filters).every(([name, wanted]) => FILTERS.get(name)?.(issue, wanted));
}

const QUALIFIERS = new Map([
  ['label', 'labels'],
  ['author', 'creator'],
  ['assignee', 'assignee'],
  ['type', 'type'],
]);

/** Parameters of an address that select no issues. */
const PRESENTATION = /^(?:q|page|per_page|sort|direction|utf8|utm_\w+)$/;

/**
 * Turns the text of GitHub's search box, and the parameters of its address, into a query.
 * Dropping a term would publish too much.
 */
export function queryOfSearch(
  text: string,
  repository?: string,
  parameters: Iterable<[string, string]> = [],
): string {
  const filters = new URLSearchParams([...parameters].filter(([name]) => !PRESENTATION.test(name)));
  let searched = repository;
  for (const term of text.match(/(?:"[^"]*"|\S)+/g) ?? []) {
    const [, name = '', value = ''] = /^(\w+):(.+)$/.exec(term.replaceAll('"', '')) ?? [];
    const filter = QUALIFIERS.get(name);
    if (name === 'sort' || /^(?:is|type):issue$/.test(term)) continue;
    if (/^(?:is|state):(?:open|closed)$/.test(term)) filters.set('state', value);
    else if (name === 'repo' && !searched) searched = value;
    else if (
      filter &&
      !/[,@]/.test(value) &&
      term !== 'type:pr' &&
      (name === 'label' || !filters.has(filter))
    )
      filters.set(filter, [...filters.getAll(filter), value].join());
    else {
      throw new InputError({
        message: `GitHub's list of issues cannot be filtered by ${term}`,
        hint: 'Search by is:open, is:closed, label:, author:, assignee: and type: alone.',
      });
    }
  }
  if (!searched)
    throw new InputError({
      message: 'The search names no repository.',
      hint: 'Add repo:OWNER/NAME to it.',
    });
  return filters.size > 0 ? `${searched}?${filters}` : searched;
}
