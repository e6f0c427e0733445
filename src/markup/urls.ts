import { type Inline, link, text } from './nodes.ts';

export const BARE_URL = /\b(?:https?|ftp):\/\/[\w[][^\s<>"'`\\|{}]*/.source;

const BARE_URLS = new RegExp(BARE_URL, 'gi');
const CLOSERS: Record<string, string> = { ')': '(', ']': '[' };

const count = (haystack: string, character: string): number => haystack.split(character).length - 1;

/** Drops the punctuation of the sentence around a URL, and brackets that the URL did not open. */
export function trimUrl(candidate: string): string {
  const unopened = new Map(
    Object.entries(CLOSERS).map(([closer, opener]) => [
      closer,
      count(candidate, closer) - count(candidate, opener),
    ]),
  );
  let end = candidate.length;
  for (; ; end--) {
    const last = candidate.charAt(end - 1);
    const excess = unopened.get(last) ?? 0;
    if (excess > 0) unopened.set(last, excess - 1);
    else if (!/[.,;:!?*]/.test(last)) return candidate.slice(0, end);
  }
}

/** The address that a link may have, if any: never a script, a file or a path of this site. */
export function safeUrl(url: string, base?: string): string | undefined {
  const parsed = url.trim() ? URL.parse(url, base) : null;
  if (!parsed || !/^(https?|ftp):$/.test(parsed.protocol)) return undefined;
  return /^\w+:\/\/\S+$/.test(url) ? url : parsed.href;
}

export function linkBareUrls(value: string): Inline[] {
  if (!value.includes('://')) return [text(value)];
  const nodes: Inline[] = [];
  let position = 0;
  for (const match of value.matchAll(BARE_URLS)) {
    const url = trimUrl(match[0]);
    // What is left of a masked address leads nowhere.
    if (!safeUrl(url) || url.includes('[masked')) continue;
    nodes.push(text(value.slice(position, match.index)), link(url, [text(url)]));
    position = match.index + url.length;
  }
  return [...nodes, text(value.slice(position))];
}
