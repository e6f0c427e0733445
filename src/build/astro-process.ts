// The process in which Astro builds a site folder's pages. `AstroRun` starts it, and talks to it.
import { on } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import type { AstroIntegration } from 'astro';
import type { Plugin } from 'vite';
import '../run/tune-engine.ts';
import { type SiteFolder, siteUrlOf } from '../settings/site-folder.ts';
import { scratchProject } from './scratch-project.ts';

/** The first message, which is all that Astro needs to compile the routes. */
export interface Setup {
  site: SiteFolder;
  root: string;
  snapshotFile: string;
}

/** The second, which also says that the snapshot is written. */
export interface SitemapPages {
  /** Astro does not know of the pages that are kept from the last site. */
  kept: Set<string>;
  unlisted: Set<string>;
}

process.on('disconnect', () => process.exit());
const messages = on(process, 'message');
const nextMessage = async <Message>(): Promise<Message> => (await messages.next()).value?.[0];

const { site, root, snapshotFile } = await nextMessage<Setup>();
let pages: SitemapPages;

/** Runs after the routes are compiled, and before Astro makes pages with them. */
const waitForSnapshot: Plugin = {
  name: 'bugbook:wait',
  buildApp: { order: 'post', handler: async () => void (pages = await nextMessage()) },
};

async function createSitemap(): Promise<AstroIntegration> {
  const { default: sitemap } = await import('@astrojs/sitemap');
  return sitemap({
    get customPages() {
      return [...pages.kept].map((page) => siteUrlOf(site) + page);
    },
    filter: (url) => !pages.unlisted.has(decodeURI(new URL(url).pathname).slice(site.base.length)),
  });
}

async function buildPages(): Promise<void> {
  const project = scratchProject(root);
  // Astro writes into the current folder too.
  process.chdir(project.root);
  // The other files are still being written, and are added afterwards.
  const rendering = { snapshotFile, files: path.join(root, 'none'), finish: async () => {} };
  fs.mkdirSync(rendering.files);
  const [{ build }, { mount }] = await Promise.all([import('astro'), import('../astro/mount.ts')]);
  await build({
    ...project,
    integrations: [
      site.origin && (await createSitemap()),
      mount({ open: () => site, render: async () => rendering }),
    ].filter((each) => typeof each === 'object'),
    vite: {
      ...project.vite,
      plugins: [waitForSnapshot],
      // The bundle runs in the scratch root, where it would find no packages.
      environments: { prerender: { resolve: { noExternal: true } } },
    },
  });
}

// An error loses its fields on the way between processes, and they tell of a full disk.
const failure = await buildPages().catch(({ message, stack, errno, path: file }) => ({
  message,
  stack,
  errno,
  path: file,
}));
process.send?.({ failure });
