import { mayDisagree } from '../privacy/copies/site.ts';
import { type Tally, tallyOfBug } from '../privacy/tally.ts';
import { cacheKey } from '../run/cache.ts';
import type { Workspace } from '../run/workspace.ts';
import { isEdited } from '../store/checksum.ts';
import { type ChangedInputs, keyOfRestricted, type LastImport } from './changed-exports.ts';
import { makePageTask, type PageResult } from './make-page.ts';
import type { PlannedJob } from './page-jobs.ts';

/** Makes the pages whose records have changed, and gives what was withheld and masked in each. */
export async function makePages(
  { site, store, cache, threads, report, progress }: Workspace,
  jobs: PlannedJob[],
  { bugs, settledIds, exportKeys }: ChangedInputs,
  last: Map<string, LastImport>,
): Promise<Map<string, Tally>> {
  const results = new Map<string, LastImport>();
  for (const id of settledIds) if (last.has(id)) results.set(id, last.get(id) as LastImport);
  const pending: { job: PlannedJob; records: string }[] = [];
  for (const job of jobs) {
    const [records, known] = [cacheKey({ ...job, stored: undefined }), last.get(job.id)];
    const isCurrent = known?.records === records && known.page === store.digestOf(job.id);
    if (isCurrent && !(job.stored && isEdited(job.stored.text))) results.set(job.id, known);
    else pending.push({ job, records });
  }

  const made = await threads.map(
    makePageTask,
    pending.map(({ job }) => job),
    site.settings,
    progress('Writing pages', pending.length),
  );
  for (const [index, { job, records }] of pending.entries()) {
    const { page, tally, diagnostics } = made[index] as PageResult;
    store.put(job.id, page);
    const orphans = { withheld: { 'orphaned comment': job.orphans } };
    results.set(job.id, {
      records,
      page: store.digestOf(job.id),
      tally: { ...tally, ...tallyOfBug([tally, orphans]) },
      diagnostics,
    });
  }
  const restricted = keyOfRestricted({ store });
  for (const [id, inputs] of bugs) {
    const mayHoldWithheld = mayDisagree(inputs.map(({ record }) => record));
    const exports = mayHoldWithheld ? undefined : exportKeys.get(id);
    results.set(id, { ...(results.get(id) as LastImport), exports, restricted });
  }
  cache.write('pages', results);

  const ids = new Set([...exportKeys.keys(), ...results.keys()]).intersection(results);
  for (const id of ids) results.get(id)?.diagnostics.forEach(report);
  return new Map(ids.values().map((id) => [id, results.get(id)?.tally ?? {}]));
}
