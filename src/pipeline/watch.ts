import fs from 'node:fs';
import path from 'node:path';
import { isHidden } from './files.ts';
import type { SiteFolder } from './site-folder.ts';
import { themeFiles } from './theme.ts';

/** An editor saves a file in several steps. */
const SETTLE_MILLISECONDS = 150;

/** Calls `rebuild` after what the site is made from has changed, one call at a time. */
export function watchSite(site: SiteFolder, rebuild: () => Promise<void>): void {
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  const isGenerated = (file: string): boolean =>
    [site.pages, site.editedPages].some((folder) =>
      `${file}${path.sep}`.startsWith(folder + path.sep),
    );

  const sources = site.settings.sources.map((source) => path.resolve(site.root, source.path));
  for (const watched of [
    path.dirname(site.pages),
    site.public,
    ...sources,
    ...themeFiles(site),
  ].filter((each) => fs.existsSync(each))) {
    // An editor replaces a file to save it, which ends a watch on the file itself.
    const isFolder = fs.statSync(watched).isDirectory();
    const folder = isFolder ? watched : path.dirname(watched);
    fs.watch(folder, { recursive: isFolder }, (_event, name) => {
      const file = path.join(folder, name ?? '');
      if ((!isFolder && file !== watched) || isGenerated(file) || isHidden(path.basename(file)))
        return;
      clearTimeout(timer);
      timer = setTimeout(() => (running = running.then(rebuild)), SETTLE_MILLISECONDS);
    }).on('error', () => {});
  }
}
