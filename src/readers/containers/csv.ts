import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../../problems/diagnostic.ts';
import { fieldKey } from '../field-bag.ts';

export interface CsvTable {
  delimiter: string;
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

export const headerKeys = (cells: string[]): Set<string> =>
  new Set(cells.filter((name) => name.length < 100).map(fieldKey));

/** Lists the possible delimiters and header lines. Each reader looks for its own header among them. */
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
        keys: headerKeys(line.split(delimiter)),
      }),
    ),
  );
}

/** A cell that holds a Jira key, or a bug's number at the start of a row. */
const ID_CELL = /(?:^|[,;]) ?"?[A-Z]\w{1,60}-\d{1,18}"? ?(?:[,;]|$)|^"?\d{1,18}"? ?[,;]/im;

/** Whether a supposed header is really prose: a space follows each comma, and no bugs are below it. */
export function isProseLine(text: string, { delimiter, offset }: CsvLayout): boolean {
  const rest = text.slice(offset);
  const [, ...cells] = (/^.*/.exec(rest)?.[0] ?? '').trimEnd().split(delimiter);
  return (
    /[,;]/.test(delimiter) &&
    cells.every((cell) => cell === '' || cell.startsWith(' ')) &&
    !ID_CELL.test(rest)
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
      on_record(cells: string[]) {
        if (cells.some((cell) => cell.trim())) rows.push({ line: nextLine, cells });
        // The library's own count takes a CRLF within a cell for two lines.
        nextLine += 1 + (cells.join().match(/\r\n?|\n/g)?.length ?? 0);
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
  return { delimiter, header, rows };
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
