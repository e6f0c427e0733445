import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import type { Product } from '../catalog/products.ts';
import type { Settings } from '../config/settings.ts';
import type { RenderedBody } from '../writers/body.ts';
import type { Guide } from '../writers/guide.ts';

/** All that the Astro pages know. The pipeline makes it, so they read no file and parse nothing. */
export interface Site {
  settings: Settings;
  base: string;
  origin?: string;
  catalog: Catalog;
  /** Settles when the catalog has its similar bugs, which are found while Astro starts. */
  whenComplete: Promise<void>;
  guides: Guide[];
  theme: { logo: string; stylesheet?: string };
  products: Map<string, Product>;
  bodyOf: (entry: Entry) => RenderedBody;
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
