import type { Table, TableCell } from 'mdast';
import { textOf } from '../../markup/nodes.ts';
import { isLiteral, looksRandom } from './credentials.ts';
import type { Finding } from './finding.ts';

const HEADING = /^(?:\w{1,20}[ _-])?pass(?:word|wd|phrase)$/i;

/** What a table of results or of settings says about a password. */
const REMARK =
  /^(?:passed|fail(?:s|ed)?|works|empty|blank|unset|valid|wrong|correct|same|default|enabled|disabled|(?:un)?changed|(?:var)?char\W.*|text)$/i;

/** A first column may hold the names of fields, of which `Password` is only the first. */
const isPassword = (value: string, isFirstColumn: boolean): boolean =>
  /^\S{4,200}$/.test(value) &&
  isLiteral(value) &&
  !REMARK.test(value) &&
  (!isFirstColumn || looksRandom(value));

/** The cells under a heading such as `Password`. */
export function passwordCells({ children: [header, ...rows] }: Table): TableCell[] {
  const columns = header?.children.map((cell) => HEADING.test(textOf(cell).trim())) ?? [];
  return rows.flatMap((row) =>
    row.children.filter(
      (cell, index) => columns[index] && isPassword(textOf(cell).trim(), index === 0),
    ),
  );
}

/** The same in a table drawn with bars, as database clients print it. */
export function findPasswordColumns(text: string): Finding[] {
  if (!text.includes('|') || !/pass(?:word|wd|phrase)/i.test(text)) return [];
  const findings: Finding[] = [];
  let columns: boolean[] | undefined;
  let offset = 0;
  for (const line of text.split('\n')) {
    const cells = line.split('|');
    if (cells.length === columns?.length) {
      const first = cells[0]?.trim() ? 0 : 1;
      let position = offset;
      for (const [index, cell] of cells.entries()) {
        const value = cell.trim();
        const start = position + cell.length - cell.trimStart().length;
        if (columns[index] && isPassword(value, index === first))
          findings.push({ rule: 'password', start, end: start + value.length });
        position += cell.length + 1;
      }
    } else if (!/^[\s+=-]*$/.test(line) || !line.trim()) {
      // Only a table's first row is its header.
      columns = cells.length > 1 ? cells.map((cell) => HEADING.test(cell.trim())) : undefined;
    }
    offset += line.length + 1;
  }
  return findings;
}
