import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { assertImported, loadCatalog } from '../catalog/load.ts';
import type { Report } from '../problems/diagnostic.ts';
import { withWorkspace } from '../run/workspace.ts';
import { contentsOf } from '../search/build/contents.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { versionFiles } from './api.ts';
import { indexFiles } from './search-tasks.ts';
import { renderTexts } from './texts.ts';

/** The files that the search page would read, without the rest of the site. It needs no lock. */
export async function indexAlone(site: SiteFolder, report: Report): Promise<Map<string, string>> {
  assertImported(site);
  const work = fs.mkdtempSync(path.join(os.tmpdir(), 'bugbook-'));
  try {
    return await withWorkspace({ site: { ...site, work }, report }, async (workspace) => {
      const catalog = await loadCatalog(workspace);
      const texts = await renderTexts(workspace, catalog);
      return new Map([...indexFiles(texts, contentsOf(catalog)), ...versionFiles(catalog)]);
    });
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
}
