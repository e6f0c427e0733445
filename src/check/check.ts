import fs from 'node:fs';
import path from 'node:path';
import { checkNotesLinks } from '../notes/check-links.ts';
import { readDraft } from '../notes/read-draft.ts';
import { checkDraft } from './draft.ts';
import { checkSiteLinks } from './site-links.ts';
import { checkWellFormed, isDataFile } from './well-formed.ts';
import { InputError } from '../problems/diagnostic.ts';
import { homeOf, notesSyntaxOf } from '../notes/read/read.ts';
import { audit } from './audit.ts';
import { builtBase } from '../site/manifest.ts';
import { scanBugTask } from './audit-tasks.ts';
import { listFiles } from '../files/list.ts';
import { displayPath } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import { inputFiles } from '../import/inputs.ts';
import { loadCatalog } from '../catalog/load.ts';
import type { Workspace } from '../run/workspace.ts';

export interface CheckSummary {
  notes: number;
  siteFiles: number;
}

/** Release notes are small; a file this large is an export, and not worth reading here. */
const MAX_NOTES_BYTES = 20_000_000;

/** Checks the release notes and the built site. It contacts no other host. */
export async function check(workspace: Workspace, inputs: string[]): Promise<CheckSummary> {
  const { site, report } = workspace;
  const isBuilt = fs.existsSync(site.dist);
  if (isBuilt) workspace.threads.prepare(workspace.store.ids().length, scanBugTask);
  const catalog = await loadCatalog(workspace);
  const { directory, isRestricted, isUnpublished } = catalog;
  const base = isBuilt ? builtBase(site) : undefined;
  const pages = `${base ?? site.base}bugs/`;
  const known = {
    directory,
    isRestricted,
    isUnpublished,
    pagePrefixes: [pages, (site.origin ?? '') + pages],
  };

  const summary = { notes: 0, siteFiles: 0 };
  const unread: string[] = [];
  for (const { path: file, folder, source, isNamed } of inputFiles(site, inputs, {
    mayBeAbsent: inputs.length === 0,
  })) {
    const text =
      /\.(xml|jsonl?|csv)$/i.test(file) || fs.statSync(file).size > MAX_NOTES_BYTES
        ? ''
        : readText(file);
    const isDraft = isNamed && inputs.length > 0;
    const syntax =
      text && (notesSyntaxOf(text, file) ?? (isDraft && /\.txt$/i.test(file) && 'text'));
    if (!syntax && isDraft) unread.push(displayPath(file));
    if (!syntax) continue;
    summary.notes++;
    for (const finding of checkNotesLinks(
      { text, syntax, home: homeOf(text, source), prefix: source.prefix },
      known,
    )) {
      report({ file: displayPath(file), ...finding });
    }
    // The configured notes are where the site's facts come from, so only a named file is a draft.
    if (inputs.length === 0) continue;
    const context = { file: displayPath(file), path: file, folder, source, report() {} };
    const draft = await readDraft({ text, syntax, context }, known.pagePrefixes, catalog);
    for (const finding of checkDraft(draft, catalog)) report({ file: context.file, ...finding });
  }
  for (const file of unread)
    report({
      severity: summary.notes > 0 ? 'warning' : 'error',
      file,
      message: 'is not release notes in a syntax that bugbook reads, so it was not checked',
    });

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
  const files = new Set(listFiles(site.dist));
  await audit(workspace, catalog, files);
  for (const name of files) {
    const file = path.join(site.dist, name);
    if (!name.endsWith('.html') && !isDataFile(name)) continue;
    const text = fs.readFileSync(file, 'utf8');
    const findings = isDataFile(name)
      ? checkWellFormed(text, name)
      : checkSiteLinks(text, name, base, files);
    for (const finding of findings) report({ file: displayPath(file), ...finding });
  }
  return { ...summary, siteFiles: files.size };
}
