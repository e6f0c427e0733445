import { searchFiles } from '../search/build-index.ts';
import type { Contents } from '../search/contents.ts';
import type { Corpus } from '../search/corpus.ts';
import { writeFiles } from './files.ts';

export function writeSearchIndex(
  { contents, corpus }: { contents: Contents; corpus: Corpus },
  folder: string,
): void {
  writeFiles(folder, searchFiles(contents, corpus));
}
