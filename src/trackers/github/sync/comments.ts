import { z } from 'zod';
import type { Client } from '../../../sync/client.ts';
import type { Reply } from '../../../sync/waits.ts';
import { pagesOf, says } from './api.ts';

const commentSchema = z.looseObject({ id: z.number(), issue_url: z.string() });

export type ApiComment = z.infer<typeof commentSchema>;

export const issueNumberOf = ({ issue_url }: ApiComment): number =>
  Number(issue_url.split('/').at(-1));

/** The comments at an address, oldest first. `isCut` says that `isEnd` ended them early. */
export async function commentsAt(
  client: Client,
  url: URL,
  isEnd: (reply: Reply) => boolean,
): Promise<{ comments: ApiComment[]; isCut: boolean }> {
  const comments = new Map<number, ApiComment>();
  let isCut = false;
  const endsAt = (reply: Reply): boolean => (isCut = isEnd(reply));
  for await (const page of pagesOf(client, url, commentSchema, endsAt))
    for (const comment of page) comments.set(comment.id, comment);
  return { comments: [...comments.values()].toSorted((a, b) => a.id - b.id), isCut };
}

/**
 * A repository's comments by issue, unless listing them takes `budget` requests or more. The
 * listing may stop short, so each thread must be checked against its count.
 */
export async function threadsWithin(
  client: Client,
  url: URL,
  budget: number,
): Promise<Map<number, ApiComment[]>> {
  let pages = 0;
  const { comments } = await commentsAt(client, url, (reply) => {
    const last = /[?&]page=(\d+)[^>]*>\s*;\s*rel="?last\b/.exec(reply.headers.get('link') ?? '');
    return says(reply, 422) || Math.max(++pages, Number(last?.[1] ?? 0)) >= budget;
  });
  return Map.groupBy(comments, issueNumberOf);
}
