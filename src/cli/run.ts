import type { Site } from '../index.ts';
import { InputError, type Report } from '../problems/diagnostic.ts';
import { plural } from '../text/plural.ts';
import { describeSystemError } from '../files/errors.ts';
import { openSiteFolder, type SiteFolder } from '../settings/site-folder.ts';
import { Messages } from './messages.ts';

export interface CommonOptions {
  dir: string;
  site?: string;
  base?: string;
  strict?: boolean;
  json?: boolean;
}

export interface Run {
  site: SiteFolder;
  /** Reads the folder's settings again. */
  openFolder: () => SiteFolder;
  /** Opens the site as the public library does. */
  open: () => Promise<Site>;
  report: Report;
  /** Throws if the run has failed so far. Call it before changing anything. */
  assertPassing: () => void;
  /** Prints the command's answer, unless `--json` prints its result instead. */
  print: (text: string) => void;
  /** Set by `--json`. Without it, nothing reads the command's result. */
  printsResult: boolean;
}

/** Runs one command, and turns its failures into messages and an exit status. */
export async function run(
  options: CommonOptions,
  command: (run: Run) => Promise<object>,
): Promise<void> {
  const messages = new Messages();
  const assertPassing = (): void => {
    if (messages.count('error') > 0) throw new InputError();
    const warnings = messages.count('warning');
    if (options.strict && warnings > 0) {
      throw new InputError({
        message: `--strict allows no warnings, and this run has ${plural(warnings, 'warning')}.`,
      });
    }
  };
  const printsResult = Boolean(options.json);
  const print = (text: string): void => void (printsResult || process.stdout.write(text));

  let result = {};
  try {
    const [{ report }, address] = [messages, { site: options.site, base: options.base }];
    const openFolder = (): SiteFolder => openSiteFolder(options.dir, address);
    const open = async (): Promise<Site> =>
      new (await import('../library.ts')).Site(openFolder(), report);
    result = await command({
      site: openFolder(),
      openFolder,
      open,
      report,
      assertPassing,
      print,
      printsResult,
    });
    assertPassing();
  } catch (error) {
    for (const problem of explain(error).problems)
      messages.report({ ...problem, severity: 'error' });
    process.exitCode = 1;
  }
  messages.finish();
  if (printsResult) {
    process.stdout.write(
      `${JSON.stringify({ ...result, diagnostics: messages.diagnostics }, null, 2)}\n`,
    );
  }
}

function explain(error: unknown): InputError {
  if (error instanceof InputError) return error;
  if (process.env.BUGBOOK_DEBUG) throw error;
  const hint = 'This is a fault in bugbook. Set BUGBOOK_DEBUG=1 to see where it happened.';
  return describeSystemError(error) ?? new InputError({ message: String(error), hint });
}
