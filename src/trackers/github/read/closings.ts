import type { ClosingRecord } from '../../../bug/record.ts';
import { CLOSING_WORDS } from '../../../prose/closing-words.ts';
import {
  type JsonObject,
  objectOf,
  objectsOf,
  stringOf,
} from '../../../readers/containers/json.ts';
import { locateRepository, toWebUrl } from './address.ts';

const CLOSING_PHRASE = new RegExp(
  String.raw`\b(?:${CLOSING_WORDS}):?\s+(?:([\w.-]+/[\w.-]+)?#|https?://[^/\s]+/([\w.-]+/[\w.-]+)/issues/)(\d{1,9})\b`,
  'gi',
);

export const isEvent = (value: JsonObject): boolean =>
  typeof value.event === 'string' && ('actor' in value || 'node_id' in value);

function closing(url: unknown, number: unknown, at: unknown, changes: string[]): ClosingRecord[] {
  const { origin, repository } = locateRepository(url);
  if (!repository || !stringOf(number) || typeof at !== 'string') return [];
  const reference = { tracker: 'github', key: `${repository}#${number}`, origin } as const;
  return [{ kind: 'closing', reference, at, changes }];
}

/** Only changes in the issue's own repository are named, since another may be private. */
function commitIn(event: JsonObject): string[] {
  const url = toWebUrl(stringOf(event.commit_url) ?? '').replace(/\/commits\/(\w+)$/, '/commit/$1');
  const { repository } = locateRepository(url);
  return repository && repository === locateRepository(event.url).repository ? [url] : [];
}

/** The issues that a merged pull request says it closes. */
export function closingsByPull(pull: JsonObject, mergeCommit: string[] = []): ClosingRecord[] {
  const url = stringOf(pull.html_url) ?? '';
  const merged = objectOf(pull.pull_request).merged_at ?? pull.merged_at;
  const own = locateRepository(url).repository?.toLowerCase();
  return [...(stringOf(pull.body) ?? '').matchAll(CLOSING_PHRASE)].flatMap(
    ([, named, linked, number]) =>
      (named ?? linked ?? own)?.toLowerCase() === own
        ? closing(url, number, merged, [url, ...mergeCommit])
        : [],
  );
}

/** Reads an event of a timeline or a list. Those of one issue do not name it, so `number` does. */
export function closingsByEvent(event: JsonObject, number?: string): ClosingRecord[] {
  const issue = objectOf(event.issue);
  const commit = commitIn(event);
  if (event.event === 'cross-referenced')
    return closingsByPull(objectOf(objectOf(event.source).issue));
  if (event.event === 'merged') return closingsByPull(issue, commit);
  return event.event === 'closed' && commit.length > 0
    ? closing(event.url, issue.number ?? number, event.created_at, commit)
    : [];
}

/** The changes that an issue's own record names: as `sync` stores them, or as `gh` lists them. */
export function changesInIssue(issue: JsonObject, repository: string | undefined): string[] {
  const synced = Array.isArray(issue.closing_changes) ? issue.closing_changes : [];
  const linked = objectsOf(issue.closedByPullRequestsReferences)
    .filter(({ state = 'MERGED' }) => state === 'MERGED')
    .map(({ url }) => url)
    .filter((url) => locateRepository(url).repository?.toLowerCase() === repository?.toLowerCase());
  return [...synced, ...linked].filter((url) => locateRepository(url).repository).map(String);
}
