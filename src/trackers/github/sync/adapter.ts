import { changesAt } from '../../../bug/closing.ts';
import type { ClosingRecord } from '../../../bug/record.ts';
import type { TrackerSettings } from '../../../settings/trackers.ts';
import { mayShareTracker } from '../../reference.ts';
import type { Reference } from '../../../bug/reference.ts';
import { type JsonObject, namesOf, objectOf } from '../../../readers/containers/json.ts';
import { type Adapter, batchesOf, type Fate } from '../../../sync/adapter.ts';
import { Client } from '../../../sync/client.ts';
import { stableHashOf } from '../../../sync/stable-hash.ts';
import type { Reply } from '../../../sync/waits.ts';
import {
  apiUrlOf,
  GITHUB_API,
  githubDialect,
  isIssueAt,
  type Issue,
  issueSchema,
  pagesOf,
  repositorySchema,
  says,
} from './api.ts';
import { closingsByPull } from '../read/closings.ts';
import { fetchClosings } from './closings.ts';
import { commentsAt, issueNumberOf, threadsWithin } from './comments.ts';
import { type Details, IssueBatches, ISSUES_A_QUERY } from './graphql.ts';
import { matches, parseQuery } from './query.ts';
import { fetchReleases } from './releases.ts';

const PAGE = 100;

/** Whether the issue is hidden or deleted. */
const isGone = (reply: Reply): boolean => says(reply, 404, 410);

const numberIn = (key: string): number => Number(key.split('#')[1]);

/** A deleted comment or a renamed label leaves the time of change as it was. */
const stampOf = ({ updated_at, comments, labels, milestone, closed_at }: Issue): string =>
  stableHashOf(
    updated_at,
    comments,
    namesOf(labels),
    objectOf(milestone).title,
    ...(closed_at ? [closed_at] : []),
  );

