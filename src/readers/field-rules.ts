import { distinct } from '../text/distinct.ts';
import type { FieldBag } from './field-bag.ts';

/** The field is free text. A value is a list only when every word of it names a build. */
export function buildsIn(bag: FieldBag, names: string[]): string[] | null | undefined {
  const buildsOf = (text: string): string[] => {
    const words = text.split(/[\s,;]+/).filter(Boolean);
    return words.every((word) => /\d/.test(word)) ? words : [text];
  };
  const values = bag.list(...names);
  return values && distinct(values.flatMap(buildsOf));
}
