import path from 'node:path';
import type { Report } from '../problems/diagnostic.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { cachedTextFolder } from '../run/cache.ts';
import { withLock } from '../run/lock.ts';
import { withWorkspace } from '../run/workspace.ts';
import type { Rendering } from '../site/render.ts';
import { rethrowForAstro } from './messages.ts';

/**
 * Renders a site folder as a run of its own, which ends when the search indexes are written. The
 * result is kept with the cached text, and so is deleted if a bug is withheld afterwards.
 */
export function renderAlone(site: SiteFolder, command: string, report: Report): Promise<Rendering> {
  const { promise, resolve, reject } = Promise.withResolvers<Rendering>();
  const run = withLock(site, () =>
    withWorkspace({ site, report, isLocked: true }, async (workspace) => {
      const { renderSite } = await import('../site/render.ts');
      const folder = path.join(cachedTextFolder(site), `astro-${command}`);
      const { snapshotFile, finish } = await renderSite(workspace, { folder });
      resolve({ snapshotFile, finish: () => run });
      const files = await finish();
      workspace.cache.save();
      return files;
    }),
  ).catch(rethrowForAstro);
  run.catch(reject);
  return promise;
}
