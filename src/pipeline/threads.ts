import os from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Tinypool } from 'tinypool';
import { InputError } from '../model/diagnostic.ts';
import type { Outcome, tasks } from './tasks.ts';

type Tasks = typeof tasks;
type TaskName = keyof Tasks;
type ItemOf<Name extends TaskName> = Parameters<Tasks[Name]>[0];
type SharedOf<Name extends TaskName> = Parameters<Tasks[Name]>[1];
type ResultOf<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

/** Below this, starting a thread costs more than it saves. */
const WORTH_A_THREAD = 400;
const MAX_THREADS = 6;
const BATCH = 40;

/** While one batch runs, the next waits in the thread, since this one may be too busy to send it. */
const BATCHES_AHEAD = 3;

// The installed package has these modules compiled.
const TASKS_MODULE = import.meta.resolve(`./tasks${path.extname(import.meta.filename)}`);

/** Shares per-bug work between this thread and one more for each further core. */
export class Threads {
  #pool: Tinypool | undefined;
  readonly #helpers = Math.min(os.availableParallelism(), MAX_THREADS) - 1;

  /** Starts the threads if there is enough to do. Calling it early lets them load meanwhile. */
  expect(items: number): void {
    if (items < WORTH_A_THREAD || this.#helpers < 1) return;
    const size = {
      minThreads: this.#helpers,
      maxThreads: this.#helpers,
      concurrentTasksPerWorker: BATCHES_AHEAD,
    };
    this.#pool ??= new Tinypool({
      filename: TASKS_MODULE,
      name: 'runBatch',
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
      ...size,
    });
  }

  /** Runs a task on every item. `onDone` hears of each batch as it ends, in any order. */
  async map<Name extends TaskName>(
    name: Name,
    items: ItemOf<Name>[],
    shared: SharedOf<Name>,
    onDone?: (count: number) => void,
  ): Promise<ResultOf<Name>[]> {
    this.expect(items.length);
    const pool = this.#pool;
    const outcomes: Outcome[][] = [];
    let next = 0;
    const drain = async (
      run: (batch: { name: Name; items: unknown[]; shared: unknown }) => Promise<Outcome[]>,
    ): Promise<void> => {
      while (next * BATCH < items.length) {
        const batch = next++;
        outcomes[batch] = await run({
          name,
          items: items.slice(batch * BATCH, (batch + 1) * BATCH),
          shared,
        });
        onDone?.(outcomes[batch].length);
        await nextTurn();
      }
    };
    const helping = pool
      ? Array.from({ length: this.#helpers * BATCHES_AHEAD }, () =>
          drain((batch) => pool.run(batch)),
        )
      : [];
    await Promise.all([...helping, import('./tasks.ts').then(({ runBatch }) => drain(runBatch))]);
    return resultsOf(outcomes.flat()) as ResultOf<Name>[];
  }

  /** Runs one long task beside this thread, if there is another. */
  async beside<Name extends TaskName>(
    name: Name,
    item: ItemOf<Name>,
    shared: SharedOf<Name>,
  ): Promise<ResultOf<Name>> {
    const batch = { name, items: [item], shared };
    const outcomes: Outcome[] = await (this.#pool?.run(batch) ??
      (await import('./tasks.ts')).runBatch(batch));
    return resultsOf(outcomes)[0] as ResultOf<Name>;
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }
}

/** Reports the problems of all the items together. */
function resultsOf(outcomes: Outcome[]): unknown[] {
  const problems = outcomes.flatMap((outcome) => ('problems' in outcome ? outcome.problems : []));
  if (problems.length > 0) throw new InputError(...problems.slice(0, 1000));
  return outcomes.map((outcome) => 'result' in outcome && outcome.result);
}
