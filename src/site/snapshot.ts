import fs from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { BugView } from '../catalog/bug-view.ts';
import type { CatalogSources } from '../catalog/catalog.ts';
import type { Settings } from '../settings/settings.ts';
import type { RenderedBody } from './body.ts';
import type { Guide } from './guide-html.ts';
import type { TextPart } from './text-part.ts';
import type { Theme } from './theme.ts';

/** What the layout around every page is made from, but for the date in its footer. */
export interface Frame {
  settings: Settings;
  base: string;
  origin?: string;
  theme: Theme;
  hasGuides: boolean;
  hasComparisons: boolean;
}

/** A bug's page is made from this and the frame alone, so it can be kept while they stay the same. */
export interface BugPage {
  view: BugView;
  body: RenderedBody;
}

/**
 * All that Astro's routes know. Astro runs them in a bundle of their own, so they get it through a
 * file, and need to parse nothing.
 */
export interface Snapshot {
  frame: Frame;
  asOf?: string;
  /** Those that hold every bug's body, and those with the views of the bugs to be rendered. */
  parts: TextPart[];
  views: TextPart[];
  /** The paths of the pages that are not to be rendered. */
  keptPages: Set<string>;
  /** The notes on releases' pages as HTML, by `noteKey`. */
  notes: Map<string, string>;
  guides: Guide[];
}

export const noteKey = (id: string, markdown: string): string => `${id} ${markdown}`;

/** The catalog's sources are a file of their own, since a bug's page has no use for them. */
export function writeSnapshot(file: string, snapshot: Snapshot, sources: CatalogSources): void {
  fs.writeFileSync(file, serialize(snapshot));
  // The pages are most of it, and JSON is quicker for so many small objects.
  const pages = sources.pages.map((page) => JSON.stringify(page));
  fs.writeFileSync(`${file}-sources`, serialize({ ...sources, pages }));
}

export const readSnapshot = (file: string): Snapshot => deserialize(fs.readFileSync(file));

export function readSources(snapshotFile: string): CatalogSources {
  const sources = deserialize(fs.readFileSync(`${snapshotFile}-sources`));
  return { ...sources, pages: sources.pages.map((page: string) => JSON.parse(page)) };
}
