import os from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Tinypool } from 'tinypool';
import { InputError } from '../problems/diagnostic.ts';
import { type Batch, runBatch, type Task, type TaskResult } from './tasks.ts';

/** Below this, starting a thread costs more than it saves. */
const WORTH_A_THREAD = 400;
const MAX_THREADS = 6;
const BATCH = 40;

/** Batches are queued ahead in each helper, since this thread may be too busy to send the next in time. */
const BATCHES_AHEAD = 3;

// The installed package has these modules compiled.
const TASKS_MODULE = import.meta.resolve(`./tasks${path.extname(import.meta.filename)}`);

const toBatch = (
  { module, run }: Task<never, never, unknown>,
  items: unknown[],
  shared?: unknown,
): Batch => ({ module, name: run.name, items, shared });

/** Shares work between this thread and one helper for each further core. */
export class Threads {
  #pool: Tinypool | undefined;
  readonly #helpers = Math.min(os.availableParallelism(), MAX_THREADS) - 1;

  #poolFor(items: number): Tinypool | undefined {
    if (items < WORTH_A_THREAD || this.#helpers < 1) return undefined;
    return (this.#pool ??= new Tinypool({
      filename: TASKS_MODULE,
      name: 'runBatch',
      minThreads: this.#helpers,
      maxThreads: this.#helpers,
      concurrentTasksPerWorker: BATCHES_AHEAD,
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
    }));
  }

  /** If there will be enough to do, starts the helpers, and has them load any tasks meanwhile. */
  prepare(items: number, ...tasks: Task<never, never, unknown>[]): void {
    const pool = this.#poolFor(items);
    for (const task of tasks)
      for (let helper = 0; helper < this.#helpers; helper++)
        // If it cannot be loaded, that is reported when it is needed.
        pool?.run(toBatch(task, [])).catch(() => {});
  }

  /** Runs a task on every item. `onDone` hears of each batch as it ends, in any order. */
  async map<Item, Shared, Result>(
    task: Task<Item, Shared, Result>,
    items: Pick<Item[], 'length' | 'slice'>,
    shared: Shared,
    onDone?: (count: number) => void,
  ): Promise<Result[]> {
    const { bugsPerItem = 1 } = task;
    const pool = this.#poolFor(items.length * bugsPerItem);
    const size = Math.ceil(BATCH / bugsPerItem);
    const results: TaskResult[][] = [];
    let next = 0;
    const drain = async (run: (batch: Batch) => Promise<TaskResult[]>): Promise<void> => {
      while (next * size < items.length) {
        const batch = next++;
        results[batch] = await run(
          toBatch(task, items.slice(batch * size, (batch + 1) * size), shared),
        );
        onDone?.(results[batch].length);
        await nextTurn();
      }
    };
    const helping = pool
      ? Array.from({ length: this.#helpers * BATCHES_AHEAD }, () =>
          drain((batch) => pool.run(batch)),
        )
      : [];
    await Promise.all([...helping, drain(runBatch)]);
    return unwrap(results.flat()) as Result[];
  }

  /** Gives one long task to the helpers. If they were not worth starting, this thread does it. */
  async beside<Item, Shared, Result>(
    task: Task<Item, Shared, Result>,
    item: Item,
    shared: Shared,
  ): Promise<Result> {
    const batch = toBatch(task, [item], shared);
    return unwrap(await (this.#pool?.run(batch) ?? runBatch(batch)))[0] as Result;
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await pool?.destroy();
  }
}

/** Reports the problems of all the items together. */
function unwrap(results: TaskResult[]): unknown[] {
  const problems = results.flatMap((each) => ('problems' in each ? each.problems : []));
  if (problems.length > 0) throw new InputError(...problems.slice(0, 1000));
  return results.map((each) => 'result' in each && each.result);
}
