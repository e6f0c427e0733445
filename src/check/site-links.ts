import { unescape } from 'node:querystring';
import type { FileDiagnostic } from '../problems/diagnostic.ts';

// This cannot match a bug's text, because pages escape every `<` in text.
const LINK = /<(?:a|link|script|img|form)\b[^<>]*?\s(?:href|src|action)="([^"]*)"/g;

const ORIGIN = 'http://site.invalid';

/** Checks that each link of one built page to the site itself leads to a file. */
export function* checkSiteLinks(
  html: string,
  page: string,
  base: string,
  files: Set<string>,
): Generator<FileDiagnostic> {
  const checked = new Set<string>();
  for (const { 1: href = '', index } of html.matchAll(LINK)) {
    if (checked.has(href) || /^(?:[a-z]+:|#)/i.test(href)) continue;
    checked.add(href);
    const { pathname } = new URL(href, ORIGIN + base + page);
    const target = unescape(pathname.slice(base.length)).replace(/(^|\/)$/, '$1index.html');
    if (pathname.startsWith(base) && (files.has(target) || files.has(`${target}/index.html`)))
      continue;
    yield {
      severity: 'error',
      place: `line ${html.slice(0, index).split('\n').length}`,
      message: `links to ${href}, which is not in the site`,
    };
  }
}
