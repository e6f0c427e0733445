import { z } from 'zod';
import type { TrackerSettings } from '../../../settings/trackers.ts';
import { InputError } from '../../../problems/diagnostic.ts';
import { type JsonObject, objectOf } from '../../../readers/containers/json.ts';
import { WHOLE_KEY } from '../read/links.ts';
import { Client, LoginError, type RequestOptions } from '../../../sync/client.ts';
import type { Reply } from '../../../sync/waits.ts';
import { jiraDialect } from './dialect.ts';
import { addressAtGateway, gatewayFor, isAtlassianHost, isGatewayUrl } from './gateway.ts';

const issueSchema = z.looseObject({
  id: z.string().regex(/^\d{1,18}$/),
  key: z.string().regex(WHOLE_KEY),
  fields: z.looseObject({}),
});
const pageSchema = z.looseObject({
  issues: z.array(issueSchema),
  total: z.number().optional(),
  isLast: z.boolean().optional(),
  nextPageToken: z.string().nullish(),
});
const commentsSchema = z.object({ comments: z.array(z.looseObject({})), total: z.number() });

export type Issue = z.infer<typeof issueSchema>;
export type SearchPage = z.infer<typeof pageSchema>;

export interface Search extends RequestOptions {
  jql: string;
  fields: string;
  expand?: string;
  /** Passes over issues that the query names but the account cannot see. */
  isLenient?: boolean;
}

/** Server can fail past 10,000 results, so before that the search starts anew from a later date. */
const MAX_OFFSET = 9000;

const partial = (cause: string): InputError =>
  new InputError({
    message: `the search did not reach its end: ${cause}`,
    hint: 'Run sync again later. If it persists, divide the query in two.',
  });

/** The calls that differ between Jira Server and Jira Cloud. */
export class JiraApi {
  client: Client;
  isCloud: boolean;
  /** Where people read the issues, when `client` goes through the gateway. */
  site: { url: string; client: Client } | undefined;
  readonly #tracker: TrackerSettings;
  readonly #clientAt: (url: string) => Client;

