import type { Problem } from '../model/diagnostic.ts';
import { problemsOf, writeFiles } from './files.ts';

/**
 * The work that any thread can do. Each task takes one item, and what all the items share.
 * A thread loads only the tasks that it is given.
 */
const tasks = {
  makePage: async () => (await import('./make-page.ts')).makePage,
  readHeader: async () => (await import('../mdx/read.ts')).readHeader,
  renderText: async () => (await import('./render-text.ts')).renderText,
  scanBug: async () => (await import('./scan.ts')).scanBug,
  scanFile: async () => (await import('./scan.ts')).scanFile,
  similarBugs: async () => (await import('../search/similar.ts')).similarBugs,
  writeFiles: async () => writeFiles,
  writeFullTextIndex: async () => (await import('./full-text.ts')).writeFullTextIndex,
  writeSearchIndex: async () => (await import('./search-index.ts')).writeSearchIndex,
};

export type TaskName = keyof typeof tasks;
export type Task<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

export interface Batch {
  name: TaskName;
  items: unknown[];
  shared?: unknown;
}

/** An error loses its class on the way between threads, so bad input travels as data. */
export type Outcome = { result: unknown } | { problems: Problem[] };

export async function runBatch({ name, items, shared }: Batch): Promise<Outcome[]> {
  const task = await tasks[name]();
  const outcomes: Outcome[] = [];
  for (const item of items) {
    try {
      outcomes.push({ result: await task(item as never, shared as never) });
    } catch (error) {
      outcomes.push({ problems: problemsOf(error) });
    }
  }
  return outcomes;
}
