import fs from 'node:fs';
import path from 'node:path';
import type { SiteFolder } from '../settings/site-folder.ts';
import { idOf, referenceInUrl } from '../trackers/reference.ts';
import { type Clone, openClone } from './clone.ts';
import { addressOfRemote } from './forge.ts';

export const isClone = (folder: string): boolean => fs.existsSync(path.join(folder, '.git'));

/** The clone that the site folder is in, if it shows releases. Nobody asked for it, so it fails quietly. */
export async function findOwnClone({ root }: SiteFolder): Promise<Clone | undefined> {
  let folder = root;
  while (!isClone(folder)) {
    if (folder === path.dirname(folder)) return undefined;
    folder = path.dirname(folder);
  }
  const clone = await openClone(folder).catch(() => undefined);
  return clone?.tags.some(({ name }) => /\d/.test(name)) ? clone : undefined;
}

/** Whether any of the bugs is an issue of the clone's remote. Another repository's tags prove nothing. */
export function hasIssueAmong({ remote = '' }: Clone, ids: string[]): boolean {
  const address = addressOfRemote(remote);
  const issue =
    address && referenceInUrl(`https://${address.hostname}${address.pathname}/issues/0`);
  if (!issue) return false;
  const start = idOf(issue).slice(0, -1);
  return ids.some((id) => id.startsWith(start) && /^\d+$/.test(id.slice(start.length)));
}
