import type { TrackerSettings } from '../../config/trackers.ts';
import { mayShareTracker, type Reference } from '../../model/reference.ts';
import { namesOf, objectOf } from '../../readers/containers/json.ts';
import { type Adapter, type Fate } from '../adapter.ts';
import { Client } from '../client.ts';
import { stableHashOf } from '../stable-hash.ts';
import {
  apiUrlOf,
  GITHUB_API,
  githubDialect,
  type Issue,
  issueSchema,
  pagesOf,
  repositorySchema,
  says,
} from './api.ts';
import { commentsAt, issueNumberOf } from './comments.ts';
import { matches, parseQuery } from './query.ts';

const PAGE = 100;

/** The statuses of an issue that is hidden or deleted. */
const GONE = [404, 410];

/** A deleted comment or a renamed label leaves the time of change as it was. */
const stampOf = ({ updated_at, comments, labels, milestone }: Issue): string =>
  stableHashOf(updated_at, comments, namesOf(labels), objectOf(milestone).title);

export function githubAdapter(tracker: TrackerSettings, announce: (line: string) => void): Adapter {
  const query = parseQuery(tracker.query);
  const url = apiUrlOf(tracker.url);
  const client = new Client({ ...tracker, url }, githubDialect, announce);
  // A listing holds whole issues, so only their comments remain to be fetched.
  const issues = new Map<string, Issue>();
  let commentCount = 0;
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
    // A transferred issue redirects to its new repository.
    return issue.html_url.toLowerCase().endsWith(`/${repository}/issues/${number}`)
      ? issue
      : 'deleted';
  }

  async function fateOf(key: string): Promise<Fate> {
    if (!isOurs(key)) return 'unmatched';
    const number = String(Number(key.split('#')[1]));
    const presentKey = `${repository}#${number}`;
    const hasMoved = key !== presentKey;
    if (hasMoved && issues.has(presentKey)) return 'deleted';
    const issue = await lookUp(number);
    if (typeof issue === 'string') return issue;
    return !hasMoved && matches(query, issue) ? 'present' : 'unmatched';
  }

  /** Editing a comment may leave its issue's time of change as it was. */
  async function withEditedComments(since: number): Promise<Set<number>> {
    const path = query.number ? `/${query.number}/comments` : '/comments';
    const address = urlOf(path, { since: new Date(since).toISOString().replace(/\.\d+/, '') });
    const { comments } = await commentsAt(client, address, ...(query.number ? GONE : []));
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
        for (const { comments } of page) commentCount += comments;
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

    async confirm(keys) {
      const fates = new Map<string, Fate>();
      for (const key of keys) fates.set(key, await fateOf(key));
      return fates;
    },

    async *fetch(keys) {
      const wanted = keys.flatMap((key) => issues.get(key) ?? []);
      // All of a repository's comments often take fewer requests than one for each issue.
      const isCheaper =
        query.isWhole &&
        wanted.filter(({ comments }) => comments > 0).length > 1 + commentCount / PAGE;
      // That listing may stop short, so each thread is checked against its count.
      const all = isCheaper ? (await commentsAt(client, urlOf('/comments'), 422)).comments : [];
      const threads = Map.groupBy(all, issueNumberOf);
      for (const issue of wanted) {
        const known = threads.get(issue.number) ?? [];
        const { comments, isCut } =
          known.length === issue.comments
            ? { comments: known, isCut: false }
            : await commentsAt(client, urlOf(`/${issue.number}/comments`), ...GONE);
        if (!isCut) yield [{ key: keyOf(issue), reply: { ...issue, comments } }];
      }
    },
  };
}
