import fs from 'node:fs';
import path from 'node:path';
import { checkNotesLinks } from '../check/notes-links.ts';
import { checkSiteLinks } from '../check/site-links.ts';
import { InputError, type Report } from '../model/diagnostic.ts';
import { homeOf, notesSyntaxOf } from '../readers/release-notes/read.ts';
import { builtBase } from './dist.ts';
import { displayPath, filesAt, readText } from './files.ts';
import { inputFiles } from './inputs.ts';
import { loadCatalog } from './load-catalog.ts';
import { PageStore } from './page-store.ts';
import type { SiteFolder } from './site-folder.ts';

export interface CheckSummary {
  notes: number;
  siteFiles: number;
}

/** Release notes are small; a file this large is an export, and not worth reading here. */
const MAX_NOTES_BYTES = 20_000_000;

/** Checks the release notes and the built site. It contacts no other host. */
export async function check(
  site: SiteFolder,
  inputs: string[],
  report: Report,
): Promise<CheckSummary> {
  const store = new PageStore(site);
  const { directory } = await loadCatalog(site, store, report);
  const base = fs.existsSync(site.dist) ? builtBase(site) : undefined;
  const pages = `${base ?? site.base}bugs/`;
  const known = {
    directory,
    isRestricted: (id: string) => store.restrictions.has(id),
    pagePrefixes: [pages, (site.origin ?? '') + pages],
  };

  const summary = { notes: 0, siteFiles: 0 };
  for (const { path: file, source } of inputFiles(site, inputs, {
    mayBeAbsent: inputs.length === 0,
  })) {
    const text =
      /\.(xml|jsonl?|csv)$/i.test(file) || fs.statSync(file).size > MAX_NOTES_BYTES
        ? ''
        : readText(file);
    const syntax = text && notesSyntaxOf(text, file);
    if (!syntax) continue;
    summary.notes++;
    for (const finding of checkNotesLinks(
      { text, syntax, home: homeOf(text, source), prefix: source.prefix },
      known,
    )) {
      report({ file: displayPath(file), ...finding });
    }
  }

  if (base === undefined) {
    const problem = {
      file: displayPath(site.dist),
      message: 'holds no built site to check',
      hint: 'Run `bugbook build` first.',
    };
    if (summary.notes === 0) throw new InputError(problem);
    report({ severity: 'warning', ...problem });
    return summary;
  }
  const files = new Set(
    filesAt(site.dist).map((file) => path.relative(site.dist, file).replaceAll(path.sep, '/')),
  );
  for (const name of files) {
    const file = path.join(site.dist, name);
    const findings = name.endsWith('.html')
      ? checkSiteLinks(fs.readFileSync(file, 'utf8'), name, base, files)
      : [];
    for (const finding of findings) report({ file: displayPath(file), ...finding });
  }
  return { ...summary, siteFiles: files.size };
}
