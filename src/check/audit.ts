import path from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { memoised } from '../text/memo.ts';
import type { Leak } from './leaks.ts';
import { distinct } from '../text/distinct.ts';
import { paths } from '../addresses/paths.ts';
import { scanBugTask, scanFileTask } from './audit-tasks.ts';
import { displayPath } from '../files/paths.ts';
import type { Workspace } from '../run/workspace.ts';

/** Files that cannot hold a bug's text: images, and bugbook's own code. */
const NOT_TEXT = /^_astro\/|\.(?:png|jpe?g|gif|webp|avif|ico|woff2?)$/;

const INDEX = /^search\/[^/]+\//;

/** Lower-cases text and drops its punctuation, as a search index does. */
const asIndexed = (text: string): string => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, '');

function versionsIn({ entries, lines }: Catalog): string[] {
  const named = entries.flatMap(({ bug, histories }) => {
    const points = [...histories.values()].flatMap(({ sightings, fixes }) => [
      ...sightings,
      ...fixes,
    ]);
    return [...(bug.targets ?? []), ...points.flatMap(({ version }) => version ?? [])];
  });
  const released = lines.flatMap(({ releases }) => releases.map(({ version }) => version));
  return distinct([...named, ...released]);
}

/** Returns a function that tests whether any of the texts contains a string, and caches the answer. */
function finderIn(getTexts: () => string[]): (wanted: string) => boolean {
  let texts: string[] | undefined;
  return memoised((wanted) => (texts ??= getTexts()).some((text) => text.includes(wanted)));
}

function reportWithheldPages({ site, report }: Workspace, catalog: Catalog, names: string[]): void {
  for (const name of names) {
    const id = /^bugs\/([^/]+)\/index\.html$/.exec(name)?.[1];
    if (!id || !catalog.isRestricted(id) || catalog.directory.byId(id)) continue;
    report({
      severity: 'error',
      file: displayPath(path.join(site.dist, name)),
      message: `${paths.bug(id)} is the page of a withheld bug`,
      hint: 'Run `bugbook render`.',
    });
  }
}

/** Looks for unmasked secrets in the stored pages, and then in every file of the built site. */
export async function audit(
  workspace: Workspace,
  catalog: Catalog,
  files: Set<string>,
): Promise<void> {
  const { site, store, threads, report, progress } = workspace;
  const setting = { masking: site.settings.masking, versions: versionsIn(catalog) };
  const fail = (file: string, leaks: Leak[] = []): void => {
    if (leaks.length === 0) return;
    report({
      severity: 'error',
      file,
      message: `holds text that should be masked: ${distinct(leaks.map(({ rule }) => rule)).join(', ')}`,
      hint: 'Import and render again. If it is meant to be public, list it under `masking.keep`.',
    });
  };

  const jobs = catalog.entries.map(({ bug, record, pageId, article }) => ({
    bug,
    record,
    article,
    page: pageId ? store.stored(pageId) : { text: '', file: `the article for ${bug.id}` },
  }));
  const bugs = await threads.map(
    scanBugTask,
    jobs,
    setting,
    progress('Checking pages', jobs.length),
  );
  for (const [index, { page }] of jobs.entries()) fail(page.file, bugs[index]?.leaks);

  // An index or an excerpt can join harmless words into something that looks like a secret.
  const leaked = new Set(bugs.flatMap(({ leaks }) => leaks.map(({ value }) => value)));
  const isWritten = finderIn(() => bugs.map(({ text }) => text));
  const isIndexed = finderIn(() => bugs.map(({ text }) => asIndexed(text)));
  const isHarmless = (value: string, name: string): boolean =>
    !leaked.has(value) &&
    (INDEX.test(name)
      ? value.split(/\s+/).map(asIndexed).every(isIndexed)
      : isWritten(value.replace(/[.…]$/, '')));

  const names = [...files].filter((name) => !NOT_TEXT.test(name));
  reportWithheldPages(workspace, catalog, names);
  const found = await threads.map(
    scanFileTask,
    names.map((name) => path.join(site.dist, name)),
    setting,
    progress('Checking the site', names.length),
  );
  for (const [index, name] of names.entries())
    fail(
      displayPath(path.join(site.dist, name)),
      found[index]?.filter(({ value }) => !isHarmless(value, name)),
    );
}
