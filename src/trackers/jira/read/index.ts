import type { TrackerReaders } from '../../../readers/tracker-readers.ts';
import { isJiraHeader, readJiraCsv } from './csv.ts';
import { isJiraJson, readJiraJson } from './json.ts';
import { isJiraPage, readJiraPage } from './page-text.ts';
import { isTranslatedJiraCsv, TRANSLATED_CSV } from './translated-csv.ts';
import { isJiraFeed, readJiraXml } from './xml.ts';

export const readers: TrackerReaders = {
  json: { recognises: isJiraJson, read: readJiraJson },
  xml: {
    root: 'rss',
    read: (text, context) => (isJiraFeed(text) ? readJiraXml(text, context) : undefined),
  },
  csv: { recognises: isJiraHeader, read: readJiraCsv },
  page: { recognises: isJiraPage, read: readJiraPage },
  exportSyntax: /^[ \t]*<rss |"issuetype" ?:/m,
  refuse: (text) => (isTranslatedJiraCsv(text) ? TRANSLATED_CSV : undefined),
  hints: {
    formats: 'XML, REST JSON or CSV',
    howToExport: 'choose Export, XML',
    unmarked: {
      field: 'the security level',
      remedy: 'Export all fields',
      alsoPublished: 'its unmarked comments',
    },
  },
};
