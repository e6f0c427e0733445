import { z } from 'zod';
import { storedUrl } from '../bug/schema.ts';
import { FORMAT_VERSION, storedFormatVersion } from '../schema/format-version.ts';
import { parseJson } from '../schema/parse.ts';
import type { TaggedLine } from '../versions/tagged.ts';

/** What was read from one repository. */
export interface StoredHistory {
  /** The hash of its first commit. */
  root: string;
  /** A digest of its `path` in the settings. Absent if it was only given with `--repo`. */
  setting?: string;
  lines: TaggedLine[];
}

const release = z.strictObject({
  version: z.string(),
  date: z.iso.date(),
  branchedOn: z.iso.date().optional(),
  tag: z.string(),
  url: storedUrl.optional(),
  isPrerelease: z.boolean().optional(),
});

const ranges = z.array(z.strictObject({ from: z.string(), until: z.string().optional() }));

const fix = z.strictObject({
  changes: z.array(storedUrl),
  landedOn: z.iso.date().optional(),
  ranges,
  reverted: ranges.optional(),
  isOnlyMentioned: z.boolean().optional(),
});

const line = z.strictObject({
  product: z.string(),
  prefix: z.string(),
  releases: z.array(release),
  fixes: z.record(z.string(), fix),
});

const schema = z.strictObject({
  formatVersion: storedFormatVersion,
  repositories: z.array(
    z.strictObject({ root: z.string(), setting: z.string().optional(), lines: z.array(line) }),
  ),
});

export function readHistories(json: string, file: string): StoredHistory[] {
  return parseJson(json, schema, file).repositories;
}

export function writeHistories(repositories: StoredHistory[]): string {
  return `${JSON.stringify({ formatVersion: FORMAT_VERSION, repositories }, null, 2)}\n`;
}

export function keepFixes(
  histories: StoredHistory[],
  isKept: (id: string) => boolean,
): StoredHistory[] {
  return histories.map((history) => ({
    ...history,
    lines: history.lines.map((each) => ({
      ...each,
      fixes: Object.fromEntries(Object.entries(each.fixes).filter(([id]) => isKept(id))),
    })),
  }));
}
