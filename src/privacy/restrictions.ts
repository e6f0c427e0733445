import { hash } from 'node:crypto';
import { z } from 'zod';
import { parseJson } from '../schema/parse.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';
import { versionKey } from '../versions/version.ts';
import { FORMAT_VERSION, storedFormatVersion } from '../schema/format-version.ts';

const storedSchema = z.strictObject({
  formatVersion: storedFormatVersion,
  restricted: z.record(z.string(), z.iso.datetime()),
  fixes: z.record(z.string(), z.array(z.string())).default({}),
  clearedOf: z.record(z.string(), z.array(z.string())).default({}),
  numbers: z.record(z.string(), z.string()).default({}),
});

/** Identifies a comment by the tracker's id or, in a tracker with stable numbers, by its number. */
export function commentKey(comment: { key?: string; number: number }): string {
  return comment.key ?? String(comment.number);
}

/** Stands for the bug itself, among the keys of its comments. */
const WHOLE_BUG = '';

/**
 * Ends the key of a restriction that rests on a comment's tag or a bug's label. Many exports show
 * neither, and only one that does can lift it.
 */
export const BY_TAG = '@tag';

/** The same for an embargo that rests on a custom field. */
export const BY_FIELD = '@field';

/** Hashed, so that a known release can be looked up but no product or version can be read. */
const digestFix = (id: string, product: string, version: string): string =>
  hash('sha256', JSON.stringify([id, product.toLowerCase(), versionKey(version)])).slice(0, 12);

/**
 * The bugs and comments known to be restricted, by name and date alone, so that an old export
 * cannot bring one back. Only a public record dated later lifts a restriction.
 */
export class Restrictions {
  readonly #byBug = new Map<string, Map<string, string>>();
  readonly #fixes = new Map<string, string[]>();
  readonly #clearedOf = new Map<string, string[]>();
  readonly #keyedIds = new Map<string, string>();

  static parse(json: string, file: string): Restrictions {
    const restrictions = new Restrictions();
    const { restricted, fixes, numbers, clearedOf } = parseJson(json, storedSchema, file);
    for (const [numbered, id] of Object.entries(numbers)) restrictions.setKeyedId(numbered, id);
    for (const [id, origins] of Object.entries(clearedOf)) restrictions.setClearedOf(id, origins);
    for (const [id, digests] of Object.entries(fixes)) restrictions.#fixes.set(id, digests);
    for (const [name, date] of Object.entries(restricted)) {
      const [id = '', ...comment] = name.split('#');
      restrictions.add(id, date, comment.join('#'));
    }
    return restrictions;
  }

  get isEmpty(): boolean {
    return this.#clearedOf.size === 0 && this.#byBug.values().every(({ size }) => size === 0);
  }

  has(id: string): boolean {
    return this.since(id) !== undefined;
  }

  /** The date from which the bug counts as restricted. */
  since(id: string): string | undefined {
    const dates = this.#byBug.get(id);
    return dates?.get(WHOLE_BUG) ?? dates?.get(BY_TAG) ?? dates?.get(BY_FIELD);
  }

  /** Whether the bug or any comment of it is restricted. */
  touches(id: string): boolean {
    return Boolean(this.#byBug.get(id)?.size);
  }

  /** The bugs that are restricted, or have a comment that is. */
  bugs(): string[] {
    return [...this.#byBug.keys()].filter((id) => this.touches(id));
  }

  /** The withheld bugs and comments whose text has been looked for in a page, and taken out. */
  clearedOf(id: string): string[] {
    return this.#clearedOf.get(id) ?? [];
  }

  setClearedOf(id: string, origins: string[]): void {
    if (origins.length > 0) this.#clearedOf.set(id, origins.toSorted(compareNames));
    else this.#clearedOf.delete(id);
  }

  /** The ids of the bugs that are restricted as a whole. */
  ids(): string[] {
    return [...this.#byBug.keys()].filter((id) => this.has(id));
  }

  /** The keys of a bug's restricted comments. */
  commentsOf(id: string): string[] {
    const keys = [...(this.#byBug.get(id)?.keys() ?? [])].map((key) => key.replace(BY_TAG, ''));
    return distinct(keys)
      .filter((key) => key !== WHOLE_BUG && key !== BY_FIELD)
      .toSorted();
  }

  add(id: string, date: string, comment = WHOLE_BUG): void {
    const dates = this.#byBug.getOrInsert(id, new Map());
    if (date > (dates.get(comment) ?? '')) dates.set(comment, date);
  }

  /** Lifts a restriction if the bug or comment was public on a later date. */
  liftIfLater(id: string, date: string, comment = WHOLE_BUG): void {
    const dates = this.#byBug.get(id);
    if (date > (dates?.get(comment) ?? date)) dates?.delete(comment);
  }

  /** For an id made from a bare number, the id that the same restricted bug has under its key. */
  keyedId(numbered: string): string | undefined {
    return this.#keyedIds.get(numbered);
  }

  setKeyedId(numbered: string, id: string): void {
    this.#keyedIds.set(numbered, id);
  }

  /**
   * Remembers the versions that fix a restricted bug, so that `notes` can warn that one is left
   * out.
   */
  setFixes(id: string, product: string, versions: string[]): void {
    this.#fixes.set(
      id,
      versions.map((version) => digestFix(id, product, version)),
    );
  }

  /** The restricted bugs that one of these versions fixes, in a product with one of these names. */
  fixedIn(productNames: string[], versions: string[]): string[] {
    return [...this.#fixes]
      .filter(([id]) => this.has(id))
      .filter(([id, digests]) =>
        productNames.some((name) =>
          versions.some((each) => digests.includes(digestFix(id, name, each))),
        ),
      )
      .map(([id]) => id);
  }

  toString(): string {
    const dates = [...this.#byBug].flatMap(([id, byKey]) =>
      [...byKey].map(([key, date]) => [key ? `${id}#${key}` : id, date] as const),
    );
    const stored = {
      formatVersion: FORMAT_VERSION,
      restricted: sortedRecord(dates) ?? {},
      fixes: sortedRecord(
        [...this.#fixes].filter(([id, digests]) => this.has(id) && digests.length > 0),
      ),
      numbers: sortedRecord([...this.#keyedIds].filter(([, id]) => this.has(id))),
      clearedOf: sortedRecord([...this.#clearedOf]),
    };
    return `${JSON.stringify(stored, null, 2)}\n`;
  }
}

function sortedRecord<Value>(
  entries: (readonly [string, Value])[],
): Record<string, Value> | undefined {
  if (entries.length === 0) return undefined;
  return Object.fromEntries(entries.toSorted(([a], [b]) => compareNames(a, b)));
}
