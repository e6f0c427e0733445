import type { Problem } from '../problems/diagnostic.ts';
import { problemsOf } from '../files/errors.ts';

/** Work that any thread can do. `run` takes one item, and what all the items share. */
export interface Task<Item, Shared, Result> {
  /** The URL of the module that exports `run`, from which other threads load it. */
  module: string;
  run: (item: Item, shared: Shared) => Result | Promise<Result>;
  /** About how many bugs one item stands for, if more than one. */
  bugsPerItem?: number;
}

export interface Batch {
  module: string;
  name: string;
  items: unknown[];
  shared?: unknown;
}

/** An error loses its class on the way between threads, so bad input travels as data. */
export type TaskResult = { result: unknown } | { problems: Problem[] };

export async function runBatch({ module, name, items, shared }: Batch): Promise<TaskResult[]> {
  const run = (await import(/* @vite-ignore */ module))[name];
  const results: TaskResult[] = [];
  for (const item of items) {
    try {
      results.push({ result: await run(item, shared) });
    } catch (error) {
      results.push({ problems: problemsOf(error) });
    }
  }
  return results;
}
