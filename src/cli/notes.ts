import { findProduct, findRelease } from '../catalog/look-up.ts';
import { releaseNotesOf } from '../catalog/release-notes.ts';
import { InputError } from '../model/diagnostic.ts';
import { loadCatalog } from '../pipeline/load-catalog.ts';
import { siteUrlOf } from '../pipeline/site-folder.ts';
import { withWorkspace } from '../pipeline/workspace.ts';
import { productNamed } from '../model/product.ts';
import { notesData, type NotesFormat, writeReleaseNotes } from '../writers/release-notes.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

export interface NotesOptions {
  from?: string;
  format: NotesFormat;
  titles?: boolean;
}

export async function notes(
  run: Run,
  productName: string,
  version: string,
  options: NotesOptions,
): Promise<object> {
  const { site, report, print, printsResult, assertPassing } = run;
  const { catalog, restrictions } = await withWorkspace({ site, report }, async (workspace) => ({
    catalog: await loadCatalog(workspace),
    restrictions: workspace.store.restrictions,
  }));
  const product = findProduct(catalog, productName, site.settings.products);
  const release = findRelease(product, version);
  if (options.from && product.timeline.compare(options.from, version) >= 0) {
    throw new InputError({ message: `--from ${options.from} does not come before ${version}.` });
  }

  const { name, aliases } = productNamed(product.name, site.settings.products);
  const result = releaseNotesOf({
    product,
    release,
    from: options.from,
    usesTitles: options.titles,
    isRestricted: catalog.isRestricted,
    withheldFixesIn: (versions) => restrictions.fixedIn([name, ...aliases], versions),
  });
  const target = { directory: catalog.directory, siteUrl: siteUrlOf(site) };
  assertPassing();
  if (!printsResult) print(writeReleaseNotes(result, options.format, target));

  for (const { entry } of result.documented) say(`documented  ${entry.bug.id}`);
  for (const { id, reason } of result.skipped) say(`skipped     ${id}: ${reason}`);
  say(`${result.documented.length} documented, ${result.skipped.length} skipped.`);
  if (result.skipped.some(({ reason }) => reason === 'no text'))
    say('With --titles, a title stands in for a missing note.');
  if (!site.origin) say('The links name no host. Give the address of the site with --site.');
  return printsResult ? notesData(result, target) : {};
}
