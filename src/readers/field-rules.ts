import { distinct } from '../text/distinct.ts';
import type { FieldBag } from './field-bag.ts';
import { divideLabels } from './version-labels.ts';

/** The field is free text. A value is a list only when every word of it names a build. */
export function readBuilds(bag: FieldBag, names: string[]): string[] | null | undefined {
  const buildsOf = (text: string): string[] => {
    const words = text.split(/[\s,;]+/).filter(Boolean);
    return words.every((word) => /\d/.test(word)) ? words : [text];
  };
  const values = bag.list(...names);
  return values && distinct(values.flatMap(buildsOf));
}

export const INTRODUCED_NAMES = [
  'introduced in',
  'regressed in',
  'regression in',
  'regression since',
  'broken in',
  'broken since',
]
  .flatMap((name) => [name, `${name} version`, `${name} version/s`, `${name} release`])
  .concat('version introduced', 'first broken version', 'first bad version')
  .flatMap((name) => [name, `cf ${name}`]);

/** The versions in a field that says where a bug began. One that says where it was seen is not such a field. */
export function readIntroducedIn(bag: FieldBag, products: string[]): string[] | null | undefined {
  return divideLabels(bag.split(/\s*[,;]\s*/, ...INTRODUCED_NAMES), products).versions;
}
