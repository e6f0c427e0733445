import fs from 'node:fs';
import path from 'node:path';
import { InputError, type Report } from '../problems/diagnostic.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { cachedTextFolder } from '../run/cache.ts';
import { discard } from '../run/swap.ts';
import { withLock } from '../run/lock.ts';
import { commitRun, withWorkspace, type Workspace } from '../run/workspace.ts';
import type { Rendering } from '../site/render.ts';
import { rethrowForAstro } from './messages.ts';

async function startRendering(workspace: Workspace, command: string): Promise<Rendering> {
  const { site, store, threads } = workspace;
  const { renderSite } = await import('../site/render.ts');
  const parent = path.join(cachedTextFolder(site), `astro-${command}`);
  if (fs.existsSync(parent)) discard(site, parent);
  const folder = path.join(parent, crypto.randomUUID());
  const { snapshotFile, files, finish } = await renderSite(workspace, { folder, isLasting: true });
  commitRun(workspace, []);

  async function finishUnlessDropped(): Promise<void> {
    if (!fs.existsSync(snapshotFile))
      throw new InputError({ message: 'The pages changed while the site was being made.' });
    threads.prepare(store.ids().length);
    await finish().finally(() => threads.close());
  }
  let finishing: Promise<void> | undefined;
  return {
    snapshotFile,
    files,
    finish: () => (finishing ??= withLock(site, finishUnlessDropped).catch(rethrowForAstro)),
  };
}

/**
 * Renders a site folder as a run of its own, and `finish` is another. The result is kept with the
 * cached text, and so is deleted if a bug is withheld afterwards.
 */
export function renderAlone(site: SiteFolder, command: string, report: Report): Promise<Rendering> {
  return withLock(site, () =>
    withWorkspace({ site, report, isLocked: true }, (workspace) =>
      startRendering(workspace, command),
    ),
  ).catch(rethrowForAstro);
}
