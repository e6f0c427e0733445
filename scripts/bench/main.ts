// Times bugbook's whole job beside Starlight and Hugo, which get the same bugs as ready-made pages.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { packageRoot } from '../../src/files/paths.ts';
import { changeOldBug, copyExports } from './change.ts';
import { type Measure, measure, median } from './measure.ts';
import { describeOutput } from './output.ts';
import { measureHugo, measureStarlight, readyPages } from './peers.ts';
import { measureWatch } from './watch.ts';

const STARLIGHT = 'Starlight with Pagefind';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { alone: { type: 'boolean' }, rounds: { type: 'string', default: '3' } },
});
if (positionals.length === 0 || !/^[1-9]\d*$/.test(values.rounds)) {
  console.error('Usage: npm run bench -- INPUT... [--alone] [--rounds 3]');
  process.exit(2);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'bugbook-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

const CLI = path.join(packageRoot, 'src/cli/main.ts');
const bugbook = (site: string, ...args: string[]): Measure =>
  measure(process.cwd(), process.execPath, CLI, ...args, '--dir', site);

async function* runRound(folder: string): AsyncGenerator<[name: string, result: Measure]> {
  const [warm, cold] = [path.join(folder, 'warm'), path.join(folder, 'cold')];
  const exports = path.join(folder, 'exports');
  copyExports(positionals, exports);
  yield ['bugbook, cold', bugbook(warm, 'build', exports)];
  const id = await changeOldBug(warm, exports);
  yield ['bugbook, one bug changed', bugbook(warm, 'build', exports)];
  yield ['bugbook, nothing changed', bugbook(warm, 'build', exports)];
  if (process.env.BUGBOOK_BROWSER)
    yield ['bugbook, an article saved', await measureWatch(CLI, warm, id)];
  yield ['bugbook import', bugbook(cold, 'import', exports)];
  yield ['bugbook render', bugbook(cold, 'render')];
  yield ['bugbook check', bugbook(cold, 'check')];
  if (values.alone) return;

  const pages = readyPages(path.join(warm, 'content/bugs'));
  yield [STARLIGHT, measureStarlight(pages)];
  const hugo = measureHugo(pages, path.join(folder, 'hugo'));
  if (hugo) yield ['Hugo with Pagefind', hugo];
}

// The rounds take turns, so that a slow minute of the machine does not fall on one contender.
const results: [name: string, result: Measure][] = [];
for (let round = 0; round < Number(values.rounds); round++)
  results.push(...(await Array.fromAsync(runRound(path.join(scratch, String(round))))));
const byName = Map.groupBy(results, ([name]) => name);
const secondsOf = (name: string): number[] =>
  byName.get(name)?.map(([, { seconds }]) => seconds) ?? [];
const rounded = (value: number): number => Number(value.toFixed(1));

const rows = [...byName].map(([name, runs]) => {
  const seconds = secondsOf(name);
  const row = {
    'median seconds': rounded(median(seconds)),
    fastest: rounded(Math.min(...seconds)),
    slowest: rounded(Math.max(...seconds)),
    'largest process, MB': Math.round(
      Math.max(...runs.map(([, { megabytes }]) => megabytes ?? Number.NaN)),
    ),
    ...(!values.alone && {
      'times faster than Starlight': rounded(median(secondsOf(STARLIGHT)) / median(seconds)),
    }),
  };
  return [name, row];
});

console.log(
  `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, Node ${process.versions.node}`,
);
console.table(Object.fromEntries(rows));
console.log(
  describeOutput(path.join(scratch, '0/warm/dist'), path.join(scratch, '0/cold/dist')).join('\n'),
);
