import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig } from 'astro';
import { listFiles } from '../files/list.ts';
import { moveInto } from '../files/write.ts';
import { MANIFEST, readManifest, writeManifest } from '../site/manifest.ts';

/** A project may tell Astro not to empty its output, where a withheld bug's page would then stay. */
export function removeLastOutput({ outDir, build, vite }: AstroConfig, prefix: string): void {
  if (vite.build?.emptyOutDir !== false) return;
  for (const folder of [outDir, build.client].map((url) => path.join(fileURLToPath(url), prefix))) {
    const ours = new Set(readManifest(folder)?.files);
    for (const name of listFiles(folder).filter((each) => ours.has(each)))
      fs.rmSync(path.join(folder, name));
  }
}

/** People paste these addresses into release notes, so they end in a slash whatever `build.format` is. */
function giveFolders(pages: URL[]): void {
  for (const url of pages.filter(({ pathname }) => !pathname.endsWith('/index.html'))) {
    const file = fileURLToPath(url);
    const folder = file.replace(/\.html$/, '');
    fs.mkdirSync(folder, { recursive: true });
    fs.renameSync(file, path.join(folder, 'index.html'));
  }
}

/** Adds the other files to the pages that Astro wrote in `folder`. */
export function completeOutput(
  folder: string,
  { base, pages, files }: { base: string; pages: URL[]; files: string },
): void {
  giveFolders(pages);
  moveInto(files, folder);
  writeManifest(path.join(folder, MANIFEST), base, listFiles(folder));
}
