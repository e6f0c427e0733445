import { z } from 'zod';
import { InputError } from '../../../problems/diagnostic.ts';
import { objectOf, stringOf } from '../../../readers/containers/json.ts';
import type { Client, Dialect } from '../../../sync/client.ts';
import { RATE_LIMITED, type Reply, waitIn } from '../../../sync/waits.ts';
import { REPOSITORY } from './query.ts';

export const GITHUB_API = 'https://api.github.com';

/** The settings may name github.com in place of its API. */
export const apiUrlOf = (url: string): string => (url === 'https://github.com' ? GITHUB_API : url);

export const repositorySchema = z.object({
  full_name: z.string().regex(new RegExp(`^${REPOSITORY}$`)),
  html_url: z.url(),
  private: z.boolean(),
});

export const issueSchema = z.looseObject({
  number: z.int().positive(),
  title: z.string(),
  html_url: z.string(),
  updated_at: z.string(),
  closed_at: z.string().nullish(),
  comments: z.number(),
});

export type Issue = z.infer<typeof issueSchema>;

/** A transferred issue answers with the address that it has in its new repository. */
export const isIssueAt = (url: string, repository: string, number: number | string): boolean =>
  url.toLowerCase().endsWith(`/${repository}/issues/${number}`);

const complaintIn = (body: unknown): string | undefined => stringOf(objectOf(body).message);

export const githubDialect: Dialect = {
  headers: { accept: 'application/vnd.github+json' },
  sign: (token, headers) => headers.set('authorization', `Bearer ${token}`),
  throttleIn(reply) {
    const { status, headers, body } = reply;
    const isLimit =
      headers.has('retry-after') ||
      headers.get('x-ratelimit-remaining') === '0' ||
      /rate limit|abuse/i.test(complaintIn(body) ?? '');
    return status === 429 || (status === 403 && isLimit)
      ? { cause: RATE_LIMITED, wait: waitIn(reply) ?? 60_000 }
      : undefined;
  },
  isBadLogin: ({ status }) => status === 401,
  complaintIn,
};

/** Only GitHub's own word counts: a proxy's 404 says nothing about the issue. */
export const says = ({ status, body }: Reply, ...statuses: number[]): boolean =>
  statuses.includes(status) && complaintIn(body) !== undefined;

/** The token may not read this list, or GitHub serves no more of it. */
export const isWithheld = (reply: Reply): boolean => says(reply, 403, 404, 410, 422);

/** Follows the `Link` header, since page numbers fail on large repositories. */
export async function* pagesOf<Item>(
  client: Client,
  first: URL,
  item: z.ZodType<Item>,
  endsAt?: (reply: Reply) => boolean,
): AsyncGenerator<Item[]> {
  const visited = new Set<string>();
  for (let url: URL | null = first; url;) {
    visited.add(url.href);
    const reply: Reply = await client.get(url);
    if (endsAt?.(reply)) return;
    yield client.read(reply, z.array(item));
    const next = /<([^>]*)>\s*;\s*rel="?next\b/.exec(reply.headers.get('link') ?? '')?.[1];
    if (next === undefined) return;
    url = URL.parse(next, url.href);
    if (url?.origin !== first.origin || visited.has(url.href)) {
      throw new InputError({
        message: `the listing did not reach its end: its next page is ${url?.origin === first.origin ? 'one already read' : 'not at the configured address'}`,
        hint: 'Check `url`, and run sync again later.',
      });
    }
  }
}
