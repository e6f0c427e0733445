import { cleanPage } from '../markup/clean.ts';
import { RecordError } from '../problems/diagnostic.ts';
import type { ExportedRecord, NotesRecord } from '../bug/record.ts';
import { csvLayouts, isProseLine, parseCsv } from '../readers/containers/csv.ts';
import { isObject, looksLikeJson, parseJsonValues } from '../readers/containers/json.ts';
import { xmlRootName } from '../readers/containers/xml.ts';
import { type ReadContext, readRecord } from '../readers/context.ts';
import { notesSyntaxOf, readReleaseNotes } from '../notes/read/read.ts';
import { isThread, readThread } from '../readers/thread.ts';
import { isTombstone, readTombstone } from '../readers/tombstone.ts';
import { listTitles } from '../trackers/table.ts';
import { READERS } from './tracker-readers.ts';
import { refusedText } from './unsupported.ts';

/** Gives a file's records, or `undefined` if the file is not in this format. */
type Reader = (text: string, context: ReadContext) => Iterable<ExportedRecord> | undefined;

const JSON_READERS = [
  { recognises: isTombstone, read: readTombstone },
  ...READERS.flatMap(({ json }) => json ?? []),
];

const readJson: Reader = (text, context) => {
  const values = [...parseJsonValues(text, context.file)].flat(2);
  const readers = values.map(
    (value) => isObject(value) && JSON_READERS.find(({ recognises }) => recognises(value)),
  );
  if (values.length > 0 && !readers.some(Boolean)) return undefined;
  return values.flatMap((value, index) =>
    readRecord<ExportedRecord>(context, `record ${index + 1}`, () => {
      const reader = readers[index];
      if (!reader || !isObject(value)) throw new RecordError(`it is not a ${listTitles()} record`);
      return reader.read(value, context, values);
    }),
  );
};

const XML_READERS = READERS.flatMap(({ xml }) => xml ?? []);
const XML_START = new RegExp(
  String.raw`^\s*<(?:[?!]|${XML_READERS.map(({ root }) => root).join('|')})`,
);

const readXml: Reader = (text, context) => {
  const name = xmlRootName(text);
  return XML_READERS.find(({ root }) => root === name)?.read(text, context);
};

const readCsv: Reader = (text, context) => {
  const mayBeProse = !/\.[ct]sv$/i.test(context.file);
  const layouts = csvLayouts(text);
  for (const { csv } of READERS) {
    const layout = layouts.find(
      (each) => csv?.recognises(each.keys) && !(mayBeProse && isProseLine(text, each)),
    );
    if (layout) return csv?.read(parseCsv(text, layout, context.file), context);
  }
  return undefined;
};

const readCopiedText: Reader = (raw, context) => {
  const text = cleanPage(raw);
  const page = READERS.find((readers) => readers.page?.recognises(text, context))?.page;
  if (page) return [page.read(text, context)].flat();
  const isSafeThread =
    // Markdown and tables may quote a report, and a table's other columns may be private.
    !/\.(md|csv|tsv)$/i.test(context.file) &&
    !READERS.some(({ exportSyntax }) => exportSyntax.test(text)) &&
    isThread(text) &&
    !refusedText(text);
  return isSafeThread ? [readThread(text, context)] : undefined;
};

/** Recognises a file by its content. Data that no reader knows is never tried as a thread. */
export async function readRecords(
  text: string,
  context: ReadContext,
): Promise<Iterable<ExportedRecord | NotesRecord> | undefined> {
  if (context.source.format === 'thread') return [readThread(cleanPage(text), context)];
  if (looksLikeJson(text) || /\.(jsonl?|ndjson)$/i.test(context.file))
    return readJson(text, context);
  if (XML_START.test(text) && !notesSyntaxOf(text, context.file)) return readXml(text, context);
  // A bug's page saved as `history.txt` may hold private comments, which only its own reader knows.
  const isTrackerPage =
    notesSyntaxOf(text, context.file) === 'text' &&
    READERS.some(({ page }) => page?.recognises(cleanPage(text), context));
  return (
    (isTrackerPage ? undefined : await readReleaseNotes(text, context)) ??
    readCsv(text, context) ??
    readCopiedText(text, context)
  );
}
