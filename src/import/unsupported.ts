import type { Unsupported } from '../readers/tracker-readers.ts';
import { listTitles } from '../trackers/table.ts';
import { READERS } from './tracker-readers.ts';

const EXPORTS = `Use ${[...Map.groupBy(READERS, ({ hints }) => hints.formats)]
  .map(([formats, group]) => `${formats} from ${listTitles(group.map(({ tracker }) => tracker))}`)
  .join(', or ')}.`;

const HOW_TO_EXPORT = `In ${READERS.flatMap(({ tracker, hints }) =>
  hints.howToExport ? `${tracker.title}, ${hints.howToExport}` : [],
).join('; in ')}. ${EXPORTS}`;

/** Files that people do save from trackers, by their first bytes, and what to use instead. */
const KNOWN_FILES: [RegExp, string, string][] = [
  [/^%PDF-/, 'a PDF', `${EXPORTS} A PDF has lost the fields and what is private.`],
  [/^PK\x03\x04[^]*xl\//, 'an Excel workbook', 'Save it as CSV, or export CSV from the tracker.'],
  [/^PK\x03\x04[^]*word\//, 'a Word document', HOW_TO_EXPORT],
  [/^\xd0\xcf\x11\xe0/, 'a Word or Excel file', `Save a spreadsheet as CSV. ${EXPORTS}`],
  [
    /^(?:PK\x03\x04|\x1f\x8b|\xfd7zXZ|BZh\d|7z\xbc\xaf|[^]{257}ustar {0,2}\0)/,
    'an archive or an office document',
    'Unpack it first: only gzip and zip are read, and no archive within them. Save a spreadsheet as CSV.',
  ],
  [
    /^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^]*?-->\s*)?<(?:!doctype html|html|head|body)|^(?:From: .*\r?\n[^]*)?MIME-Version:/i,
    'a saved web page',
    HOW_TO_EXPORT,
  ],
  [
    /^(?:\xef\xbb\xbf)?\s*This XML file does not appear/,
    'XML copied from a browser',
    'Save the page as a file instead, since copying loses its escapes.',
  ],
  [/^(?:\xff\xfe\0\0|\0\0\xfe\xff)/, 'text in UTF-32', 'Save it as UTF-8.'],
  [/^HTTP\/[\d.]+ \d{3}/, 'a reply with its HTTP headers', 'Save it again without them.'],
  [/^\{\\rtf/, 'a Word document', EXPORTS],
];

export function unsupportedFile(bytes: Buffer): Unsupported | undefined {
  const head = bytes.toString('latin1', 0, 4000);
  const [, kind, hint] = KNOWN_FILES.find(([signature]) => signature.test(head)) ?? [];
  return kind && hint ? { message: `is ${kind}, which bugbook does not read`, hint } : undefined;
}

export const UNRECOGNISED: Unsupported = {
  message: 'shows no sign of coming from a tracker, so it is not published',
  hint: `${EXPORTS} For a thread with one comment per line, set \`format: thread\` on its source.`,
};

/** Explains text that a tracker knows as its own, but cannot read safely. */
export const refusedText = (text: string): Unsupported | undefined =>
  READERS.map((readers) => readers.refuse?.(text)).find(Boolean);
