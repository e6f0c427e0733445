import { cleanPage } from '../markup/clean.ts';
import { RecordError } from '../problems/diagnostic.ts';
import type { NotesRecord, TrackerRecord } from '../bug/record.ts';
import { isBugzillaHeader, readBugzillaCsv } from '../trackers/bugzilla/read/csv.ts';
import { isBugzillaPage, readBugzillaPages } from '../trackers/bugzilla/read/page-text.ts';
import { isBugzillaJson, readBugzillaJson } from '../trackers/bugzilla/read/rest.ts';
import { readBugzillaXml } from '../trackers/bugzilla/read/xml.ts';
import { csvLayouts, type CsvTable, isSentence, parseCsv } from '../readers/containers/csv.ts';
import { isObject, looksLikeJson, parseJsonValues } from '../readers/containers/json.ts';
import { xmlRootName } from '../readers/containers/xml.ts';
import { type ReadContext, readRecord } from '../readers/context.ts';
import { isGithubJson, readGithubJson } from '../trackers/github/read/json.ts';
import { isJiraHeader, readJiraCsv } from '../trackers/jira/read/csv.ts';
import { isJiraJson, readJiraJson } from '../trackers/jira/read/json.ts';
import { isJiraPage, readJiraPage } from '../trackers/jira/read/page-text.ts';
import { isTranslatedJiraCsv } from '../trackers/jira/read/translated-csv.ts';
import { isJiraFeed, readJiraXml } from '../trackers/jira/read/xml.ts';
import { notesSyntaxOf, readReleaseNotes } from '../notes/read/read.ts';
import { isThread, readThread } from '../readers/thread.ts';
import { isTombstone, readTombstone } from '../readers/tombstone.ts';

/** Gives a file's records, or `undefined` if the file is not in this format. */
type Reader = (text: string, context: ReadContext) => Iterable<TrackerRecord> | undefined;

const JSON_READERS = [
  { recognises: isTombstone, read: readTombstone },
  { recognises: isJiraJson, read: readJiraJson },
  { recognises: isBugzillaJson, read: readBugzillaJson },
  { recognises: isGithubJson, read: readGithubJson },
];

const readJson: Reader = (text, context) => {
  const values = [...parseJsonValues(text, context.file)].flat(2);
  const readers = values.map(
    (value) => isObject(value) && JSON_READERS.find(({ recognises }) => recognises(value)),
  );
  if (values.length > 0 && !readers.some(Boolean)) return undefined;
  return values.flatMap((value, index) =>
    readRecord<TrackerRecord>(context, `record ${index + 1}`, () => {
      const reader = readers[index];
      if (!reader || !isObject(value))
        throw new RecordError('it is not a Bugzilla, Jira or GitHub record');
      return reader.read(value, context, values);
    }),
  );
};

const readXml: Reader = (text, context) => {
  const root = xmlRootName(text);
  if (root === 'bugzilla') return readBugzillaXml(text, context);
  return root === 'rss' && isJiraFeed(text) ? readJiraXml(text, context) : undefined;
};

const csvReader =
  (
    isHeader: (keys: Set<string>) => boolean,
    read: (table: CsvTable, context: ReadContext) => Iterable<TrackerRecord>,
  ): Reader =>
  (text, context) => {
    const mayBeProse = !/\.[ct]sv$/i.test(context.file);
    const layout = csvLayouts(text).find(
      (each) => isHeader(each.keys) && !(mayBeProse && isSentence(text, each)),
    );
    return layout && read(parseCsv(text, layout, context.file), context);
  };

const textReader =
  (
    recognises: (text: string, context: ReadContext) => boolean,
    read: (text: string, context: ReadContext) => TrackerRecord | TrackerRecord[],
  ): Reader =>
  (raw, context) => {
    const text = cleanPage(raw);
    return recognises(text, context) ? [read(text, context)].flat() : undefined;
  };

const TEXT_READERS: Reader[] = [
  csvReader(isBugzillaHeader, readBugzillaCsv),
  csvReader(isJiraHeader, readJiraCsv),
  textReader(isBugzillaPage, readBugzillaPages),
  textReader(isJiraPage, readJiraPage),
  // Markdown and tables may quote a report, and a table's other columns may be private.
  textReader(
    (text, { file }) =>
      !/\.(md|csv|tsv)$/i.test(file) && isThread(text) && !isTranslatedJiraCsv(text),
    readThread,
  ),
];

/** Recognises a file by its content. Data that no reader knows is never tried as a thread. */
export async function readRecords(
  text: string,
  context: ReadContext,
): Promise<Iterable<TrackerRecord | NotesRecord> | undefined> {
  if (context.source.format === 'thread') return [readThread(cleanPage(text), context)];
  if (looksLikeJson(text) || /\.(jsonl?|ndjson)$/i.test(context.file))
    return readJson(text, context);
  if (/^\s*<(?:[?!]|bugzilla|rss)/.test(text) && !notesSyntaxOf(text, context.file))
    return readXml(text, context);
  const notes = await readReleaseNotes(text, context);
  if (notes) return notes;
  for (const read of TEXT_READERS) {
    const records = read(text, context);
    if (records) return records;
  }
  return undefined;
}
