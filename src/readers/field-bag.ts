import { cleanLine } from '../markup/clean.ts';
import { memoised } from '../text/memo.ts';
import { distinct } from '../text/distinct.ts';
import { isPlaceholder } from '../bug/placeholder.ts';

/** `Fix Version/s`, `fix_versions` and `fixVersions` are one name. */
export const fieldKey = memoised((name) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[^\p{L}\d]/gu, ''),
);

const FULL_WIDTH = /[\uff01-\uff5e]/;
const ONLY_LATIN = /^[\s!-~\uff01-\uff5e]*$/;

/**
 * Japanese and Chinese keyboards type `２．１` for `2.1`. Beside words of those languages,
 * full-width brackets and commas are the right spelling, and stay.
 */
export function withHalfWidth(value: string): string {
  return FULL_WIDTH.test(value) && ONLY_LATIN.test(value) ? value.normalize('NFKC') : value;
}

/**
 * A record's fields by name, whichever export they came from. Each look-up takes the names that
 * exports use for one field, best first, and gives `undefined` if the export has none of them and
 * `null` if it has one but no value.
 */
export class FieldBag {
  readonly #values = new Map<string, string[]>();

  add(name: string, values: string[]): void {
    const known = this.#values.getOrInsert(fieldKey(name), []);
    for (const value of values) known.push(value);
  }

  replace(names: string[], values: string[]): void {
    for (const name of names) this.#values.set(fieldKey(name), [...values]);
  }

  keys(): string[] {
    return [...this.#values.keys()];
  }

  /** The values as written, line breaks and placeholders included. */
  raw(...names: string[]): string[] | null | undefined {
    let isPresent = false;
    for (const name of names) {
      const filled = this.#values.get(fieldKey(name))?.filter((value) => value.trim() !== '');
      if (filled?.length) return filled;
      isPresent ||= filled !== undefined;
    }
    return isPresent ? null : undefined;
  }

  list(...names: string[]): string[] | null | undefined {
    const values = this.raw(...names);
    return (
      values &&
      orNull(
        distinct(values.map((value) => withHalfWidth(cleanLine(value)))).filter(
          (value) => !isPlaceholder(value),
        ),
      )
    );
  }

  /** A list that an export may write in one cell, divided by `separator`. */
  split(separator: RegExp, ...names: string[]): string[] | null | undefined {
    const values = this.list(...names);
    return (
      values && orNull(distinct(values.flatMap((value) => value.split(separator))).filter(Boolean))
    );
  }

  text(...names: string[]): string | null | undefined {
    const values = this.list(...names);
    return values && values[0];
  }

  /** A multi-line field. A placeholder counts as empty. */
  prose(...names: string[]): string | null | undefined {
    const values = this.raw(...names);
    return values && (values.find((value) => !isPlaceholder(value)) ?? null);
  }

  /** Whether the field holds only a placeholder. */
  holdsPlaceholder(...names: string[]): true | null | undefined {
    const values = this.raw(...names);
    return values && (values.every(isPlaceholder) || null);
  }

  /** A title may be any text, even `None`. */
  title(...names: string[]): string | undefined {
    return cleanLine(this.raw(...names)?.[0] ?? '') || undefined;
  }
}

export function orNull<Item>(items: Item[]): Item[] | null {
  return items.length > 0 ? items : null;
}

/** Joins lists of which some may be unstated; the result is unstated only if all of them are. */
export function joinStated<Item>(
  ...lists: (Item[] | null | undefined)[]
): Item[] | null | undefined {
  return lists.every((list) => list === undefined)
    ? undefined
    : orNull(lists.flatMap((list) => list ?? []));
}

/** Whether a tracker's flag is on, however the export spells that. */
export function isSet(value: unknown): boolean {
  return !/^(|0|false|no|off|none|null|undefined|-+|not embargoed)$/i.test(String(value).trim());
}
