import { z } from 'zod';
import type { Client } from '../client.ts';
import type { Reply } from '../waits.ts';
import { pagesOf, says } from './api.ts';

const commentSchema = z.looseObject({ id: z.number(), issue_url: z.string() });

export type Comment = z.infer<typeof commentSchema>;

export const issueNumberOf = ({ issue_url }: Comment): number =>
  Number(issue_url.split('/').at(-1));

/** The comments at an address, oldest first. `isCut` says that one of `statuses` ended them early. */
export async function commentsAt(
  client: Client,
  url: URL,
  ...statuses: number[]
): Promise<{ comments: Comment[]; isCut: boolean }> {
  const comments = new Map<number, Comment>();
  let isCut = false;
  const endsAt = (reply: Reply): boolean => (isCut = says(reply, ...statuses));
  for await (const page of pagesOf(client, url, commentSchema, endsAt))
    for (const comment of page) comments.set(comment.id, comment);
  return { comments: [...comments.values()].toSorted((a, b) => a.id - b.id), isCut };
}
