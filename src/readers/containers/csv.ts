import { CsvError, parse } from 'csv-parse/sync';
import { InputError, RecordError } from '../../model/diagnostic.ts';
import { type ReadContext, readRecord } from '../context.ts';
import { fieldKey } from '../field-bag.ts';

export interface CsvTable {
  header: string[];
  rows: { line: number; cells: string[] }[];
}

export interface CsvLayout {
  delimiter: string;
  /** Where the header starts, after any title rows. */
  offset: number;
  line: number;
  /** The header's names as `fieldKey` spells them. */
  keys: Set<string>;
}

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_ROWS = 20;

/** Each way to read one of the first lines as a header. The readers say which one is theirs. */
export function csvLayouts(text: string): CsvLayout[] {
  const lines = [
    ...text
      .slice(0, 500_000)
      .matchAll(/^.*$/gm)
      .take(MAX_TITLE_ROWS * 2),
  ];
  return lines.flatMap(({ 0: line, index: offset }) =>
    DELIMITERS.filter((delimiter) => line.includes(delimiter) && !line.startsWith('|')).map(
      (delimiter) => ({
        delimiter,
        offset,
        line: text.slice(0, offset).split('\n').length,
        keys: new Set(
          line
            .split(delimiter)
            .filter((name) => name.length < 100)
            .map(fieldKey),
        ),
      }),
    ),
  );
}

export function parseCsv(
  text: string,
  { delimiter, offset, line }: CsvLayout,
  file: string,
): CsvTable {
  const rows: CsvTable['rows'] = [];
  let nextLine = line;
  const invalid = (at: number, cause: string): InputError =>
    new InputError({
      file,
      place: `line ${at}`,
      message: `is not valid CSV: ${cause}`,
      hint: 'Export it again.',
    });
  try {
    parse(text.slice(offset), {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      on_record(cells: string[], { lines }) {
        if (cells.some((cell) => cell.trim())) rows.push({ line: nextLine, cells });
        nextLine = line + lines;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The library's message may quote the cell, which may be private.
    throw invalid(
      nextLine,
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote is never closed' : error.code,
    );
  }

  const header = rows.shift()?.cells.map((name) => name.trim()) ?? [];
  const last = rows.at(-1);
  if (
    last &&
    last.cells.length < header.length &&
    !isFooter(last.cells) &&
    !/[\r\n]\s*$/.test(text.slice(-100))
  ) {
    throw invalid(last.line, 'the file ends in the middle of a row');
  }
  while (isFooter(rows.at(-1)?.cells ?? [])) rows.pop();
  return { header, rows };
}

function isFooter(cells: string[]): boolean {
  const [first = '', ...others] = cells.filter((cell) => cell.trim());
  return (
    others.length <= 1 &&
    !others.some((cell) => /^\s*[A-Z]\w+-\d+\s*$/.test(cell)) &&
    /^\W*(?:(?:generated|exported) (?:at|on|by)\b|(?:grand )?(?:total|sum|count)\W*\d*\W*(?:\w+s)?$|\d+ (?:bugs|issues|rows))/i.test(
      first,
    )
  );
}

export type CsvRow = [name: string, value: string][];

/** Reads each row as pairs, since Jira repeats a column once for each value. */
export function* readRows<Result>(
  { header, rows }: CsvTable,
  context: ReadContext,
  read: (row: CsvRow) => Result,
): Generator<Result> {
  for (const { line, cells } of rows) {
    if (cells.every((cell, index) => cell.trim() === header[index])) continue;
    yield* readRecord(context, `line ${line}`, () => {
      // Shifted cells could put a restricted comment into a public column.
      if (cells.slice(header.length).some((cell) => cell.trim())) {
        throw new RecordError(`it has ${cells.length} cells, but the header has ${header.length}`);
      }
      return [read(header.map((name, index) => [name, cells[index] ?? '']))];
    });
  }
}

export function cellsNamed({ header, rows }: CsvTable, names: string[]): string[] {
  const keys = new Set(names.map(fieldKey));
  const columns = header.flatMap((name, index) => (keys.has(fieldKey(name)) ? [index] : []));
  return rows.flatMap(({ cells }) => columns.map((index) => cells[index] ?? ''));
}
