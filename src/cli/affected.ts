import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { type BugVerdict, InputError, type Site } from '../index.ts';
import { cleanLine } from '../markup/clean.ts';
import { commandFor } from '../settings/site-folder.ts';
import { GIT } from '../store/page-store.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

interface Flags {
  product?: string;
}

/** The bug is fixed in no known release, and no clone has been read. */
async function lacksClone(run: Run, site: Site, id: string): Promise<boolean> {
  const bug = await site.bug(id);
  const hasReadGit = fs.existsSync(path.join(run.site.pages, GIT));
  return bug?.state === 'fixed' && !bug.fixedIn?.length && !hasReadGit;
}

export async function affected(
  run: Run,
  id: string,
  version: string,
  flags: Flags,
): Promise<BugVerdict> {
  const site = await run.open();
  const verdict = await site.affected(id, version, flags);
  const { answer, evidence, sources } = verdict;
  const lines = evidence.flatMap((sentence, index) => {
    const source = sources[index];
    // Without the site's address, a link into it would lead nowhere from a terminal.
    const isShown =
      source &&
      URL.canParse(source) &&
      sources.indexOf(source) === index &&
      index < evidence.length - 1;
    return isShown ? [cleanLine(sentence), `  ${source}`] : cleanLine(sentence);
  });
  run.print(`${[answer, ...lines].join('\n')}\n`);
  if (answer === 'unknown' && (await lacksClone(run, site, id)))
    say(
      `A clone may show which releases have the fix: ${commandFor(run.site, 'import --repo FOLDER')}`,
    );
  return verdict;
}

/** Answers each `ID VERSION` line of standard input with one line of JSON, as soon as it is read. */
export async function affectedEach(run: Run, flags: Flags): Promise<{ verdicts: object[] }> {
  const site = await run.open();
  const verdicts: object[] = [];
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    const [, id, version = ''] = /^(\S+)\s*(.*)$/.exec(line.trim()) ?? [];
    if (!id) continue;
    const verdict = await site.affected(id, version, flags).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems)
        run.report({
          ...problem,
          severity: 'warning',
          file: 'standard input',
          place: `line ${number}`,
        });
      return { id, version, answer: 'unknown', evidence: [error.message], error: error.message };
    });
    if (run.printsResult) verdicts.push(verdict);
    run.print(`${JSON.stringify(verdict)}\n`);
  }
  return { verdicts };
}
