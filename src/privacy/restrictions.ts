import { z } from 'zod';
import { parseJson } from '../config/parse.ts';
import { compareNames } from '../model/name.ts';
import { FORMAT_VERSION } from '../model/page.ts';

const storedSchema = z.strictObject({
  formatVersion: z.literal(FORMAT_VERSION),
  restricted: z.record(z.string(), z.iso.datetime()),
});

/** The name under which a comment is remembered. Bugzilla's numbers are stable; others' are not. */
export function commentName(id: string, comment: { key?: string; number: number }): string {
  return `${id}#${comment.key ?? comment.number}`;
}

/**
 * The bugs and comments known to be restricted, by name and date alone, so that an old export
 * cannot bring one back. Only a public record dated later lifts a restriction.
 */
export class Restrictions {
  readonly #dates = new Map<string, string>();

  static parse(json: string, file: string): Restrictions {
    const restrictions = new Restrictions();
    for (const [name, date] of Object.entries(parseJson(json, storedSchema, file).restricted)) {
      restrictions.add(name, date);
    }
    return restrictions;
  }

  get size(): number {
    return this.#dates.size;
  }

  has(name: string): boolean {
    return this.#dates.has(name);
  }

  add(name: string, date: string): void {
    if (date > (this.#dates.get(name) ?? '')) this.#dates.set(name, date);
  }

  /** Notes that `name` was public on `date`. */
  liftIfLater(name: string, date: string): void {
    if (date > (this.#dates.get(name) ?? date)) this.#dates.delete(name);
  }

  toString(): string {
    const restricted = Object.fromEntries(
      [...this.#dates].toSorted(([a], [b]) => compareNames(a, b)),
    );
    return `${JSON.stringify({ formatVersion: FORMAT_VERSION, restricted }, null, 2)}\n`;
  }
}
