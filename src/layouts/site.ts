import type { BugView } from '../catalog/bug-view.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import type { Settings } from '../config/settings.ts';
import type { RenderedBody } from '../writers/body.ts';
import type { Guide } from '../writers/guide.ts';

/** What the layout around every page is made from, but for the date in its footer. */
export interface Frame {
  settings: Settings;
  base: string;
  origin?: string;
  theme: { logo: string; stylesheet?: string };
  hasGuides: boolean;
  hasComparisons: boolean;
}

/** A bug's page is made from this and the frame alone, and is rendered again only when they change. */
export interface BugPage {
  view: BugView;
  body: RenderedBody;
  /** Changes whenever the body does, and is far shorter. */
  bodyKey: string;
}

/** All that the Astro pages know. The pipeline makes it, so they read no file and parse nothing. */
export interface Site extends Frame {
  /** The day of the newest data, if any of it is dated. */
  asOf?: string;
  catalog: Catalog;
  /** By id. Similar bugs may still be sought while Astro starts. */
  bugPages: Promise<Map<string, BugPage>>;
  guides: Guide[];
  /** Markdown that bugbook wrote, as HTML. */
  noteHtml: (markdown: string, about: Entry) => string;
}

// Astro bundles its own copy of this module, so the two copies meet on the global object.
const holder = globalThis as { bugbookSite?: Site };

export function provideSite(site: Site | undefined): void {
  holder.bugbookSite = site;
}

export function currentSite(): Site {
  if (!holder.bugbookSite)
    throw new Error('The site is built by `bugbook render`, not by Astro on its own.');
  return holder.bugbookSite;
}

export function href(path: string): string {
  return currentSite().base + path;
}
