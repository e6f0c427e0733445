// Scores search on any site folder that has been imported into, with queries made from its own bugs.
// Usage: npm run search-scores -- SITE [QUERIES.jsonl], where each line is { "id", "query" }.
import { openSite } from '../src/index.ts';
import { readText } from '../src/files/read.ts';
import { locateError } from '../src/prose/error-line.ts';
import { hashOf } from '../src/search/hash.ts';
import { SearchSession } from '../src/search/query/session.ts';
import { openSiteFolder } from '../src/settings/site-folder.ts';
import { openLocalIndex } from '../src/site/local-index.ts';

interface Question {
  query: string;
  /** Any of these bugs is right. */
  wanted: string[];
  /** The bug that the query was copied from, which does not count. */
  source?: string;
}

const SAMPLE = 200;

const [folder, queriesFile] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npm run search-scores -- SITE [QUERIES.jsonl]');

const bugs = await (await openSite(folder)).bugs();
const session = new SearchSession(await openLocalIndex(openSiteFolder(folder), () => {}));
const { index } = await session.results({ q: '' });

/** The same choice on every run. */
const sample = (questions: Question[]): Question[] =>
  questions.toSorted((a, b) => hashOf(a.query) - hashOf(b.query)).slice(0, SAMPLE);

/** Error lines that hold numbers, with the bugs that have them, numbers aside. Commonest first. */
async function errorLines(): Promise<Question[]> {
  const byShape = new Map<string, Question>();
  for (const [bug, { id }] of bugs.entries()) {
    for (const line of (await index.text(bug)).split('\n')) {
      if (line.length < 60 || line.length > 260 || !/\d{3}/.test(line) || !locateError(line))
        continue;
      const shape = line.replaceAll(/0x[\da-f]+|\d+/gi, '#');
      const known = byShape.get(shape) ?? { query: line, wanted: [] };
      if (!known.wanted.includes(id)) known.wanted.push(id);
      byShape.set(shape, known);
    }
  }
  return [...byShape.values()].toSorted((a, b) => b.wanted.length - a.wanted.length);
}

const fromElsewhere = (line: string): string =>
  `Mar 04 09:15:02 worker-3 agent[812]: ${line.replaceAll(/\d{3,}/g, (digits) => [...digits].toReversed().join(''))}`;

/** A title's three longest words, with two letters swapped in one and a letter dropped from another. */
function mistyped(title: string): string | undefined {
  const words = [...new Set(title.toLowerCase().match(/[a-z]{6,}/g))];
  const [swapped = '', dropped = '', kept] = words.toSorted((a, b) => b.length - a.length);
  return (
    kept && `${swapped.replace(/(..)(.)(.)/, '$1$3$2')} ${dropped.replace(/(...)./, '$1')} ${kept}`
  );
}

async function score(name: string, places: number, questions: Question[]): Promise<void> {
  if (questions.length === 0) return;
  let right = 0;
  for (const { query, wanted, source } of questions) {
    const { items } = await session.results({ q: query });
    const ids = items.slice(0, places + 1).map(({ bug }) => bugs[bug]?.id ?? '');
    const shown = ids.filter((id) => id !== source).slice(0, places);
    right += Number(shown.some((id) => wanted.includes(id)));
  }
  const share = Math.round((100 * right) / questions.length);
  console.log(`${name}\tfirst ${places}\t${questions.length}\t${share}%`);
}

const errors = await errorLines();
const rare = sample(errors.filter(({ wanted }) => wanted.length <= 3));
const ids = new Set(bugs.map(({ id }) => id));

await score('An error line, verbatim', 1, rare);
await score(
  'An error line from another machine',
  1,
  rare.map(({ query, wanted }) => ({ query: fromElsewhere(query), wanted })),
);
await score(
  "A duplicate's title",
  10,
  bugs.flatMap(({ id, title, links = [] }) =>
    links
      .filter((link) => link.type === 'duplicate-of' && ids.has(link.id))
      .map((link) => ({ query: title, wanted: [link.id], source: id })),
  ),
);
await score(
  'Three words of a title, two mistyped',
  10,
  sample(
    bugs
      .map(({ id, title }) => ({ query: mistyped(title) ?? '', wanted: [id] }))
      .filter(({ query }) => query),
  ),
);
await score(
  'An id in a sentence',
  1,
  sample(bugs.map(({ id }) => ({ query: `(${id.toUpperCase()}),`, wanted: [id] }))),
);
await score(
  "The reader's own words",
  10,
  (queriesFile ? readText(queriesFile).trim().split('\n') : [])
    .map((line) => JSON.parse(line) as { id: string; query: string })
    .map(({ id, query }) => ({ query, wanted: [id] })),
);
