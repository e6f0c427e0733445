import type { Entry } from '../catalog/entry.ts';
import { ascending } from '../model/name.ts';
import { paths } from '../model/paths.ts';
import type { SearchDocument } from '../search/document.ts';
import { searchPaths } from '../search/index-format.ts';
import { digestOf } from './digest.ts';
import type { FullTextPart } from './full-text.ts';
import type { Outputs } from './outputs.ts';

/** Pagefind's memory and time grow faster than its input, so a large site gets several indexes. */
const BUGS_PER_PART = 8000;

/**
 * Divides the bugs among Pagefind's indexes by age. Pagefind cannot update an index, but new bugs
 * all go into the last, and one whose text has not changed is taken from the last site.
 */
export function planFullText(
  entries: Entry[],
  documents: SearchDocument[],
  outputs: Outputs,
): FullTextPart[] {
  const oldestFirst = entries
    .map(({ bug: { id, created = 'undated' } }, position) => ({
      age: `${created} ${id}`,
      record: { position, url: `/${paths.bug(id)}`, text: documents[position]?.text ?? '' },
    }))
    .toSorted((a, b) => ascending(a.age, b.age))
    .map(({ record }) => record);

  return Array.from({ length: Math.ceil(entries.length / BUGS_PER_PART) }, (_, part) => {
    const records = oldestFirst.slice(part * BUGS_PER_PART, (part + 1) * BUGS_PER_PART);
    const sources = records.map(({ url, text }) => url + digestOf(text));
    return { records, earlier: outputs.claim(searchPaths.fullText(part), sources) };
  });
}
