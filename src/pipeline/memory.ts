import fs from 'node:fs';
import path from 'node:path';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Tally } from '../privacy/tally.ts';
import { conditionsOf } from './conditions.ts';
import type { OutputDigests } from './outputs.ts';
import type { Changes } from './page-store.ts';
import type { SiteFolder } from './site-folder.ts';

export interface ImportSummary extends Changes, Tally {
  files: number;
  pages: number;
}

export interface RenderSummary {
  bugs: number;
  products: number;
}

/** Per bug: a digest of its records and of the page that they gave, and what was found on the way. */
export type ImportedBugs = Record<
  string,
  [digest: string, tally: Tally, diagnostics: Diagnostic[]]
>;

export interface Remembered<Summary = unknown> {
  /** Of all that the step read. */
  digest: string;
  summary: Summary;
  diagnostics: Diagnostic[];
}

/**
 * What the last run worked from, so that the next can skip what has not changed. It holds digests,
 * counts and messages and no bug's text, so it can never bring back what was withheld.
 */
export interface Memory {
  imported?: Remembered<ImportSummary> & { bugs: ImportedBugs };
  rendered?: Remembered<RenderSummary> & { outputs: OutputDigests; distStamp: string };
}

const fileOf = (site: SiteFolder): string => path.join(site.private, 'last-run.json');

export function recall(site: SiteFolder): Memory & { conditions: string } {
  // Its messages name files as seen from the current folder.
  const conditions = `${conditionsOf(site)} ${process.cwd()}`;
  try {
    const memory = JSON.parse(fs.readFileSync(fileOf(site), 'utf8'));
    return memory.conditions === conditions ? memory : { conditions };
  } catch {
    return { conditions };
  }
}

/** Gives the steps that forget the last run before anything changes, and record this one after. */
export function stageMemory(
  site: SiteFolder,
  memory: Memory & { conditions: string },
): [forget: () => void, record: () => void] {
  const staged = path.join(site.work, 'last-run.json');
  fs.writeFileSync(staged, JSON.stringify(memory));
  return [
    () => fs.rmSync(fileOf(site), { force: true }),
    () => fs.renameSync(staged, fileOf(site)),
  ];
}
