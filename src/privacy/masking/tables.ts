import type { Table, TableCell } from 'mdast';
import { textOf } from '../../markup/nodes.ts';
import type { Finding } from './finding.ts';
import { judgeName, SECRET_STEM, type Secrecy } from './names.ts';
import { fits, isHarmless, isProse, looksSecret } from './values.ts';

/** What a table of results, of settings or of fields says about a secret. */
const REMARK =
  /^(?:pass(?:ed)?|fail(?:s|ed)?|works|valid|wrong|correct|same|default|(?:un)?changed|(?:var)?char\W.*|(?:long|tiny)?(?:text|blob)|boolean|number|object|int\w*)$/i;

const STEM = new RegExp(SECRET_STEM, 'i');

/** A cell of a few words may be a name. A longer one is a sentence. */
const judgeCell = (cell: string): Secrecy | undefined =>
  /^(?:\S{1,60} ){0,3}\S{1,80}$/.test(cell) && STEM.test(cell) ? judgeName(cell) : undefined;

const holdsSecret = (secrecy: Secrecy | undefined, value: string): boolean =>
  secrecy !== undefined &&
  /^\S{4,4000}$/.test(value) &&
  fits(secrecy, value) &&
  !REMARK.test(value) &&
  !isHarmless(value);

/** Tells for each cell whether it holds a secret, by the heading above it or the name to its left. */
function markSecrets(rows: string[][]): boolean[][] {
  const columns = rows[0]?.map(judgeCell) ?? [];
  return rows.map((cells, row) =>
    cells.map((value, column) => {
      // A first column may hold the names of fields, and a first row the headings of columns.
      const isUnderName = row > 0 && (column > 0 || looksSecret(value));
      const isBesideName = (row > 0 && column === 1) || looksSecret(value);
      return (
        (isUnderName && holdsSecret(columns[column], value)) ||
        (isBesideName && holdsSecret(judgeCell(cells[column - 1] ?? ''), value))
      );
    }),
  );
}

export function findSecretCells({ children: rows }: Table): TableCell[] {
  const marks = markSecrets(rows.map((row) => row.children.map((cell) => textOf(cell).trim())));
  return rows.flatMap(({ children }, row) => children.filter((_, column) => marks[row]?.[column]));
}

interface Cell {
  value: string;
  start: number;
}

/** One way of setting a table in plain text. */
interface Layout {
  /** What a text with such a table has, somewhere. */
  hint: RegExp;
  row: RegExp;
  cell: RegExp;
  markSecrets: (rows: string[][]) => boolean[][];
}

const PASSWORD_HEADING = /^(?:\w+[ _])?pass(?:word|wd|phrase)$/i;

/** Code and logs are aligned too, so without bars only a row of plain headings makes a table. */
function markColumns([headings = [], ...rows]: string[][]): boolean[][] {
  const isTable = headings.every((cell) => /^"?[a-z][\w -]{0,30}"?$/i.test(cell));
  const columns = headings.map((cell) => {
    const secrecy = isTable ? judgeCell(cell) : undefined;
    return secrecy === 'certain' && !PASSWORD_HEADING.test(cell) ? 'likely' : secrecy;
  });
  // A first column may hold the names of fields.
  const isSecret = (value: string, column: number): boolean =>
    holdsSecret(columns[column], value) && (looksSecret(value) || (column > 0 && !isProse(value)));
  return [headings.map(() => false), ...rows.map((cells) => cells.map(isSecret))];
}

/** Bars, as database and cloud clients print them; aligned columns; and CSV. */
const LAYOUTS: Layout[] = [
  { hint: /[|│]/, row: /[|│](?<!\|\|)(?!\|)|^\|/, cell: /[^|│]+/g, markSecrets },
  {
    hint: /(?:\t| {2})(?:\w+[ _])?(?:pass|pw|secret|token|key)\w{0,6}(?:\t| {2}| ?$)|(?:password|secret|token|key)(?:\t| {2})/im,
    row: /\S(?:\t|[ \t]{2})[ \t]*\S/,
    cell: /\S+(?: \S+)*/g,
    markSecrets: markColumns,
  },
  {
    hint: /(?:pass(?:word|wd)|secret|token|key)(?:"?,[\w"]|(?<=,\S{3,30})$)/im,
    row: /\S,\S/,
    cell: /[^,]+/g,
    markSecrets: markColumns,
  },
];

const RULE = /^[\s|:+=\u2500-\u257f-]+$/;

/** Each run of rows with the same number of cells. */
function splitTables(text: string, layout: Layout): Cell[][][] {
  const tables: Cell[][][] = [];
  let table: Cell[][] | undefined;
  for (const { 0: line, index: offset } of text.matchAll(/^.*$/gm)) {
    if (RULE.test(line)) continue;
    if (!layout.row.test(line)) {
      table = undefined;
      continue;
    }
    const cells = [...line.matchAll(layout.cell)].map(({ 0: cell, index }) => ({
      value: cell.trim(),
      start: offset + index + cell.length - cell.trimStart().length,
    }));
    if (!cells[0]?.value) cells.shift();
    if (table && table[0]?.length === cells.length) table.push(cells);
    else tables.push((table = [cells]));
  }
  return tables;
}

/** Finds the secrets in tables that are only text. */
export function findSecretsInTextTables(text: string): Finding[] {
  if (!STEM.test(text)) return [];
  return LAYOUTS.filter(({ hint }) => hint.test(text)).flatMap((layout) =>
    splitTables(text, layout).flatMap((rows) => {
      const marks = layout.markSecrets(rows.map((cells) => cells.map(({ value }) => value))).flat();
      return rows
        .flat()
        .filter((_, index) => marks[index])
        .map(({ value, start }): Finding => ({
          rule: 'password',
          start,
          end: start + value.length,
        }));
    }),
  );
}
