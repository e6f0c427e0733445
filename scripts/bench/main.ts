// Usage: npm run bench -- INPUT... [--alone]
// Times bugbook's whole job beside Starlight and Hugo, which get the same bugs as ready-made pages.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { digestOf } from '../../src/pipeline/digest.ts';
import { listFiles } from '../../src/pipeline/dist.ts';
import { packageRoot } from '../../src/pipeline/files.ts';
import { type Measure, measure } from './measure.ts';
import { measureHugo, measureStarlight, readyPages } from './peers.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { alone: { type: 'boolean' } },
});
if (positionals.length === 0) {
  console.error('Usage: npm run bench -- INPUT... [--alone]');
  process.exit(2);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'bugbook-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

/** One more bug, which the benchmark can change whatever the format of the input. */
function writeOwnBug(day: number): string {
  const file = path.join(scratch, 'own.csv');
  fs.writeFileSync(file, `Key,Summary,Updated\nBENCH-1,Changed on day ${day},2000-01-0${day}\n`);
  return file;
}

const bugbook = (site: string, ...args: string[]): Measure =>
  measure(
    process.cwd(),
    process.execPath,
    path.join(packageRoot, 'src/cli/main.ts'),
    ...args,
    '--dir',
    path.join(scratch, site),
  );
const build = (site: string, day: number): Measure =>
  bugbook(site, 'build', ...positionals, writeOwnBug(day));

const rows: [string, Measure | undefined][] = [
  ['bugbook, cold', build('warm', 1)],
  ['bugbook, one bug changed', build('warm', 2)],
  ['bugbook, nothing changed', build('warm', 2)],
  ['bugbook import', bugbook('cold', 'import', ...positionals, writeOwnBug(2))],
  ['bugbook render', bugbook('cold', 'render')],
];

const pages = values.alone ? [] : readyPages(path.join(scratch, 'warm/content/bugs'));
const starlight = values.alone ? undefined : measureStarlight(pages);
rows.push(
  ['Starlight with Pagefind', starlight],
  ['Hugo with Pagefind', values.alone ? undefined : measureHugo(pages, path.join(scratch, 'hugo'))],
);

console.log(
  `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, Node ${process.versions.node}`,
);
console.table(
  Object.fromEntries(
    rows.flatMap(([name, result]) =>
      result
        ? [
            [
              name,
              {
                seconds: Number(result.seconds.toFixed(1)),
                'largest process, MB': Math.round(result.megabytes ?? Number.NaN),
                'times faster than Starlight': Number(
                  ((starlight?.seconds ?? Number.NaN) / result.seconds).toFixed(1),
                ),
              },
            ],
          ]
        : [],
    ),
  ),
);

function filesOf(site: string): Map<string, Buffer> {
  const dist = path.join(scratch, site, 'dist');
  return new Map(listFiles(dist).map((name) => [name, fs.readFileSync(path.join(dist, name))]));
}

const [warm, cold] = [filesOf('warm'), filesOf('cold')];
const differing = [...new Set([...warm.keys(), ...cold.keys()])].filter(
  (name) => digestOf(warm.get(name) ?? '') !== digestOf(cold.get(name) ?? ''),
);
const bugPages = [...warm]
  .flatMap(([name, bytes]) =>
    /^bugs\/[^/]+\/index\.html$/.test(name) ? gzipSync(bytes).length : [],
  )
  .toSorted((a, b) => a - b);
const largest = [...warm.values()].reduce((most, { length }) => Math.max(most, length), 0);
console.log(
  `Files that differ between the rebuilt site and a cold one: ${differing.length} ${differing.slice(0, 3).join(' ')}`,
);
console.log(
  `Files per bug: ${(warm.size / bugPages.length).toFixed(2)}; largest file: ${(largest / 1e6).toFixed(1)} MB`,
);
console.log(
  `Median bug page: ${((bugPages[bugPages.length >> 1] ?? 0) / 1000).toFixed(1)} kB gzipped`,
);
