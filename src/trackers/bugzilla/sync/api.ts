import { z } from 'zod';
import { InputError } from '../../../problems/diagnostic.ts';
import type { JsonObject } from '../../../readers/containers/json.ts';
import type { Client, RequestOptions } from '../../../sync/client.ts';
import { NOT_PERMITTED } from '../read/rest.ts';
import { codeOf, LOGIN_REQUIRED, NO_SUCH_BUG } from './dialect.ts';
import { paceLookup } from './pace.ts';
import { type Condition, narrow, type Parameters } from './query.ts';

const bugSchema = z.looseObject({ id: z.int().positive() });
const searchSchema = z.object({ bugs: z.array(bugSchema) });
const objects = z.array(z.looseObject({}));

export type ApiBug = z.infer<typeof bugSchema>;

export interface Search extends RequestOptions {
  parameters?: Parameters;
  /** Looks only among these bugs. */
  ids?: string[];
  fields: string;
}

/** The limit is lowered silently and there may be no total, so only an empty page is the end. */
export async function* search(client: Client, options: Search): AsyncGenerator<ApiBug[]> {
  const { parameters, ids, fields } = options;
  const among: Condition[] = ids && parameters ? [['bug_id', 'anyexact', ids.join()]] : [];
  const highest = ids ? Math.max(...ids.map(Number)) : Infinity;
  for (let last = 0; last < highest;) {
    const after: Condition[] = last > 0 ? [['bug_id', 'greaterthan', String(last)]] : [];
    const url = client.urlOf('/bug', [
      ...narrow(parameters ?? [['id', ids?.join() ?? '']], [...among, ...after]),
      ['include_fields', fields],
      ['order', 'bug_id'],
      ['limit', '1000'],
    ]);
    const reply = await client.get(url, options);
    if (options.isAnonymous && codeOf(reply) === LOGIN_REQUIRED) return;
    const { bugs } = client.read(reply, searchSchema);
    if (bugs.length === 0) return;
    if (bugs.some(({ id }, index) => id <= (bugs[index - 1]?.id ?? last))) {
      throw new InputError({
        message: 'Bugzilla does not page this search by bug number, so its end cannot be found',
        hint: 'Write the query with the fields of the advanced search, not as a quick search.',
      });
    }
    last = bugs.at(-1)?.id ?? last;
    yield bugs;
  }
}

export async function searchAll(client: Client, options: Search): Promise<ApiBug[]> {
  return (await Array.fromAsync(search(client, options))).flat();
}

/** A search leaves a bug out silently; asked for directly, Bugzilla says why. */
export async function lookUp(
  client: Client,
  id: string,
  options: RequestOptions = {},
): Promise<ApiBug | 'deleted' | 'hidden'> {
  const url = client.urlOf(`/bug/${id}`, { include_fields: 'id,groups' });
  if (options.isAnonymous || !client.hasToken) await paceLookup(url);
  const reply = await client.get(url, options);
  const code = codeOf(reply);
  if (code === NO_SUCH_BUG) return 'deleted';
  if (code === NOT_PERMITTED || (options.isAnonymous && code === LOGIN_REQUIRED)) return 'hidden';
  return client.read(reply, z.object({ bugs: z.tuple([bugSchema]) })).bugs[0];
}

export interface Details {
  comments: JsonObject[];
  attachments: JsonObject[];
}

const commentsSchema = z.object({ bugs: z.record(z.string(), z.object({ comments: objects })) });
const attachmentsSchema = z.object({ bugs: z.record(z.string(), objects) });

/** The comments and attachments of bugs. One that has just been hidden or deleted is left out. */
export async function fetchDetails(client: Client, ids: string[]): Promise<Map<string, Details>> {
  const [first, ...others] = ids;
  if (!first) return new Map();
  const more = others.map((id): Parameters[number] => ['ids', id]);
  const replies = [];
  for (const url of [
    client.urlOf(`/bug/${first}/comment`, more),
    client.urlOf(`/bug/${first}/attachment`, [...more, ['exclude_fields', 'data']]),
  ]) {
    const reply = await client.get(url);
    if ([NO_SUCH_BUG, NOT_PERMITTED].includes(codeOf(reply) ?? 0)) {
      // One such bug fails the call for all, so halve the call until that bug is alone.
      if (others.length === 0) return new Map();
      const half = Math.ceil(ids.length / 2);
      return new Map([
        ...(await fetchDetails(client, ids.slice(0, half))),
        ...(await fetchDetails(client, ids.slice(half))),
      ]);
    }
    replies.push(reply);
  }
  const threads = client.read(replies[0]!, commentsSchema).bugs;
  const files = client.read(replies[1]!, attachmentsSchema).bugs;
  return new Map(
    Object.entries(threads).map(([id, { comments }]) => [
      id,
      { comments, attachments: files[id] ?? [] },
    ]),
  );
}
