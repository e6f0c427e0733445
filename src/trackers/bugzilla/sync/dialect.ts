import type { TrackerSettings } from '../../../settings/trackers.ts';
import { isFromMozilla } from '../read/comment-syntax.ts';
import { objectOf, objectsOf, stringOf } from '../../../readers/containers/json.ts';
import type { Dialect } from '../../../sync/client.ts';
import { RATE_LIMITED, type Reply, waitIn } from '../../../sync/waits.ts';

export const NO_SUCH_BUG = 101;
export const LOGIN_REQUIRED = 410;

/** Mozilla's lasts an hour, and starts anew with each request. */
const BLOCK = 61 * 60_000;

/** From a wrong password to a revoked key. */
const isLoginCode = (code: number): boolean => code >= 300 && code <= 307;

/** Bugzilla's code for an error, whatever the reply's status is. */
export function codeOf({ body }: Pick<Reply, 'body'>): number | undefined {
  const { error, code, faults } = objectOf(body);
  const found = error ? code : objectsOf(faults)[0]?.faultCode;
  return found === undefined ? undefined : Number(found);
}

function complaintIn(body: unknown): string | undefined {
  const { error, message, faults } = objectOf(body);
  const [fault] = objectsOf(faults);
  if (!error && !fault) return undefined;
  return stringOf(message ?? fault?.faultString) || `error ${codeOf({ body }) ?? 'without a code'}`;
}

function styleOf({ style, url }: TrackerSettings): TrackerSettings['style'] {
  const { hostname } = new URL(url);
  if (style) return style;
  if (hostname.endsWith('.redhat.com')) return 'redhat';
  return isFromMozilla(url) ? 'mozilla' : 'stock';
}

export function bugzillaDialect(tracker: TrackerSettings): Dialect {
  const style = styleOf(tracker);
  return {
    sign(token, headers, url) {
      if (style === 'redhat') headers.set('authorization', `Bearer ${token}`);
      else if (style === 'mozilla') headers.set('x-bugzilla-api-key', token);
      else url.searchParams.set('Bugzilla_api_key', token);
    },
    throttleIn: (reply) =>
      reply.status === 400 && /rate.?limit|too many requests/i.test(complaintIn(reply.body) ?? '')
        ? { cause: RATE_LIMITED, wait: waitIn(reply) ?? (style === 'mozilla' ? BLOCK : undefined) }
        : undefined,
    isBadLogin(reply) {
      const code = codeOf(reply);
      // A hidden bug is a 401 too.
      if (code === undefined) return reply.status === 401;
      return code === LOGIN_REQUIRED || isLoginCode(code);
    },
    complaintIn,
  };
}
