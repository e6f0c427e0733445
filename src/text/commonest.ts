/** The value that occurs most often. Of several, the one that occurs first. */
export function commonest<Value>(values: Value[]): Value | undefined {
  return [...Map.groupBy(values, (value) => value).values()].toSorted(
    (a, b) => b.length - a.length,
  )[0]?.[0];
}
