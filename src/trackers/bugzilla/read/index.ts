import type { TrackerReaders } from '../../../readers/tracker-readers.ts';
import { isBugzillaHeader, readBugzillaCsv } from './csv.ts';
import { isBugzillaPage, readBugzillaPages } from './page-text.ts';
import { isBugzillaJson, readBugzillaJson } from './rest.ts';
import { readBugzillaXml } from './xml.ts';

export const readers: TrackerReaders = {
  json: { recognises: isBugzillaJson, read: readBugzillaJson },
  xml: { root: 'bugzilla', read: readBugzillaXml },
  csv: { recognises: isBugzillaHeader, read: readBugzillaCsv },
  page: { recognises: isBugzillaPage, read: readBugzillaPages },
  exportSyntax: /^[ \t]*<bugzilla |<long_desc[ >]|"creation_time" ?:/m,
  hints: {
    formats: 'XML, REST JSON or CSV',
    howToExport: "add &ctype=xml to the bug's address",
    unmarked: { field: 'groups', remedy: 'Export XML with all fields, or JSON with `groups`' },
  },
};
