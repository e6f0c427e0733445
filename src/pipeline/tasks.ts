import { readHeader } from '../mdx/read.ts';
import type { Problem } from '../model/diagnostic.ts';
import type { Header } from '../model/page.ts';
import { searchFiles } from '../search/build-index.ts';
import type { Contents } from '../search/contents.ts';
import type { Corpus } from '../search/corpus.ts';
import { similarBugs } from '../search/similar.ts';
import { problemsOf, writeFiles } from './files.ts';
import { writeFullTextIndex } from './full-text.ts';
import { makePage } from './make-page.ts';
import { renderText } from './render-text.ts';

/** The work that any thread can do. Each takes one item, and what all the items share. */
export const tasks = {
  makePage,
  readHeader: ({ text, file }: { text: string; file: string }, _shared: undefined): Header =>
    readHeader(text, file),
  renderText,
  similarBugs,
  writeFullTextIndex,
  writeSearchIndex: (
    { contents, corpus }: { contents: Contents; corpus: Corpus },
    folder: string,
  ): void => writeFiles(folder, searchFiles(contents, corpus)),
};

/** An error loses its class on the way between threads, so bad input travels as data. */
export type Outcome = { result: unknown } | { problems: Problem[] };

export async function runBatch({
  name,
  items,
  shared,
}: {
  name: keyof typeof tasks;
  items: unknown[];
  shared: unknown;
}): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const item of items) {
    try {
      outcomes.push({ result: await tasks[name](item as never, shared as never) });
    } catch (error) {
      outcomes.push({ problems: problemsOf(error) });
    }
  }
  return outcomes;
}
