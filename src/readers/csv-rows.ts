import { RecordError, skipped } from '../model/diagnostic.ts';
import { type CsvTable, headerKeys } from './containers/csv.ts';
import { type ReadContext, readRecord } from './context.ts';
import { type DateOrder, dateOrderOf } from './dates.ts';
import { fieldKey } from './field-bag.ts';

/** Pairs, since Jira repeats a column once for each value. */
export type CsvRow = [name: string, value: string][];

interface CsvFormat<Result> {
  isHeader: (keys: Set<string>) => boolean;
  /** The names of the columns that hold dates. */
  dates: string[];
  /** Whether a column can mark a bug as restricted. */
  restricts: (column: string) => boolean;
  read: (row: CsvRow, order: DateOrder | undefined) => Result;
}

/** Reads each row of a tracker's table, with the order of day and month that the file shows. */
export function* readRows<Result>(
  table: CsvTable,
  context: ReadContext,
  { isHeader, dates, restricts, read }: CsvFormat<Result>,
): Generator<Result> {
  const parts = splitAtHeaders(table, isHeader);
  const order = dateOrderOf(
    parts.flatMap((part) => cellsNamed(part, dates)),
    context,
  );
  for (const { header, rows } of parts) {
    const needed = header.findLastIndex(restricts) + 1;
    const records = rows.map(({ line, cells }) =>
      readRecord(context, `line ${line}`, () => [read(rowOf(header, cells, needed), order)]),
    );
    const isFragment = (index: number): boolean =>
      records[index]?.length === 0 && (rows[index]?.cells.length ?? 0) < header.length;
    const doubt = `the next line is no row, and may be its "${header[needed - 1]}"`;
    for (const [index, { line, cells }] of rows.entries()) {
      // A row that is cut just after a comma looks whole, with nothing in the cell that restricts it.
      const mayBeCut = cells.length === needed && !cells.at(-1)?.trim() && isFragment(index + 1);
      for (const record of records[index] ?? []) {
        if (mayBeCut) context.report(skipped(`line ${line}`, new RecordError(doubt)));
        else yield record;
      }
    }
  }
}

/** Jira exports a thousand issues at a time, so people join files, whose columns differ. */
function splitAtHeaders(table: CsvTable, isHeader: (keys: Set<string>) => boolean): CsvTable[] {
  const names = new Set(table.header.filter(Boolean));
  const parts: CsvTable[] = [{ header: table.header, rows: [] }];
  for (const row of table.rows) {
    const cells = row.cells.map((cell) => cell.trim());
    if (cells.some((cell) => names.has(cell)) && isHeader(headerKeys(cells)))
      parts.push({ header: cells, rows: [] });
    else parts.at(-1)?.rows.push(row);
  }
  return parts;
}

function rowOf(header: string[], cells: string[], needed: number): CsvRow {
  // Shifted cells could put a restricted comment into a public column.
  if (cells.slice(header.length).some((cell) => cell.trim()))
    throw new RecordError(`it has ${cells.length} cells, but the header has ${header.length}`);
  // A line end outside quotes cuts a row short, and the cell that restricts it is on the next line.
  if (cells.length < needed)
    throw new RecordError(
      `it ends before the column "${header[needed - 1]}", which may restrict it`,
    );
  return header.map((name, index) => [name, cells[index] ?? '']);
}

function cellsNamed({ header, rows }: CsvTable, names: string[]): string[] {
  const keys = new Set(names.map(fieldKey));
  const columns = header.flatMap((name, index) => (keys.has(fieldKey(name)) ? [index] : []));
  return rows.flatMap(({ cells }) => columns.map((index) => cells[index] ?? ''));
}
