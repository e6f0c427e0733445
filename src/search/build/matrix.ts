/**
 * Rows of numbered items with a weight each, such as the terms of every bug. They lie end to end in
 * typed arrays, which are quick to walk and to pass between threads.
 */
export interface Matrix {
  /** Row `n` runs from `starts[n]` up to `starts[n + 1]`. */
  starts: Uint32Array;
  items: Uint32Array;
  /** Empty if the items have none. */
  weights: Float32Array;
}

/** A matrix whose items are the numbers of terms. */
export interface TermMatrix extends Matrix {
  vocabulary: string[];
}

export type Vector = Omit<Matrix, 'starts'>;

export function rowOf({ starts, items, weights }: Matrix, row: number): Vector {
  const [start, end] = [starts[row], starts[row + 1]];
  return { items: items.subarray(start, end), weights: weights.subarray(start, end) };
}

export const rowsOf = (matrix: Matrix): Vector[] =>
  Array.from({ length: matrix.starts.length - 1 }, (_, row) => rowOf(matrix, row));

export const lengthOfRow = ({ starts }: Matrix, row: number): number =>
  (starts[row + 1] as number) - (starts[row] as number);

function emptyMatrix(lengths: ArrayLike<number>, hasWeights: boolean): Matrix {
  const starts = new Uint32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++)
    starts[row + 1] = (starts[row] as number) + (lengths[row] as number);
  const size = starts.at(-1) ?? 0;
  return { starts, items: new Uint32Array(size), weights: new Float32Array(hasWeights ? size : 0) };
}

export function matrixOf(rows: Record<keyof Vector, ArrayLike<number>>[]): Matrix {
  const hasWeights = rows.some(({ weights }) => weights.length > 0);
  const matrix = emptyMatrix(
    rows.map(({ items }) => items.length),
    hasWeights,
  );
  for (const [row, { items, weights }] of rows.entries()) {
    matrix.items.set(items, matrix.starts[row]);
    if (hasWeights) matrix.weights.set(weights, matrix.starts[row]);
  }
  return matrix;
}

/** How many rows hold each item. */
export function frequenciesOf({ items }: Matrix, itemCount: number): Uint32Array {
  const frequencies = new Uint32Array(itemCount);
  for (let index = 0; index < items.length; index++)
    (frequencies[items[index] as number] as number)++;
  return frequencies;
}

/** Turns the terms of each bug into the bugs of each term, in ascending order. */
export function transpose(matrix: Matrix, itemCount: number): Matrix {
  const { starts, items, weights } = matrix;
  const hasWeights = weights.length > 0;
  const result = emptyMatrix(frequenciesOf(matrix, itemCount), hasWeights);
  const ends = result.starts.slice();
  for (let row = 0, index = 0; index < items.length; index++) {
    while (index >= (starts[row + 1] as number)) row++;
    const place = (ends[items[index] as number] as number)++;
    result.items[place] = row;
    if (hasWeights) result.weights[place] = weights[index] as number;
  }
  return result;
}
