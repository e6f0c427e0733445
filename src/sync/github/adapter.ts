import type { TrackerSettings } from '../../config/trackers.ts';
import { mayShareTracker, type Reference } from '../../model/reference.ts';
import { namesOf, objectOf } from '../../readers/containers/json.ts';
import { type Adapter, digestOf, type Fate } from '../adapter.ts';
import { Client } from '../client.ts';
import {
  type Comment,
  commentSchema,
  githubDialect,
  type Issue,
  issueSchema,
  pagesOf,
  repositorySchema,
  says,
} from './api.ts';
import { matches, parseQuery } from './query.ts';

export const GITHUB_API = 'https://api.github.com';

const PAGE = 100;

const numberOf = ({ issue_url }: Comment): number => Number(issue_url.split('/').at(-1));

/** A deleted comment or a renamed label leaves the time of change as it was. */
const stampOf = ({ updated_at, comments, labels, milestone }: Issue): string =>
  digestOf(updated_at, comments, namesOf(labels), objectOf(milestone).title);

export function githubAdapter(tracker: TrackerSettings, announce: (line: string) => void): Adapter {
  const query = parseQuery(tracker.query);
  const url = tracker.url === 'https://github.com' ? GITHUB_API : tracker.url;
  const client = new Client({ ...tracker, url }, githubDialect, announce);
  // A listing holds whole issues, so only their comments remain to be fetched.
  const issues = new Map<string, Issue>();
  let commentCount = 0;
  // Both are replaced by what GitHub says, as the repository may have been renamed.
  let repository = query.repository.toLowerCase();
  let origin = url.replace(GITHUB_API, 'https://github.com').replace(/\/api\/v3$/, '');

  const referenceOf = (key: string): Reference => ({ tracker: 'github', key, origin });
  const keyOf = ({ number }: Issue): string => `${repository}#${number}`;
  const isOurs = (key: string): boolean => key.startsWith(`${repository}#`);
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

  async function commentsAt(
    path: string,
    parameters?: Record<string, string>,
    endsAt?: number[],
  ): Promise<Comment[]> {
    const comments = new Map<number, Comment>();
    for await (const page of pagesOf(client, urlOf(path, parameters), commentSchema, endsAt))
      for (const comment of page) comments.set(comment.id, comment);
    return [...comments.values()];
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
      // Editing a comment may leave its issue's time of change as it was.
      const edits = new Map<number, number>();
      if (since !== undefined) {
        const path = query.number ? `/${query.number}/comments` : '/comments';
        for (const comment of await commentsAt(
          path,
          { since: new Date(since).toISOString().replace(/\.\d+/, '') },
          query.number ? [404, 410] : [],
        ))
          edits.set(numberOf(comment), Infinity);
      }
      for await (const page of matchingPages()) {
        for (const { comments } of page) commentCount += comments;
        const found = page.filter((item) => !item.pull_request);
        for (const issue of found) issues.set(keyOf(issue), issue);
        yield found.map((issue) => ({
          key: keyOf(issue),
          updated: edits.get(issue.number) ?? Date.parse(issue.updated_at),
          stamp: stampOf(issue),
        }));
      }
    },

    // Privacy belongs to the repository.
    privateAmong: async () => new Set(),

    async confirm(keys) {
      const fates = new Map<string, Fate>();
      for (const key of keys) {
        const issue = isOurs(key) ? await lookUp(String(Number(key.split('#')[1]))) : undefined;
        if (typeof issue === 'string') fates.set(key, issue);
        else fates.set(key, issue && matches(query, issue) ? 'present' : 'unmatched');
      }
      return fates;
    },

    async *fetch(keys) {
      const wanted = keys.flatMap((key) => issues.get(key) ?? []);
      // All of a repository's comments often take fewer requests than one for each issue.
      const isWholeRepository =
        !query.number && query.filters.state === 'all' && Object.keys(query.filters).length === 1;
      const isCheaper =
        wanted.filter(({ comments }) => comments > 0).length > 1 + commentCount / PAGE;
      // That listing may stop short, so each thread is checked against its count.
      const all = isWholeRepository && isCheaper ? await commentsAt('/comments', {}, [422]) : [];
      const threads = Map.groupBy(all, numberOf);
      for (const issue of wanted) {
        let comments = threads.get(issue.number) ?? [];
        if (comments.length !== issue.comments)
          comments = await commentsAt(`/${issue.number}/comments`, {}, [404, 410]);
        const lacksComments = comments.length < issue.comments;
        if (lacksComments && typeof (await lookUp(String(issue.number))) === 'string') continue;
        // As a list in the issue, the reader takes the thread to be whole; else it goes by the count.
        const thread = comments.toSorted((a, b) => a.id - b.id);
        const reply = lacksComments ? [issue, ...thread] : { ...issue, comments: thread };
        yield [{ key: keyOf(issue), reply, lacksComments }];
      }
    },
  };
}
