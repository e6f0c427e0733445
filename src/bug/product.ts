import { memoised } from '../text/memo.ts';
import { isAmong } from '../text/among.ts';

const FILLER = new Set(['of', 'for', 'the', 'and', 'build', 'bugs', 'project', 'red', 'hat']);

export const wordsOf = (name: string): string[] =>
  name.toLowerCase().match(/\p{L}[\p{L}\d]*/gu) ?? [];

/** A repository goes by the words of its owner and of its name. */
const wordsAndInitials = memoised((name) => {
  if (/^[\w.-]+\/[\w.-]+$/.test(name)) return wordsOf(name);
  // In `Titanium SDK/CLI`, what follows the slash is a companion with versions of its own.
  const words = wordsOf(name.split('/')[0] ?? name);
  const initials = words.length > 2 ? [words.map((word) => word[0]).join('')] : [];
  return [...words.filter((word) => !FILLER.has(word)), ...initials];
});

/** The words by which prose may name a product: those of its names, and their initials. */
export const productWords = (names: string[]): Set<string> =>
  new Set(names.flatMap(wordsAndInitials));

export interface ProductNames {
  name: string;
  aliases: string[];
}

/** The product that `name` stands for, with every name that it goes by. */
export function productNamed(name: string, products: ProductNames[]): ProductNames {
  const known = products.find((product) => isAmong([product.name, ...product.aliases], name));
  return known ?? { name, aliases: [] };
}
