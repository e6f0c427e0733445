// The change of one bug, in a copy of the exports, whatever their format.
import fs from 'node:fs';
import path from 'node:path';
import { filesAt } from '../../src/files/list.ts';
import { openSite } from '../../src/index.ts';

/** A bug of the benchmark's own. Moving it from oldest to newest shifts every page of its lists. */
function writeOwnBug(folder: string, year: number): void {
  const row = `BENCH-1,Changed in ${year},${year}-01-01,`;
  fs.writeFileSync(path.join(folder, 'own.csv'), `Key,Summary,Updated,Security Level\n${row}\n`);
}

export function copyExports(inputs: string[], folder: string): void {
  for (const [index, input] of inputs.entries())
    fs.cpSync(input, path.join(folder, String(index), path.basename(input)), { recursive: true });
  for (const file of filesAt(folder)) fs.chmodSync(file, 0o644);
  writeOwnBug(folder, 1990);
}

/** Retitles the oldest bug whose title stands once in the exports, and gives its id. */
export async function changeOldBug(site: string, folder: string): Promise<string> {
  writeOwnBug(folder, 2100);
  const exports = filesAt(folder).map((file) => ({ file, text: fs.readFileSync(file, 'latin1') }));
  for (const { id, title } of (await (await openSite(site)).bugs()).toReversed()) {
    const [holder, other] = exports.filter(({ text }) => text.includes(title));
    if (!holder || other || holder.text.split(title).length > 2) continue;
    fs.writeFileSync(holder.file, holder.text.replace(title, '$& once more'), 'latin1');
    return id;
  }
  throw new Error('No title could be changed in these exports. Unpack them first.');
}
