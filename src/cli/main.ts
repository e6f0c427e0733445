#!/usr/bin/env node
import { Command, InvalidArgumentError } from 'commander';
import type { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { basePath, webUrl } from '../config/settings.ts';
import { type CommonOptions, run } from './run.ts';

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

const program = new Command('bugbook')
  .description(manifest.description)
  .version(manifest.version)
  .option('--dir <folder>', 'the site folder', '.')
  .option('--site <url>', 'the address at which the site is published', checkedBy(webUrl))
  .option('--base <path>', 'the path under which the site is published', checkedBy(basePath))
  .option('--strict', 'fail on warnings')
  .option('--json', 'print the result as JSON')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : WRONG_USAGE));

const common = (): CommonOptions => program.opts();

function command(usage: string, description: string, example: string): Command {
  return program
    .command(usage)
    .description(description)
    .addHelpText('after', `\nExample:\n  bugbook ${example}`);
}

const PRUNE = ['--prune', 'drop the pages of bugs that the input lacks'] as const;

// Each command loads its own code, so that a quick one does not wait for a heavy one's libraries.
command(
  'import [inputs...]',
  'turn exports into MDX pages in content/bugs',
  'import bugs.xml exports/',
)
  .option(...PRUNE)
  .action((inputs: string[], { prune }: { prune?: boolean }) =>
    run(common(), async (context) =>
      (await import('./build.ts')).build(context, { import: { inputs, prune }, render: false }),
    ),
  );

command(
  'render',
  'turn the MDX pages into the site in dist',
  'render --base /known-issues/',
).action(() =>
  run(common(), async (context) => (await import('./build.ts')).build(context, { render: true })),
);

command('build [inputs...]', 'import, then render', 'build exports/ --dir my-site')
  .option(...PRUNE)
  .action((inputs: string[], { prune }: { prune?: boolean }) =>
    run(common(), async (context) =>
      (await import('./build.ts')).build(context, { import: { inputs, prune }, render: true }),
    ),
  );

command('serve', 'serve dist on this machine', 'serve --port 8080')
  .option('--port <number>', 'the port, or 0 for any free one', port, 4321)
  .action((options: { port: number }) =>
    run(common(), async (context) => (await import('./serve.ts')).serve(context, options)),
  );

// A reader such as `head` may stop listening before the answer ends.
process.stdout.on('error', () => process.exit());

await program.parseAsync();
