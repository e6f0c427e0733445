import { InputError, RecordError, skipped } from '../problems/diagnostic.ts';
import { type CsvTable, headerKeys } from './containers/csv.ts';
import { type ReadContext, readRecord } from './context.ts';
import { type DateOrder, dateOrderOf } from './dates.ts';
import { fieldKey, withHalfWidth } from './field-bag.ts';

/** A list and not a map, since an export may repeat a column once for each value. */
export type CsvRow = [name: string, value: string][];

interface CsvFormat<Result> {
  isHeader: (keys: Set<string>) => boolean;
  /** The names of the columns that hold dates. */
  dates: string[];
  /** The names of the columns that hold versions. */
  versions: string[];
  /** The name by which the reader knows a column, if not its header. */
  nameColumn?: (header: string) => string;
  /** The names of the columns that can mark a bug as restricted. */
  restricting: string[];
  read: (row: CsvRow, order: DateOrder | undefined) => Result;
}

/** Reads each row of a tracker's table, with the order of day and month that the file shows. */
export function* readRows<Result>(
  table: CsvTable,
  context: ReadContext,
  { isHeader, dates, versions, restricting, nameColumn = String, read }: CsvFormat<Result>,
): Generator<Result> {
  const parts = splitAtHeaders(table, isHeader);
  const order = dateOrderOf(
    parts.flatMap((part) => cellsNamed(part, dates)),
    context,
  );
  const isColumnAmong =
    (names: string[]) =>
    (column: string): boolean =>
      names.map(fieldKey).includes(fieldKey(nameColumn(column)));
  for (const part of parts) {
    const { header, rows } = withDecimalPoints(part, isColumnAmong(versions), context.file);
    const needed = header.findLastIndex(isColumnAmong(restricting)) + 1;
    const records = rows.map(({ line, cells }) =>
      readRecord(context, `line ${line}`, () => [read(rowOf(header, cells, needed), order)]),
    );
    const isFragment = (index: number): boolean =>
      records[index]?.length === 0 && (rows[index]?.cells.length ?? 0) < header.length;
    const doubt = `the next line is no row, and may be its "${header[needed - 1]}"`;
    for (const [index, { line, cells }] of rows.entries()) {
      // A file cut off just after a comma looks complete, but has lost the value that restricts the
      // bug.
      const mayBeCut = cells.length === needed && !cells.at(-1)?.trim() && isFragment(index + 1);
      for (const record of records[index] ?? []) {
        if (mayBeCut) context.report(skipped(`line ${line}`, new RecordError(doubt)));
        else yield record;
      }
    }
  }
}

/**
 * A spreadsheet takes version 2.1 for a number, and in many countries saves it as `2,1` between
 * semicolons or tabs. Between commas, that may as well be a list of two versions.
 */
function withDecimalPoints(
  table: CsvTable,
  holdsVersions: (column: string) => boolean,
  file: string,
): CsvTable {
  const isVersion = table.header.map(holdsVersions);
  const mend = (cell: string, column: number, line: number): string => {
    const [, whole, fraction] = /^\s*(\d+),(\d+)\s*$/.exec(withHalfWidth(cell)) ?? [];
    if (!whole) return cell;
    if (table.delimiter !== ',') return `${whole}.${fraction}`;
    throw new InputError({
      file,
      place: `line ${line}`,
      message: `"${table.header[column]}" is ${whole},${fraction}, which may be one version or two`,
      hint: `Write ${whole}.${fraction} for one, or "${whole}, ${fraction}" for two. A spreadsheet changes versions, so the tracker's own file is best.`,
    });
  };
  const rows = table.rows.map(({ line, cells }) => ({
    line,
    cells: cells.map((cell, column) => (isVersion[column] ? mend(cell, column, line) : cell)),
  }));
  return { ...table, rows };
}

/** Splits a table at each header row. Exports have size limits, so people concatenate them. */
function splitAtHeaders(table: CsvTable, isHeader: (keys: Set<string>) => boolean): CsvTable[] {
  const names = new Set(table.header.filter(Boolean));
  const parts: CsvTable[] = [{ ...table, rows: [] }];
  for (const row of table.rows) {
    const cells = row.cells.map((cell) => cell.trim());
    if (cells.some((cell) => names.has(cell)) && isHeader(headerKeys(cells)))
      parts.push({ ...table, header: cells, rows: [] });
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
