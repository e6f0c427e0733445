import { z } from 'zod';
import { parseJson } from '../config/parse.ts';
import { compareNames } from '../model/name.ts';
import { FORMAT_VERSION, storedFormatVersion } from '../config/format-version.ts';

const storedSchema = z.strictObject({
  formatVersion: storedFormatVersion,
  restricted: z.record(z.string(), z.iso.datetime()),
});

/** What a comment is remembered by. Bugzilla's numbers are stable; other trackers' are not. */
export function commentKey(comment: { key?: string; number: number }): string {
  return comment.key ?? String(comment.number);
}

/** Stands for the bug itself, among the keys of its comments. */
const WHOLE_BUG = '';

/**
 * The bugs and comments known to be restricted, by name and date alone, so that an old export
 * cannot bring one back. Only a public record dated later lifts a restriction.
 */
export class Restrictions {
  readonly #byBug = new Map<string, Map<string, string>>();

  static parse(json: string, file: string): Restrictions {
    const restrictions = new Restrictions();
    for (const [name, date] of Object.entries(parseJson(json, storedSchema, file).restricted)) {
      const [id = '', ...comment] = name.split('#');
      restrictions.add(id, date, comment.join('#'));
    }
    return restrictions;
  }

  get isEmpty(): boolean {
    return this.#byBug.values().every(({ size }) => size === 0);
  }

  has(id: string): boolean {
    return this.#byBug.get(id)?.has(WHOLE_BUG) ?? false;
  }

  /** The keys of a bug's restricted comments. */
  commentsOf(id: string): string[] {
    return [...(this.#byBug.get(id)?.keys() ?? [])].filter((key) => key !== WHOLE_BUG).toSorted();
  }

  add(id: string, date: string, comment = WHOLE_BUG): void {
    const dates = this.#byBug.get(id) ?? new Map<string, string>();
    if (date > (dates.get(comment) ?? '')) this.#byBug.set(id, dates.set(comment, date));
  }

  /** Notes that the bug or the comment was public on `date`. */
  liftIfLater(id: string, date: string, comment = WHOLE_BUG): void {
    const dates = this.#byBug.get(id);
    if (date > (dates?.get(comment) ?? date)) dates?.delete(comment);
  }

  toString(): string {
    const entries = [...this.#byBug].flatMap(([id, dates]) =>
      [...dates].map(([key, date]) => [key ? `${id}#${key}` : id, date] as const),
    );
    const restricted = Object.fromEntries(entries.toSorted(([a], [b]) => compareNames(a, b)));
    return `${JSON.stringify({ formatVersion: FORMAT_VERSION, restricted }, null, 2)}\n`;
  }
}
