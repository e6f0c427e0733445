import type { JsonObject } from '../../../readers/containers/json.ts';

/** Mozilla turned Markdown on that day, and does not say which comments use it. */
const MOZILLA_MARKDOWN_SINCE = '2019-01-08';

/** Fields of a bug or a comment that Mozilla's Bugzilla adds to the stock ones. */
const MOZILLA_FIELDS = ['raw_text', 'mentors', 'filed_via', 'cf_crash_signature'];

/** A JSON export does not name its server, so without an address its fields have to tell. */
export function isFromMozilla(origin: string | undefined, samples: JsonObject[] = []): boolean {
  return origin
    ? /^bugzilla(?:-dev)?\.(?:mozilla|allizom)\.org$/.test(URL.parse(origin)?.hostname ?? '')
    : samples.some((sample) => MOZILLA_FIELDS.some((name) => name in sample));
}

export function commentSyntax(isMozilla: boolean, created = ''): 'mozilla' | 'plain' {
  return isMozilla && created >= MOZILLA_MARKDOWN_SINCE ? 'mozilla' : 'plain';
}