export function githubAdapter(tracker: TrackerSettings, announce: (line: string) => void): Adapter {
  const query = parseQuery(tracker.query);
  const url = apiUrlOf(tracker.url);
  const client = new Client({ ...tracker, url }, githubDialect, announce);
  const batches = new IssueBatches(client, url);
  // A listing holds whole issues, so only their comments remain to be fetched.
  const issues = new Map<string, Issue>();
  // It holds pull requests too, which say what they close.
  const closings: ClosingRecord[] = [];
  // Both are replaced by what GitHub says, as the repository may have been renamed.
  let repository = query.repository.toLowerCase();
  let origin = url.replace(GITHUB_API, 'https://github.com').replace(/\/api\/v3$/, '');

  const referenceOf = (key: string): Reference => ({ tracker: 'github', key, origin });
  const keyOf = ({ number }: Issue): string => `${repository}#${number}`;
  const isOurs = (key: string): boolean =>
    [repository, query.repository.toLowerCase()].some((name) => key.startsWith(`${name}#`));
  const urlOf = (path: string, parameters?: Record<string, string>): URL =>
    client.urlOf(`/repos/${repository}/issues${path}`, { ...parameters, per_page: String(PAGE) });

  async function lookUp(number: string): Promise<Issue | 'deleted' | 'hidden'> {
    const reply = await client.get(client.urlOf(`/repos/${repository}/issues/${number}`));
    if (says(reply, 410)) return 'deleted';
    if (says(reply, 404)) return 'hidden';
    const issue = client.read(reply, issueSchema);
    return isIssueAt(issue.html_url, repository, number) ? issue : 'deleted';
  }

  async function fateOf(key: string, known: JsonObject | undefined): Promise<Fate> {
    if (!isOurs(key)) return 'unmatched';
    const number = numberIn(key);
    const presentKey = `${repository}#${number}`;
    const hasMoved = key !== presentKey;
    if (hasMoved && issues.has(presentKey)) return 'deleted';
    const issue = known ?? (await lookUp(String(number)));
    if (typeof issue === 'string') return issue;
    return !hasMoved && matches(query, { ...issue, number }) ? 'present' : 'unmatched';
  }

  /** Editing a comment may leave its issue's time of change as it was. */
  async function withEditedComments(since: number): Promise<Set<number>> {
    const path = query.number ? `/${query.number}/comments` : '/comments';
    const address = urlOf(path, { since: new Date(since).toISOString().replace(/\.\d+/, '') });
    const { comments } = await commentsAt(
      client,
      address,
      (reply) => Boolean(query.number) && isGone(reply),
    );
    return new Set(comments.map(issueNumberOf));
  }

  /** Finds what GraphQL would have told of these issues, from the repository's own lists. */
  async function fetchWithRest(wanted: Issue[]): Promise<(issue: Issue) => Details> {
    const discussed = wanted.filter(({ comments }) => comments > 0).length;
    const threads =
      discussed > 2 ? await threadsWithin(client, urlOf('/comments'), discussed) : undefined;
    const closed = wanted.filter((issue) => issue.closed_at);
    const byKey = Map.groupBy(
      [...closings, ...(await fetchClosings(client, urlOf, closed))],
      ({ reference }) => reference.key.toLowerCase(),
    );
    return (issue) => ({
      comments: threads?.get(issue.number) ?? [],
      changes: changesAt(issue.closed_at ?? '', byKey.get(keyOf(issue)) ?? []),
    });
  }

  async function* matchingPages(): AsyncGenerator<Issue[]> {
    if (!query.number) {
      // Oldest first, so that a new issue does not shift the pages.
      const order = { sort: 'created', direction: 'asc' };
      return yield* pagesOf(client, urlOf('', { ...query.filters, ...order }), issueSchema);
    }
    const issue = await lookUp(query.number);
    if (typeof issue === 'object') yield [issue];
  }

  return {
    referenceOf,
    now: () => client.now,
    keyOf: (reference) =>
      mayShareTracker(reference, referenceOf('')) && isOurs(reference.key.toLowerCase())
        ? reference.key.toLowerCase()
        : undefined,

    async open() {
      const address = client.urlOf(`/repos/${query.repository}`);
      const reply = await client.get(address);
      if (says(reply, 404)) {
        if (tracker.allowEmpty) return { isPrivate: true };
        throw client.refusal(
          reply,
          'the repository does not exist or is private',
          'Check its name and the token. If it is gone for good, `allowEmpty: true` on this tracker takes its bugs off the site.',
        );
      }
      const found = client.read(reply, repositorySchema);
      [repository, origin] = [found.full_name.toLowerCase(), new URL(found.html_url).origin];
      if (tracker.publishPrivate) return {};
      if (found.private || !client.hasToken || url === GITHUB_API)
        return { isPrivate: found.private };
      // On an Enterprise Server that needs a login, "public" means the whole company.
      const probe = await client.get(address, { isAnonymous: true });
      const isShut = probe.status === 401 || says(probe, 403, 404);
      return { isPrivate: isShut || client.read(probe, repositorySchema).private };
    },

    async *list(since) {
      const edited = since === undefined ? undefined : await withEditedComments(since);
      for await (const page of matchingPages()) {
        closings.push(...page.flatMap((item) => closingsByPull(item)));
        const found = page.filter((item) => !item.pull_request);
        for (const issue of found) issues.set(keyOf(issue), issue);
        yield found.map((issue) => ({
          key: keyOf(issue),
          updated: edited?.has(issue.number) ? Infinity : Date.parse(issue.updated_at),
          stamp: stampOf(issue),
        }));
      }
    },

    // Privacy belongs to the repository.
    privateAmong: async () => new Set(),

    async *confirm(keys) {
      for (const batch of batchesOf(keys, ISSUES_A_QUERY)) {
        const numbers = batch.filter(isOurs).map(numberIn);
        const known = await batches.filteredFields(repository, numbers, 'type' in query.filters);
        for (const key of batch) yield [key, await fateOf(key, known.get(numberIn(key)))];
      }
    },

    releases: () => fetchReleases(client, repository, announce),

    // A request for each thread is the last resort, since a workflow's token has 1,000 an hour.
    async *fetch(keys) {
      const wanted = keys.flatMap((key) => issues.get(key) ?? []);
      const { bare = [], others = [] } = Object.groupBy(wanted, (issue) =>
        issue.comments > 0 || issue.closed_at ? 'others' : 'bare',
      );
      yield bare.map((issue) => ({ key: keyOf(issue), reply: { ...issue, comments: [] } }));

      let fallback: ((issue: Issue) => Details) | undefined;
      for (const [index, batch] of batchesOf(others, ISSUES_A_QUERY).entries()) {
        const details = await batches.details(
          repository,
          batch.map(({ number }) => number),
        );
        if (!batches.isAvailable)
          fallback ??= await fetchWithRest(others.slice(index * ISSUES_A_QUERY));
        for (const issue of batch) {
          const known = details.get(issue.number) ?? fallback?.(issue);
          const { comments, isCut } =
            known?.comments.length === issue.comments
              ? { comments: known.comments, isCut: false }
              : await commentsAt(client, urlOf(`/${issue.number}/comments`), isGone);
          // Only GraphQL can tell that no change closed the issue.
          const isSettled = details.has(issue.number) || known?.changes.length;
          const changes = issue.closed_at && isSettled ? known?.changes : undefined;
          if (!isCut)
            yield [{ key: keyOf(issue), reply: { ...issue, comments, closing_changes: changes } }];
        }
      }
    },
  };
}
