import type { Table, TableCell } from 'mdast';
import { textOf } from '../../markup/nodes.ts';
import type { Finding } from './finding.ts';
import { judgeName, SECRET_STEM, type Secrecy } from './names.ts';
import { fits, isHarmless, looksSecret } from './values.ts';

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

/** The same in tables drawn with bars, as database and cloud clients print them. */
export function findSecretsInDrawnTables(text: string): Finding[] {
  if (!/[|│]/.test(text) || !STEM.test(text)) return [];
  const tables: { value: string; start: number }[][][] = [];
  let table: (typeof tables)[number] | undefined;
  for (const { 0: line, index: offset } of text.matchAll(/^.*$/gm)) {
    if (/^[\s|:+=\u2500-\u257f-]+$/.test(line)) continue;
    if (!/[|│](?<!\|\|)(?!\|)|^\|/.test(line)) {
      table = undefined;
      continue;
    }
    const cells = [...line.matchAll(/[^|│]+/g)].map(({ 0: cell, index }) => ({
      value: cell.trim(),
      start: offset + index + cell.length - cell.trimStart().length,
    }));
    if (!cells[0]?.value) cells.shift();
    if (table && table[0]?.length === cells.length) table.push(cells);
    else tables.push((table = [cells]));
  }
  return tables.flatMap((rows) => {
    const marks = markSecrets(rows.map((cells) => cells.map(({ value }) => value))).flat();
    return rows
      .flat()
      .filter((_, index) => marks[index])
      .map(({ value, start }): Finding => ({ rule: 'password', start, end: start + value.length }));
  });
}
