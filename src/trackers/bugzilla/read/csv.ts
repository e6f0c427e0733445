import type { BugRecord } from '../../../bug/record.ts';
import type { CsvTable } from '../../../readers/containers/csv.ts';
import type { ReadContext } from '../../../readers/context.ts';
import { type CsvRow, readRows } from '../../../readers/csv-rows.ts';
import type { DateOrder } from '../../../readers/dates.ts';
import { FieldBag, fieldKey } from '../../../readers/field-bag.ts';
import { bugzillaDates, bugzillaRecord, bugzillaReference, NAMES } from './fields.ts';

export function isBugzillaHeader(keys: Set<string>): boolean {
  return (
    keys.has('bugid') && [...NAMES.title, ...NAMES.status].some((name) => keys.has(fieldKey(name)))
  );
}

export function readBugzillaCsv(table: CsvTable, context: ReadContext): Iterable<BugRecord> {
  return readRows(table, context, {
    isHeader: isBugzillaHeader,
    dates: [...NAMES.created, ...NAMES.updated, ...NAMES.closed],
    versions: [...NAMES.version, ...NAMES.targetRelease, ...NAMES.targetMilestone, ...NAMES.builds],
    restricting: [...NAMES.groups, ...NAMES.embargo],
    read: (row, order) => readRow(row, order, context),
  });
}

function readRow(row: CsvRow, order: DateOrder | undefined, context: ReadContext): BugRecord {
  const bag = new FieldBag();
  for (const [name, value] of row) bag.add(name, [value]);
  const reference = bugzillaReference(bag.text('bug_id') ?? undefined, context.source.url);
  return {
    ...bugzillaRecord(reference, bag, bugzillaDates(reference, context, order)),
    unmarked: bag.raw(...NAMES.groups) === undefined ? ['bug'] : [],
  };
}
