import os from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Tinypool } from 'tinypool';
import { InputError } from '../model/diagnostic.ts';
import { type Batch, type Outcome, runBatch, type Task, type TaskName } from './tasks.ts';

type ItemOf<Name extends TaskName> = Parameters<Task<Name>>[0];
type SharedOf<Name extends TaskName> = Parameters<Task<Name>>[1];
type ResultOf<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

/** Below this, starting a thread costs more than it saves. */
const WORTH_A_THREAD = 400;
const MAX_THREADS = 6;
const BATCH = 40;

/** While one batch runs, the next waits in the thread, since this one may be too busy to send it. */
const BATCHES_AHEAD = 3;

// The installed package has these modules compiled.
const TASKS_MODULE = import.meta.resolve(`./tasks${path.extname(import.meta.filename)}`);

/** Shares work between this thread and one helper for each further core. */
export class Threads {
  #pool: Tinypool | undefined;
  readonly #helpers = Math.min(os.availableParallelism(), MAX_THREADS) - 1;
  #busyHelpers = 0;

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

  /** If there will be enough to do, has the helpers load the tasks while this thread is busy. */
  prepare(items: number, ...names: TaskName[]): void {
    const pool = this.#poolFor(items);
    for (const name of names)
      for (let helper = 0; helper < this.#helpers; helper++)
        // A task that cannot be loaded fails again, and aloud, when it is needed.
        pool?.run({ name, items: [] } satisfies Batch).catch(() => {});
  }

  /** Runs a task on every item. `onDone` hears of each batch as it ends, in any order. */
  async map<Name extends TaskName>(
    name: Name,
    items: ItemOf<Name>[],
    shared: SharedOf<Name>,
    onDone?: (count: number) => void,
  ): Promise<ResultOf<Name>[]> {
    const pool = this.#poolFor(items.length);
    const outcomes: Outcome[][] = [];
    let next = 0;
    const drain = async (run: (batch: Batch) => Promise<Outcome[]>): Promise<void> => {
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
    await Promise.all([...helping, drain(runBatch)]);
    return resultsOf(outcomes.flat()) as ResultOf<Name>[];
  }

  get hasIdleHelper(): boolean {
    return this.#pool !== undefined && this.#busyHelpers < this.#helpers;
  }

  /** Gives one long task to a free helper. If there is none, this thread does it. */
  async beside<Name extends TaskName>(
    name: Name,
    item: ItemOf<Name>,
    shared: SharedOf<Name>,
  ): Promise<ResultOf<Name>> {
    const batch = { name, items: [item], shared };
    const pool = this.hasIdleHelper ? this.#pool : undefined;
    if (pool) this.#busyHelpers++;
    const outcomes: Outcome[] = await (pool?.run(batch).finally(() => this.#busyHelpers--) ??
      runBatch(batch));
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
