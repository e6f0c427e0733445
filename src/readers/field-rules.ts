import { distinct } from '../model/name.ts';
import { type FieldBag, isSet } from './field-bag.ts';

/** The title says so too, and is there when an export lacks the field. */
export function isEmbargoed(bag: FieldBag, flags: string[], titles: string[]): boolean {
  return Boolean(bag.list(...flags)?.some(isSet) || bag.title(...titles)?.startsWith('EMBARGOED'));
}

/** The field is free text. A value is a list only when every word of it names a build. */
export function buildsIn(bag: FieldBag, names: string[]): string[] | null | undefined {
  const buildsOf = (text: string): string[] => {
    const words = text.split(/[\s,;]+/).filter(Boolean);
    return words.every((word) => /\d/.test(word)) ? words : [text];
  };
  const values = bag.list(...names);
  return values && distinct(values.flatMap(buildsOf));
}
