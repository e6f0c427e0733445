import { Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { basePath, webUrl } from '../schema/values.ts';
import { parseVersion, typedVersion } from '../versions/version.ts';
import { STATES } from '../bug/state.ts';
import type { ListFilters, SearchOptions } from '../index.ts';
import type { NotesFlags } from './notes.ts';
import type { ScanFlags } from './scan.ts';
import { type CommonOptions, type Run, run } from './run.ts';

const WRONG_USAGE = 2;

const checkedBy =
  <Value>(schema: z.ZodType<Value>) =>
  (value: string): Value => {
    const result = schema.safeParse(value);
    if (!result.success) throw new InvalidArgumentError(`It ${result.error.issues[0]?.message}.`);
    return result.data;
  };

function port(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535)
    throw new InvalidArgumentError('It must be a number up to 65535.');
  return Number(value);
}

function count(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(value);
}

const program = new Command('bugbook')
  .description(manifest.description)
  .option('--dir <folder>', 'the site folder', '.')
  .option('--site <url>', 'the address at which the site is published', checkedBy(webUrl))
  .option('--base <path>', 'the path under which the site is published', checkedBy(basePath))
  .option('--strict', 'fail on warnings')
  .option('--json', 'print the result as JSON')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : WRONG_USAGE));

function versionOrExit(typed: string): string {
  const version = typedVersion(typed);
  return parseVersion(version)
    ? version
    : program.error(`error: '${typed}' is not a version such as 3.5.2.`);
}

/** Runs a command with the options that all commands share. */
const start = (action: (context: Run) => Promise<object>): Promise<void> =>
  run(program.opts(), action);

function command(usage: string, description: string, example: string): Command {
  return program
    .command(usage)
    .description(description)
    .addHelpText('after', `\nExample:\n  bugbook ${example}`);
}

interface ImportFlags {
  repo?: string[];
  prune?: boolean;
  public?: boolean;
}

function addImport(importing: Command, { render }: { render: boolean }): void {
  importing
    .option('--prune', 'drop the pages of bugs that the input lacks')
    .option('--public', 'say that nothing in the input is restricted unless it is marked so')
    .option(
      '--repo <folder>',
      'read releases and fixes from a git clone; may be repeated',
      (folder: string, others: string[] = []) => [...others, folder],
    )
    .action((inputs: string[], options: ImportFlags) =>
      start(async (context) =>
        (await import('./build.ts')).build(context, { import: { inputs, ...options }, render }),
      ),
    );
}

// Each command loads its own code, so that a quick one does not wait for a heavy one's libraries.
command('init', 'start a site folder', 'init --dir my-site --github-pages')
  .option('--github-pages', 'add a workflow that syncs every night and publishes to GitHub Pages')
  .action((options: { githubPages?: boolean }) =>
    start(async (context) => (await import('./init.ts')).init(context, options)),
  );

addImport(
  command(
    'import [inputs...]',
    'turn exports into MDX pages in content/bugs',
    'import bugs.xml exports/',
  ),
  { render: false },
);

command(
  'render',
  'turn the MDX pages into the site in dist',
  'render --base /known-issues/',
).action(() =>
  start(async (context) => (await import('./build.ts')).build(context, { render: true })),
);

addImport(command('build [inputs...]', 'import, then render', 'build exports/ --dir my-site'), {
  render: true,
});

command(
  'affected <id> [version...]',
  'say whether a version has a bug, and why; with -, answer lines of ID VERSION',
  'affected BZ#1467798 3.6.133',
)
  .option(
    '--product <name>',
    'the product whose version is meant, if the bug is listed for several',
  )
  .action((id: string, words: string[], flags: { product?: string }) => {
    const version = words.join(' ');
    if (id === '-' && !version)
      return start(async (context) => (await import('./affected.ts')).affectedEach(context, flags));
    if (!/\d/.test(version))
      program.error(
        version
          ? `error: '${version}' is not a version such as 3.5.2.`
          : "error: missing required argument 'version'",
      );
    return start(async (context) =>
      (await import('./affected.ts')).affected(context, id, version, flags),
    );
  });

command(
  'list',
  'list bugs, with their verdicts for a version',
  'list --product lanternfish --version 2.1.0 --verdict affected',
)
  .option('--product <name>', 'only the bugs of this product')
  .option('--version <version>', 'add the verdict for this version')
  .addOption(
    new Option('--verdict <answer>', 'only the bugs with this verdict').choices([
      'affected',
      'fixed',
      'unaffected',
      'unknown',
    ]),
  )
  .option('--component <name>', 'only the bugs of this component')
  .addOption(new Option('--state <state>', 'only the bugs in this state').choices(STATES))
  .action((filters: ListFilters) => {
    if (filters.verdict && !filters.version)
      program.error("error: option '--verdict' needs '--version'");
    return start(async (context) => (await import('./list.ts')).list(context, filters));
  });

