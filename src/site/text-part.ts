// The texts of a few bugs, rendered and kept as a folder. Each later step reads only the file it needs.
import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { shareFiles } from '../files/write.ts';
import type { Corpus } from '../search/build/corpus.ts';
import type { RenderedBody } from './body.ts';

/** On average. A change to one bug renders its whole part again. */
export const BUGS_PER_PART = 48;

/** What the rest of the site takes from a bug's text. */
export type TextSummary = Pick<RenderedBody, 'workaround' | 'mentions' | 'bugLinks'>;

/** Each file has a row for each of the part's bugs. */
export interface PartFiles extends Corpus {
  summaries: TextSummary[];
  bodies: RenderedBody[];
  /** As JSON. They depend on other bugs too, so each rendering keeps them in parts of its own. */
  views: string[];
}

export interface TextPart {
  folder: string;
  ids: string[];
}

export function writePart(folder: string, files: Partial<PartFiles>): void {
  // A dev server may have links to the old files.
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, data] of Object.entries(files))
    fs.writeFileSync(path.join(folder, name), serialize(data));
}

export function readPart<Name extends keyof PartFiles>(
  folder: string,
  name: Name,
): PartFiles[Name] {
  return deserialize(fs.readFileSync(path.join(folder, name)));
}

/** Gives the parts a second place, since another run may drop them from the cache. */
export function linkParts(parts: TextPart[], target: string): TextPart[] {
  return parts.map(({ folder, ids }, index) => {
    const linked = path.join(target, String(index));
    shareFiles(folder, linked, fs.readdirSync(folder));
    return { folder: linked, ids };
  });
}

const OPEN_PARTS = 4;

/** Reads bugs' rows of one file by id, with only a few parts in memory at a time. */
export function rowReader<Name extends 'bodies' | 'views'>(
  parts: TextPart[],
  name: Name,
): (id: string) => PartFiles[Name][number] {
  const partOf = new Map(parts.flatMap((part) => part.ids.map((id) => [id, part])));
  const open = new Map<TextPart, PartFiles[Name]>();
  return (id) => {
    const part = partOf.get(id) as TextPart;
    const rows = open.getOrInsertComputed(part, () => readPart(part.folder, name));
    if (open.size > OPEN_PARTS) open.delete(open.keys().next().value as TextPart);
    return rows[part.ids.indexOf(id)] as PartFiles[Name][number];
  };
}
