import fs from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { BugView, Neighbours } from '../catalog/bug-view.ts';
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
  sources: CatalogSources;
  /** By id, for the bugs whose pages are to be rendered. */
  neighbours: Map<string, Neighbours>;
  parts: TextPart[];
  /** The paths of the pages that are not to be rendered. */
  keptPages: Set<string>;
  /** The notes on releases' pages as HTML, by `noteKey`. */
  notes: Map<string, string>;
  guides: Guide[];
}

export const noteKey = (id: string, markdown: string): string => `${id} ${markdown}`;

// The pages are most of it, and JSON is quicker for so many small objects.
export function writeSnapshot(file: string, { sources, ...rest }: Snapshot): void {
  const { pages, ...others } = sources;
  fs.writeFileSync(file, serialize([rest, others, pages.map((page) => JSON.stringify(page))]));
}

export function readSnapshot(file: string): Snapshot {
  const [rest, others, pages] = deserialize(fs.readFileSync(file));
  return { ...rest, sources: { ...others, pages: pages.map((page: string) => JSON.parse(page)) } };
}