command(
  'search <query...>',
  'find bugs by words, an id or an error; with -, by standard input',
  'search out of memory --product lanternfish --version 2.1.0',
)
  .option('--product <name>', 'only the bugs of this product')
  .option('--version <version>', 'add the verdict for this version, and hide what it has fixed')
  .option('--fixed', 'keep the bugs that the version has fixed')
  .option('--stream <stream>', 'only the bugs of this stream, such as 2.1')
  .option('--component <name>', 'only the bugs of this component')
  .addOption(new Option('--state <state>', 'only the bugs in this state').choices(STATES))
  .option('--severity <name>', 'only the bugs of this severity')
  .option('--limit <number>', 'how many results to print', count, 10)
  .action((words: string[], options: SearchOptions) =>
    start(async (context) =>
      (await import('./search.ts')).search(context, words.join(' '), options),
    ),
  );

command(
  'scan <paths...>',
  'find known bugs in logs, folders and archives; with -, in standard input',
  'scan sosreport.tar.xz --product lanternfish --version 2.1.0',
)
  .option('--product <name>', 'only the bugs of this product')
  .option('--version <version>', 'add the verdict for this version')
  .option(
    '--from <url>',
    'use the site published at this address, which is sent nothing of the logs',
    checkedBy(webUrl),
  )
  .option('--all', 'also report lines that show no trouble, but stand in a log that a bug quotes')
  .option('--fail-on-match', 'exit with status 3 if a known bug matches exactly')
  .action((paths: string[], flags: ScanFlags) =>
    start(async (context) => (await import('./scan.ts')).scan(context, paths, flags)),
  );

command(
  'mcp',
  'serve search, scan, verdicts and pages to an assistant, over standard input and output',
  'mcp --dir my-site',
).action(() =>
  run({ ...program.opts<CommonOptions>(), json: false }, async (context) =>
    (await import('./mcp.ts')).mcp(context),
  ),
);

command(
  'notes <product> <version>',
  'print release notes that link into the site',
  'notes lanternfish 2.1.2 --from 2.1.0 --format adoc',
)
  .option('--from <version>', 'cover everything after this version', versionOrExit)
  .addOption(
    new Option('--format <format>', 'the syntax')
      .choices(['md', 'adoc', 'html', 'json'])
      .default('md'),
  )
  .option('--titles', "use a bug's title where it has no note")
  .option('--known-issues', 'print the known issues alone')
  .option('--heading-level <level>', "the title's level, from 1 to 4", Number)
  .action((product: string, typed: string, options: NotesFlags) => {
    const version = versionOrExit(typed);
    return start(async (context) =>
      (await import('./notes.ts')).notes(context, product, version, options),
    );
  });

command('unanswered', "list the pages most worth an editor's time", 'unanswered --limit 5')
  .option('--product <name>', 'only the bugs of this product')
  .option('--limit <number>', 'how many to list', count, 20)
  .action((options: { product?: string; limit: number }) =>
    start(async (context) => (await import('./curate.ts')).unanswered(context, options)),
  );

command('article <id>', 'start an article that corrects a bug', 'article LF-201').action(
  (id: string) => start(async (context) => (await import('./curate.ts')).article(context, id)),
);

command(
  'check [notes...]',
  'check the links and facts in release notes, and the built site',
  'check --strict',
).action((inputs: string[]) =>
  start(async (context) => (await import('./check.ts')).check(context, inputs)),
);

command(
  'sync [url]',
  'fetch from the configured trackers, or from one address, into content/sources',
  'sync https://github.com/owner/repo',
)
  .option('--full', 'fetch every bug again, changed or not')
  .action((address: string | undefined, { full }: { full?: boolean }) =>
    start(async (context) => (await import('./sync.ts')).sync(context, { address, isFull: full })),
  );

command('serve', 'serve dist on this machine', 'serve --port 8080')
  .option('--port <number>', 'the port, or 0 for any free one', port, 4321)
  .option('--watch', 'serve the site folder as it changes instead, and reload open pages')
  .action((options: { port: number; watch?: boolean }) =>
    start(async (context) => (await import('./serve.ts')).serve(context, options)),
  );

// A reader such as `head` may stop listening before the answer ends.
process.stdout.on('error', () => process.exit());

// As an option of the program, --version would be taken from the commands that have their own.
if (program.commands.every((each) => !process.argv.includes(each.name())))
  program.version(manifest.version);

await program.parseAsync();
