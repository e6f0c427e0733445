import type { KnownIssueTexts } from '../addresses/api-data.ts';
import { paths } from '../addresses/paths.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { resolverFor } from '../catalog/link-resolver.ts';
import {
  knownIssueListings,
  knownIssueNote,
  noteChooser,
  otherChanges,
} from '../catalog/note-text.ts';
import { htmlOf } from '../markup/html/write.ts';
import { safeUrl } from '../markup/urls.ts';
import { parseDocument } from '../markup/parse.ts';
import type { OutputFile } from './api.ts';
import { noteKey } from './snapshot.ts';
import type { TextSummary } from './text-part.ts';

/** The notes that releases' pages and comparisons show, as HTML by `noteKey`. */
export function renderNotes({ lines, directory }: Catalog, base: string): Map<string, string> {
  const notes = new Map<string, string>();
  const add = (entry: Entry | undefined, text: string | undefined): void => {
    const key = noteKey(entry?.bug.id ?? '', text ?? '');
    if (!text || notes.has(key)) return;
    const resolve = entry
      ? resolverFor({ id: entry.bug.id, reference: entry.record }, directory, base)
      : safeUrl;
    notes.set(key, htmlOf(parseDocument(text), resolve));
  };
  for (const product of lines) {
    for (const release of product.releases) {
      const noteOf = noteChooser([release]);
      for (const entry of release.fixes) add(entry, noteOf(entry).text);
      for (const entry of release.knownIssues)
        add(entry, knownIssueNote(entry, product, release.version).text);
      for (const text of otherChanges(release)) add(undefined, text);
    }
  }
  return notes;
}

/** For each product, what a comparison shows of its known issues. `summaries` are in the order of the catalog. */
export function* knownIssueFiles(
  { entries, lines }: Catalog,
  summaries: TextSummary[],
  notes: Map<string, string>,
): Generator<OutputFile> {
  const workarounds = new Map(entries.map((entry, index) => [entry, summaries[index]?.workaround]));
  for (const product of lines) {
    const texts: KnownIssueTexts = {};
    for (const entry of product.entries) {
      const workaround = workarounds.get(entry) || undefined;
      const listed = knownIssueListings(entry, product).flatMap(({ version }) => {
        const { text = '' } = knownIssueNote(entry, product, version);
        const html = notes.get(noteKey(entry.bug.id, text));
        return html ? { version, html } : [];
      });
      if (workaround || listed.length > 0) texts[entry.bug.id] = { workaround, notes: listed };
    }
    yield [paths.knownIssues(product.slug), JSON.stringify(texts)];
  }
}
