import { changesAt, withChanges } from '../bug/closing.ts';
import type { ClosingRecord } from '../bug/record.ts';
import { idOf } from '../trackers/reference.ts';
import type { Sourced } from './read-inputs.ts';

/** Gives each bug the changes that closed it, where its tracker sent them in replies of their own. */
export function joinClosings(bugs: Map<string, Sourced[]>, all: Sourced<ClosingRecord>[]): void {
  const byId = Map.groupBy(all, ({ record, source }) => idOf(record.reference, source.prefix));
  for (const [id, sourced] of byId) {
    const closings = sourced.map(({ record }) => record);
    for (const { record } of bugs.get(id) ?? []) {
      if (record.kind === 'bug' && record.fields.closed)
        record.fields = withChanges(record.fields, changesAt(record.fields.closed, closings));
    }
  }
}
