import { z } from 'zod';
import type { ClosingRecord } from '../../../bug/record.ts';
import type { Client } from '../../../sync/client.ts';
import { closingsByEvent } from '../read/closings.ts';
import { type Issue, isWithheld, pagesOf } from './api.ts';
import { ISSUES_A_QUERY } from './graphql.ts';

/** Without a token there are 60 requests an hour, and the comments need most of them. */
const MAX_PAGES = 10;

const eventSchema = z.looseObject({ created_at: z.string().optional() });

/**
 * What REST's events say closed these issues, in no more requests than GraphQL would take. A
 * repository's events come newest first, so those of long ago may be out of reach.
 */
export async function fetchClosings(
  client: Client,
  urlOf: (path: string) => URL,
  closed: Issue[],
): Promise<ClosingRecord[]> {
  const only = closed.length === 1 ? String(closed[0]?.number) : undefined;
  const [earliest = ''] = closed.map(({ closed_at }) => closed_at ?? '').toSorted();
  const closings: ClosingRecord[] = [];
  let budget = Math.min(Math.ceil(closed.length / ISSUES_A_QUERY), MAX_PAGES);
  if (budget === 0) return closings;
  const url = urlOf(only ? `/${only}/timeline` : '/events');
  for await (const events of pagesOf(client, url, eventSchema, isWithheld)) {
    closings.push(...events.flatMap((event) => closingsByEvent(event, only)));
    if (--budget === 0 || (events.at(-1)?.created_at ?? '') < earliest) break;
  }
  return closings;
}
