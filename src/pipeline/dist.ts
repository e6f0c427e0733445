import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../model/diagnostic.ts';
import { FORMAT_VERSION } from '../model/page.ts';
import { displayPath, isHidden } from './files.ts';
import type { SiteFolder } from './site-folder.ts';

/** Marks a folder as one that bugbook made, and so may replace. */
const MARKER = 'bugbook.json';

interface Marker {
  formatVersion: number;
  base: string;
  /** The folder's own entries, by which someone else's are noticed. */
  entries: string[];
}

function readMarker(site: SiteFolder): Marker | undefined {
  const file = path.join(site.dist, MARKER);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
}

export function builtBase(site: SiteFolder): string {
  const marker = readMarker(site);
  if (marker) return marker.base;
  throw new InputError({
    file: displayPath(site.dist),
    message: 'holds no built site',
    hint: 'Run `bugbook build` first.',
  });
}

export function assertDistIsOurs(site: SiteFolder): void {
  const ours = new Set([MARKER, ...(readMarker(site)?.entries ?? [])]);
  const names = fs.existsSync(site.dist) ? fs.readdirSync(site.dist) : [];
  const foreign = names.find((name) => !ours.has(name) && !isHidden(name));
  if (!foreign) return;
  throw new InputError({
    file: displayPath(path.join(site.dist, foreign)),
    message: 'was not made by bugbook, and building would delete it',
    hint: 'Move it away. Files to publish as they are belong in the site folder’s public/.',
  });
}

/** Replaces the site with the one in `built`. */
export function publish(site: SiteFolder, built: string): void {
  const marker: Marker = {
    formatVersion: FORMAT_VERSION,
    base: site.base,
    entries: fs.readdirSync(built),
  };
  fs.writeFileSync(path.join(built, MARKER), `${JSON.stringify(marker)}\n`);
  const previous = path.join(site.work, 'previous');
  if (fs.existsSync(site.dist)) fs.renameSync(site.dist, previous);
  fs.renameSync(built, site.dist);
  fs.rmSync(previous, { recursive: true, force: true });
}
