import fs from 'node:fs';
import path from 'node:path';
import type { AstroConfig } from 'astro';
import sirv from 'sirv';
import type { ViteDevServer } from 'vite';
import { isHidden } from '../files/list.ts';
import { isInside } from '../files/paths.ts';
import { cachedTextFolder } from '../run/cache.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import type { Rendering } from '../site/render.ts';
import { SNAPSHOT_MODULE, VIRTUAL } from './virtual-modules.ts';

/** An editor saves a file in several steps, and an import changes many files. */
const SETTLE_MILLISECONDS = 50;

/** Every change rewrites thousands of these files, and a watcher would look at each. */
export function isGeneratedIn(site: SiteFolder): (file: string) => boolean {
  const folders = [site.dist, site.work, cachedTextFolder(site)].map((each) => each + path.sep);
  return (file) => folders.some((folder) => path.normalize(file + path.sep).startsWith(folder));
}

/** Calls back once the files at or below some paths have stopped changing. They need not exist yet. */
export function watchPaths(
  { watcher }: ViteDevServer,
  watched: string[],
  onChange: () => void,
): void {
  let timer: NodeJS.Timeout | undefined;
  // A watch on a file, or on a path that is not there yet, misses changes that its folder's sees.
  watcher.add(
    watched.map((each) =>
      fs.statSync(each, { throwIfNoEntry: false })?.isDirectory() ? each : path.dirname(each),
    ),
  );
  watcher.on('all', (_event, file) => {
    if (isHidden(path.basename(file)) || !watched.some((each) => isInside(each, file))) return;
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MILLISECONDS);
  });
}

interface DevSite {
  site: SiteFolder;
  config: AstroConfig;
  prefix: string;
  /** As of the last change. */
  rendering: () => Promise<Rendering>;
  onChange: () => void;
}

/** Only the data files wait for `finish`, so that a changed page is shown before they are made. */
async function folderWith(name: string, rendering: DevSite['rendering']): Promise<string> {
  const { files, finish } = await rendering();
  if (/\.(?:jsonl?|xml)$/.test(name)) await finish();
  return files;
}

/** Has Astro's dev server serve the files that are not pages, and reload when the site changes. */
export function serveInDev(
  server: ViteDevServer,
  { site, config, prefix, rendering, onChange }: DevSite,
): void {
  // Astro restarts by itself when the settings in this folder change.
  server.watcher.add(path.dirname(site.pages));
  const { logo = [], css } = site.settings;
  const theme = [logo, css].flat().map((file) => path.resolve(site.root, file));
  watchPaths(
    server,
    [site.pages, site.articles, site.guides, site.public ?? [], theme].flat(),
    () => {
      onChange();
      for (const { moduleGraph, hot } of Object.values(server.environments)) {
        const module = moduleGraph.getModuleById(VIRTUAL + SNAPSHOT_MODULE);
        if (module) moduleGraph.invalidateModule(module);
        hot.send({ type: 'full-reload' });
      }
    },
  );

  // These pages' addresses end in a slash, which such a project would answer with an error.
  if (config.trailingSlash === 'never')
    server.httpServer?.prependListener('request', (request) => {
      if (request.url?.startsWith(site.base)) request.url = request.url.replace(/\/(?=\?|$)/, '');
    });

  // Astro has taken its base off the address by now.
  server.middlewares.use((request, response, next) => {
    const { url = '' } = request;
    const name = url.slice(prefix.length).replace(/\?.*/s, '');
    // Pages, and Vite's own modules, need not wait for the search indexes.
    if (!url.startsWith(prefix) || /^(?:@|src\/|node_modules\/)/.test(name) || !/\.\w+$/.test(name))
      return next();
    const passOn = (): void => {
      request.url = url;
      next();
    };
    folderWith(name, rendering).then(
      (folder) =>
        sirv(folder, { dev: true })(Object.assign(request, { url: `/${name}` }), response, passOn),
      passOn,
    );
  });
}
