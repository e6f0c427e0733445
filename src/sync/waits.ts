/** One answer of a tracker. `body` is `undefined` when it is not JSON. */
export interface Reply {
  status: number;
  headers: Headers;
  body: unknown;
}

/** Why a request is worth repeating and, where the tracker says, after how many milliseconds. */
export interface Setback {
  cause: string;
  wait?: number;
}

export const RATE_LIMITED = 'the rate limit was reached';

const PASSING_STATUSES = new Set([408, 500, 502, 503, 504, 520, 521, 522, 523, 524]);

/** The tracker's own time, since the two clocks may differ. */
export function timeOf(headers: Headers): number {
  return Date.parse(headers.get('date') ?? '') || Date.now();
}

/** The wait that a reply asks for. */
export function waitIn({ headers }: Reply): number | undefined {
  const until = (moment: number): number | undefined =>
    Number.isNaN(moment) ? undefined : Math.max(moment - timeOf(headers), 0) + 1000;
  const after = headers.get('retry-after');
  if (after) return /^\d+(?:\.\d+)?$/.test(after) ? Number(after) * 1000 : until(Date.parse(after));
  const reset = headers.get('x-ratelimit-reset');
  if (!reset || Number(headers.get('x-ratelimit-remaining')) > 0) return undefined;
  return until(/^\d+$/.test(reset) ? Number(reset) * 1000 : Date.parse(reset));
}

/** Recognises the temporary failures that are common to all trackers. */
export function setbackIn(reply: Reply): Setback | undefined {
  const { status, headers, body } = reply;
  if (status === 429) return { cause: RATE_LIMITED, wait: waitIn(reply) };
  if (PASSING_STATUSES.has(status)) {
    const wait = headers.has('retry-after') ? waitIn(reply) : undefined;
    return { cause: `the tracker answered with status ${status}`, wait };
  }
  if (status === 200 && body === undefined && headers.get('content-type')?.includes('json'))
    return { cause: 'the reply broke off' };
  return undefined;
}

/** 1, 2, 4 and up to 60 seconds, and a little more so that parallel jobs drift apart. */
export function backOff(retriesSoFar: number): number {
  return Math.min(2 ** retriesSoFar, 60) * (1000 + Math.random() * 200);
}

export function formatWait(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 120 ? `${seconds} s` : `${Math.ceil(seconds / 60)} min`;
}