  constructor(tracker: TrackerSettings, announce: (line: string) => void) {
    const { style, email, url, tokenEnv } = tracker;
    this.isCloud = style ? style === 'cloud' : Boolean(email) || isAtlassianHost(url);
    if (this.isCloud && tokenEnv && !email) {
      throw new InputError({
        message: 'Jira Cloud takes a token only with the address of its account',
        hint: 'Set `email` on this tracker.',
      });
    }
    this.#tracker = tracker;
    this.#clientAt = (address) => {
      const settings = { ...tracker, url: address };
      return new Client(settings, jiraDialect(settings), announce);
    };
    this.client = this.#clientAt(url);
  }

  #get(
    path: string,
    parameters: Record<string, string> = {},
    options?: RequestOptions,
  ): Promise<Reply> {
    // The gateway serves nobody without a token, so only the site shows what the public sees.
    const client = (options?.isAnonymous && this.site?.client) || this.client;
    const url = client.urlOf(`/rest/api/${this.isCloud ? 3 : 2}${path}`, parameters);
    return client.get(url, options);
  }

  /** Checks the token at the configured address or, if the site refuses it, at the gateway. */
  async logIn(): Promise<void> {
    const { url, email } = this.#tracker;
    if (isGatewayUrl(url)) {
      await this.checkLogin();
      const info = z.object({ baseUrl: z.url({ protocol: /^https?$/ }) });
      const site = this.client
        .read(await this.#get('/serverInfo'), info)
        .baseUrl.replace(/\/+$/, '');
      this.site = { url: site, client: this.#clientAt(site) };
      return;
    }
    try {
      await this.checkLogin();
    } catch (error) {
      const gateway = error instanceof LoginError && email && gatewayFor(this.#tracker);
      const address = gateway && (await addressAtGateway(gateway, this.client));
      if (!address) throw error;
      this.site = { url, client: this.client };
      this.client = this.#clientAt(address);
      await this.checkLogin();
    }
  }

  async checkLogin(): Promise<void> {
    if (this.client.hasToken) this.client.read(await this.#get('/myself'), z.looseObject({}));
  }

  /** Any reply tells the client the tracker's time, a refusal too. */
  async readClock(): Promise<void> {
    await this.#get('/serverInfo');
  }

  async *search(search: Search): AsyncGenerator<SearchPage> {
    if (!this.isCloud) yield* this.#searchServer(search);
    // Cloud under a name of its own shows itself only by refusing Server's search.
    if (this.isCloud) yield* this.#searchCloud(search);
  }

  async searchAll(search: Search): Promise<Issue[]> {
    return (await Array.fromAsync(this.search(search))).flatMap(({ issues }) => issues);
  }

  #pageIn(reply: Reply, { isAnonymous }: Search): SearchPage {
    const isShut = isAnonymous && [400, 401, 403].includes(reply.status);
    return isShut ? { issues: [], total: 0 } : this.client.read(reply, pageSchema);
  }

  async *#searchServer(search: Search): AsyncGenerator<SearchPage> {
    let [startAt, from] = [0, 0];
    let previous: string | undefined;
    for (;;) {
      const parameters = {
        // An unquoted number is epoch milliseconds; a quoted date would be in the account's zone.
        jql: `${search.jql}${from ? ` AND created >= ${from}` : ''} ORDER BY created ASC, key ASC`,
        fields: `${search.fields},created`,
        ...(search.expand && { expand: search.expand }),
        ...(search.isLenient && { validateQuery: 'false' }),
        startAt: String(startAt),
        maxResults: '1000',
      };
      const reply = await this.#get('/search', parameters, search);
      this.isCloud = reply.status === 410;
      if (this.isCloud) return;
      const page = this.#pageIn(reply, search);
      const last = page.issues.at(-1);
      if (last && last.id === previous) throw partial('Jira sent the same page twice');
      yield page;
      startAt += page.issues.length;
      if (startAt >= (page.total ?? (last ? Infinity : 0))) return;
      if (!last) throw partial(`Jira stopped after ${startAt} of ${page.total} issues`);
      previous = last.id;
      const later = Date.parse(String(last.fields.created)) - 60_000;
      if (startAt >= MAX_OFFSET && later > from) [startAt, from, previous] = [0, later, undefined];
    }
  }

  async *#searchCloud(search: Search): AsyncGenerator<SearchPage> {
    const tokens = new Set<string>();
    const ids = new Set<string>();
    for (let nextPageToken = ''; ;) {
      const parameters = {
        jql: `${search.jql} ORDER BY created ASC, key ASC`,
        fields: search.fields,
        ...(search.expand && { expand: search.expand }),
        ...(nextPageToken && { nextPageToken }),
        maxResults: '1000',
      };
      const page = this.#pageIn(await this.#get('/search/jql', parameters, search), search);
      const isRepeat = page.issues.length > 0 && page.issues.every(({ id }) => ids.has(id));
      for (const { id } of page.issues) ids.add(id);
      yield page;
      if (page.isLast ?? !page.nextPageToken) return;
      if (!page.nextPageToken) throw partial('Jira named no next page');
      nextPageToken = page.nextPageToken;
      if (tokens.has(nextPageToken)) throw partial('Jira repeated a page token');
      if (isRepeat) throw partial('Jira sent the same page twice');
      tokens.add(nextPageToken);
    }
  }

  /** Gives nothing if Jira will not show the issue. It does not reliably say whether it exists. */
  async issue(
    keyOrId: string,
    parameters: Record<string, string>,
    options: RequestOptions = {},
  ): Promise<Issue | undefined> {
    const reply = await this.#get(`/issue/${encodeURIComponent(keyOrId)}`, parameters, options);
    const isShut = options.isAnonymous && reply.status === 401;
    return isShut || isRefusal(reply) ? undefined : this.client.read(reply, issueSchema);
  }

  /** An issue's `comment` field with every comment in it. */
  async comments({ id }: Issue): Promise<JsonObject | undefined> {
    const comments = new Map<unknown, JsonObject>();
    for (let startAt = 0; ;) {
      const parameters = { startAt: String(startAt), maxResults: '100', expand: 'properties' };
      const reply = await this.#get(`/issue/${id}/comment`, parameters);
      if (isRefusal(reply)) return undefined;
      const { comments: page, total } = this.client.read(reply, commentsSchema);
      const before = comments.size;
      for (const comment of page) comments.set(comment.id, comment);
      startAt += page.length;
      // With the total kept, the reader knows if the thread is still not whole.
      if (startAt >= total || comments.size === before)
        return { comments: [...comments.values()], startAt: 0, total };
    }
  }

  async fieldNames(): Promise<JsonObject> {
    const schema = z.array(z.object({ id: z.string(), name: z.string().optional() }));
    const fields = this.client.read(await this.#get('/field'), schema);
    return Object.fromEntries(fields.map(({ id, name }) => [id, name]));
  }
}

/** Only Jira's own word counts: a proxy's 403 or 404 says nothing about the issue. */
const isRefusal = ({ status, body }: Reply): boolean =>
  [401, 403, 404].includes(status) && Array.isArray(objectOf(body).errorMessages);
