const collator = new Intl.Collator('en', { numeric: true });

/** Orders as people do, `bz-9` before `bz-10`, and the same in every locale. */
export const compareNames: (a: string, b: string) => number = collator.compare;

/** Orders numbers by size and text by code unit, which for ISO dates is by time. */
export const ascending = <Value extends string | number>(a: Value, b: Value): number =>
  Number(a > b) - Number(a < b);
