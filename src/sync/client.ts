import ky, { isTimeoutError } from 'ky';
import type { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import type { TrackerSettings } from '../settings/trackers.ts';
import { InputError } from '../problems/diagnostic.ts';
import { fetchWhole, type NetworkFault, networkFaultOf } from './network.ts';
import { redactor, tokenOf } from './token.ts';
import { backOff, formatWait, type Reply, type Setback, setbackIn, timeOf } from './waits.ts';

/** How one kind of tracker authenticates and reports errors. */
export interface Dialect {
  headers?: Record<string, string>;
  sign: (token: string, headers: Headers, url: URL) => void;
  /** Recognises a rate limit that is not a plain 429. */
  throttleIn?: (reply: Reply) => Setback | undefined;
  isBadLogin: (reply: Reply) => boolean;
  /** What else to check when the login fails. */
  loginHint?: string;
  /** The tracker's own words for what went wrong, if the reply is an error. */
  complaintIn: (body: unknown) => string | undefined;
}

export interface RequestOptions {
  /** Leaves out the token, to see what the public sees. */
  isAnonymous?: boolean;
  /** A query too long for a URL. It is sent as a POST, and must change nothing. */
  json?: object;
}

/** The tracker refused the token. */
export class LoginError extends InputError {}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_REDIRECTS = 5;
/** Blanking anything shorter would damage ordinary words, and no tracker issues such a token. */
const MIN_TOKEN_LENGTH = 8;
const LOG_IN =
  'If it needs a login, list it under `trackers` in content/site.yaml with a `tokenEnv`.';
const CHECK_ADDRESS =
  'Check `type` and `url`, and that no login or maintenance page stands in front of the tracker.';
const CHECK_TOKEN = 'Check that the token is whole, has not expired and is meant for this tracker.';
const RESUME = 'Run sync again later; it goes on where it stopped.';

/** Sends one tracker's requests, one at a time. The token goes to that tracker's origin alone. */
export class Client {
  readonly #tracker: TrackerSettings;
  readonly #dialect: Dialect;
  readonly #announce: (line: string) => void;
  readonly #token: string | undefined;
  readonly #redact: (text: string) => string;
  #now = Date.now();

  constructor(tracker: TrackerSettings, dialect: Dialect, announce: (line: string) => void) {
    this.#tracker = tracker;
    this.#dialect = dialect;
    this.#announce = announce;
    this.#token = tokenOf(tracker);
    this.#redact = redactor(this.#token, tracker.email);
  }

  get hasToken(): boolean {
    return this.#token !== undefined;
  }

  get now(): number {
    return this.#now;
  }

  urlOf(path: string, parameters?: Record<string, string> | [string, string][]): URL {
    const url = new URL(this.#tracker.url + path);
    url.search = new URLSearchParams(parameters).toString();
    return url;
  }

  /**
   * Retries temporary failures and returns any other reply, even an error. Throws if the token is
   * refused.
   */
  async get(start: URL, { isAnonymous, json }: RequestOptions = {}): Promise<Reply> {
    const token = isAnonymous ? undefined : this.#token;
    let url = start;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      this.#checkDestination(url);
      const reply = await this.#send(url, token, json);
      this.#now = timeOf(reply.headers);
      if (token && this.#dialect.isBadLogin(reply)) {
        const { problems } = this.refusal(
          reply,
          `the login with the token in ${this.#tracker.tokenEnv} failed`,
          [CHECK_TOKEN, this.#dialect.loginHint].filter(Boolean).join(' '),
        );
        throw new LoginError(...problems);
      }
      const location = REDIRECTS.has(reply.status) && reply.headers.get('location');
      const next = location && URL.parse(location, url.href);
      if (!next) return reply;
      url = next;
    }
    throw new InputError({ message: 'the tracker redirects without end', hint: 'Check `url`.' });
  }

  /** The body of a reply that succeeded and has the expected shape. */
  read<Body>(reply: Reply, shape: z.ZodType<Body>): Body {
    if (reply.status !== 200 || this.#dialect.complaintIn(reply.body)) throw this.refusal(reply);
    // Return the original body, since zod would reorder its keys.
    if (shape.safeParse(reply.body).success) return reply.body as Body;
    throw new InputError({
      message:
        reply.body === undefined
          ? 'the tracker answered with a web page or other text instead of JSON'
          : `the reply is not what a ${this.#tracker.type} tracker sends`,
      hint: CHECK_ADDRESS,
    });
  }

  refusal({ status, body }: Reply, lead?: string, hint?: string): InputError {
    const complaint = this.#redact(this.#dialect.complaintIn(body) ?? '').slice(0, 300);
    const opening =
      lead ?? `the tracker answered with ${status === 200 ? 'an error' : `status ${status}`}`;
    const needsLogin = !this.hasToken && (status === 401 || status === 403);
    const usualHint = needsLogin ? LOG_IN : status === 404 ? CHECK_ADDRESS : undefined;
    return new InputError({
      message: complaint ? `${opening}: ${complaint}` : opening,
      hint: hint ?? usualHint,
    });
  }

  /** Stops at a redirect that the token cannot follow: without it, bugs would look hidden. */
  #checkDestination({ origin, protocol, username, password }: URL): void {
    const home = new URL(this.#tracker.url);
    const isSafe =
      origin === home.origin || (!this.hasToken && [home.protocol, 'https:'].includes(protocol));
    if (isSafe && !username && !password) return;
    throw new InputError({
      message: `the tracker points to ${this.#redact(origin)}, which is not the configured address`,
      hint: 'If the tracker has moved there, change `url`.',
    });
  }

  async #send(address: URL, token: string | undefined, json?: object): Promise<Reply> {
    const { timeout = 150, retries = 6, maxWait = 3700 } = this.#tracker;
    const url = new URL(address);
    const headers = new Headers({
      accept: 'application/json',
      'user-agent': `${manifest.name}/${manifest.version}`,
      ...this.#dialect.headers,
    });
    if (token) this.#dialect.sign(token, headers, url);

    const faultOf = (error: Error): NetworkFault =>
      isTimeoutError(error)
        ? {
            cause: `no reply came within ${timeout} s`,
            hint: `Narrow the query or raise \`timeout\`. ${RESUME}`,
            isPassing: true,
          }
        : networkFaultOf(error);
    let delay = 0;
    const plan = ({ cause, wait }: Setback, retriesSoFar: number): number => {
      delay = wait ?? backOff(retriesSoFar);
      this.#announce(this.#redact(`${cause}; waiting ${formatWait(delay)} to try again`));
      return delay;
    };

    let reply!: Reply;
    try {
      await ky(url, {
        method: json ? 'post' : 'get',
        json,
        headers,
        timeout: timeout * 1000,
        throwHttpErrors: false,
        fetch: (request) => fetchWhole(request as Request),
        retry: {
          limit: retries,
          methods: ['get', 'post'],
          delay: () => delay,
          shouldRetry({ error, retryCount }) {
            const fault = error instanceof InputError ? undefined : faultOf(error);
            if (fault?.isPassing) plan(fault, retryCount - 1);
            return fault?.isPassing ?? false;
          },
        },
        hooks: {
          afterResponse: [
            async ({ response, retryCount }) => {
              const body = this.#parse(await response.text());
              reply = { status: response.status, headers: response.headers, body };
              const setback = this.#dialect.throttleIn?.(reply) ?? setbackIn(reply);
              if (!setback || (token && this.#dialect.isBadLogin(reply))) return undefined;
              const { cause, wait = 0 } = setback;
              if (wait > maxWait * 1000)
                throw this.refusal(
                  reply,
                  `${cause}, and a wait of ${formatWait(wait)} is over \`maxWait\``,
                  RESUME,
                );
              if (retryCount >= retries) throw this.refusal(reply, cause, RESUME);
              return ky.retry({ delay: plan(setback, retryCount) });
            },
          ],
        },
      });
    } catch (error) {
      if (error instanceof InputError) throw error;
      // ky's own messages quote the address, which may hold the key.
      const { cause, hint } = faultOf(error as Error);
      throw new InputError({
        message: this.#redact(`no answer from ${url.origin}: ${cause}`),
        hint,
      });
    }
    return reply;
  }

  #parse(text: string): unknown {
    // Strings are blanked once decoded, since JSON may escape any character of the token.
    const isBlanked = (this.#token?.length ?? 0) >= MIN_TOKEN_LENGTH;
    const blank = (_: string, value: unknown): unknown =>
      typeof value === 'string' ? this.#redact(value) : value;
    try {
      return JSON.parse(text, isBlanked ? blank : undefined);
    } catch {
      return undefined;
    }
  }
}
