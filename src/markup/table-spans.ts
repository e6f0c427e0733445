import { MAX_COLUMNS } from '../problems/limits.ts';
import type { Inline } from './nodes.ts';

/** A cell as its source gives it. The spans may be anything. */
export interface SpanningCell {
  content: Inline[];
  rowspan: unknown;
  colspan: unknown;
}

const parseSpan = (span: unknown): number => Math.max(1, Math.trunc(Number(span)) || 1);

/**
 * Markdown has no merged cells. A merged one goes in the first place that it covers and the others
 * are left empty, so that every value stays under its own heading.
 */
export function alignCells(rows: SpanningCell[][]): Inline[][][] {
  // For each column, the first row that no earlier cell covers.
  const freeFrom = Array.from({ length: MAX_COLUMNS }, () => 0);
  return rows.map((cells, row) => {
    const aligned: Inline[][] = [];
    for (const { content, rowspan, colspan } of cells) {
      while ((freeFrom[aligned.length] ?? 0) > row) aligned.push([]);
      const column = aligned.push(content) - 1;
      freeFrom.fill(row + parseSpan(rowspan), column, column + parseSpan(colspan));
    }
    return aligned;
  });
}
