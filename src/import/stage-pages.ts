import fs from 'node:fs';
import path from 'node:path';
import { assertWritable, bringWithinReach, type Commit } from '../run/swap.ts';
import type { Workspace } from '../run/workspace.ts';
import { displayPath } from '../files/paths.ts';
import { makeIgnoredFolder } from '../files/write.ts';

function keepEdited({ site, store, report }: Workspace, name: string): void {
  const id = path.parse(name).name;
  const moment = new Date().toISOString().replaceAll(/[:.]/g, '-');
  const copy = path.join(site.editedPages, `${id}.${moment}.mdx`);
  makeIgnoredFolder(site.editedPages);
  fs.copyFileSync(path.join(site.pages, name), copy);
  report({
    severity: 'notice',
    file: store.fileOf(id),
    message: `was edited by hand; the edited copy is now ${displayPath(copy)}`,
    hint: `The edit belongs in an article, which survives imports: a file in content/articles with \`corrects: ${id}\`.`,
  });
}

/**
 * Writes the changed pages to the work folder. The commit renames them, so none is left half
 * written.
 */
export function stagePages(workspace: Workspace): Commit {
  const { site, store, cache } = workspace;
  const written = path.join(site.work, 'pages');
  const changed = store.writeChanges(written);
  const isFirst = !fs.existsSync(site.pages);
  if (changed.length === 0 && !isFirst) return () => {};

  const target = isFirst ? path.dirname(site.pages) : site.pages;
  fs.mkdirSync(target, { recursive: true });
  assertWritable([target]);
  const staged = bringWithinReach(written, target);

  return () => {
    cache.dropText(new Set(store.ids().flatMap((id) => store.digestOf(id) ?? [])));
    if (isFirst) return fs.renameSync(staged, site.pages);
    for (const { name } of changed.filter(({ wasEdited }) => wasEdited))
      keepEdited(workspace, name);
    for (const { name, isRemoved } of changed) {
      if (isRemoved) fs.rmSync(path.join(site.pages, name), { force: true });
      else fs.renameSync(path.join(staged, name), path.join(site.pages, name));
    }
  };
}
