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
import { commentsAt, issueNumberOf, threadsWithin } from './comments.ts';
import { IssueBatches, ISSUES_A_QUERY } from './graphql.ts';
import { matches, parseQuery } from './query.ts';

const PAGE = 100;

/** Whether the issue is hidden or deleted. */
const isGone = (reply: Reply): boolean => says(reply, 404, 410);

const numberIn = (key: string): number => Number(key.split('#')[1]);

/** A deleted comment or a renamed label leaves the time of change as it was. */
const stampOf = ({ updated_at, comments, labels, milestone }: Issue): string =>
  stableHashOf(updated_at, comments, namesOf(labels), objectOf(milestone).title);

export function githubAdapter(tracker: TrackerSettings, announce: (line: string) => void): Adapter {
  const query = parseQuery(tracker.query);
  const url = apiUrlOf(tracker.url);
  const client = new Client({ ...tracker, url }, githubDialect, announce);
  const batches = new IssueBatches(client, url);
  // A listing holds whole issues, so only their comments remain to be fetched.
  const issues = new Map<string, Issue>();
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

    // A request for each thread is the last resort, since a workflow's token has 1,000 an hour.
    async *fetch(keys) {
      const wanted = keys.flatMap((key) => issues.get(key) ?? []);
      const { silent = [], discussed = [] } = Object.groupBy(wanted, ({ comments }) =>
        comments > 0 ? 'discussed' : 'silent',
      );
      yield silent.map((issue) => ({ key: keyOf(issue), reply: { ...issue, comments: [] } }));

      let listed: Map<number, JsonObject[]> | undefined;
      for (const [index, batch] of batchesOf(discussed, ISSUES_A_QUERY).entries()) {
        const threads = await batches.threads(
          repository,
          batch.map(({ number }) => number),
        );
        const left = discussed.length - index * ISSUES_A_QUERY;
        if (!batches.isAvailable && left > 2)
          listed ??= await threadsWithin(client, urlOf('/comments'), left);
        for (const issue of batch) {
          const known = threads.get(issue.number) ?? listed?.get(issue.number);
          const { comments, isCut } =
            known?.length === issue.comments
              ? { comments: known, isCut: false }
              : await commentsAt(client, urlOf(`/${issue.number}/comments`), isGone);
          if (!isCut) yield [{ key: keyOf(issue), reply: { ...issue, comments } }];
        }
      }
    },
  };
}
