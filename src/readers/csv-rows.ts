import { RecordError } from '../model/diagnostic.ts';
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
    for (const [index, { line, cells }] of rows.entries()) {
      yield* readRecord(context, `line ${line}`, () => {
        checkLength(header, needed, cells, rows[index + 1]?.cells);
        return [
          read(
            header.map((name, column) => [name, cells[column] ?? '']),
            order,
          ),
        ];
      });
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

function checkLength(header: string[], needed: number, cells: string[], next: string[] = []): void {
  // Shifted cells could put a restricted comment into a public column.
  if (cells.slice(header.length).some((cell) => cell.trim()))
    throw new RecordError(`it has ${cells.length} cells, but the header has ${header.length}`);
  // A line end outside quotes cuts a row short, and the cell that restricts it is on the next line.
  const isCutAtComma =
    !cells.at(-1)?.trim() && next.length > 0 && cells.length + next.length - 1 === header.length;
  if (cells.length - Number(isCutAtComma) < needed)
    throw new RecordError(
      `it ends before the column "${header[needed - 1]}", which may restrict it`,
    );
}

function cellsNamed({ header, rows }: CsvTable, names: string[]): string[] {
  const keys = new Set(names.map(fieldKey));
  const columns = header.flatMap((name, index) => (keys.has(fieldKey(name)) ? [index] : []));
  return rows.flatMap(({ cells }) => columns.map((index) => cells[index] ?? ''));
}
