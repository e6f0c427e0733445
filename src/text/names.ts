const collator = new Intl.Collator('en', { numeric: true });

/** Orders as people do, `bz-9` before `bz-10`, and the same in every locale. */
export const compareNames: (a: string, b: string) => number = collator.compare;

/** Orders numbers by size and text by code unit, which for ISO dates is by time. */
export const ascending = <Value extends string | number>(a: Value, b: Value): number =>
  Number(a > b) - Number(a < b);

/** Lower-case letters and digits joined by hyphens: safe in a URL and on any disk. */
export function slugOf(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60)
    .replaceAll(/^-|-$/g, '');
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : nouns}`;
}
