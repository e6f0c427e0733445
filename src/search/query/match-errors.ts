import { mayBeError } from '../../prose/error-line.ts';
import { distinct } from '../../text/distinct.ts';
import { lineShardOf, searchPaths } from '../index-format.ts';
import { type KnownLine, LINES_PER_FILE } from '../known-lines.ts';
import { isEnoughToMatch, lookupTerms, signatureOf } from '../signature.ts';
import { withInnerLines } from './inner-lines.ts';
import { plainLog, readShapes } from './log-shapes.ts';
import { bestFitting, chooseCandidates, matchLine } from './match-line.ts';
import type { Hit, IndexReader, PastedLine } from './reader.ts';

/** Each line once, however often it is repeated with other numbers. */
function distinctLines(log: string): PastedLine[] {
  const lines = new Map<number, PastedLine>();
  readShapes(log, (shape, index, start, end) => {
    const earlier = lines.get(shape);
    if (earlier) earlier.count++;
    else lines.set(shape, { text: log.slice(start, end).trim(), number: index + 1, count: 1 });
  });
  return [...lines.values()];
}

async function loadFiles<Data>(
  numbers: number[],
  load: (number: number) => Promise<Data>,
): Promise<Map<number, Data>> {
  return new Map(
    await Promise.all(distinct(numbers).map(async (each) => [each, await load(each)] as const)),
  );
}

/** For each line's terms, the known lines to compare it with. It takes two rounds of requests. */
async function loadCandidates(
  terms: number[][],
  { manifest, load }: IndexReader,
): Promise<KnownLine[][]> {
  const shardFor = (term: number): number => lineShardOf(term, manifest.lineShards);
  const shards = await loadFiles(terms.flat().map(shardFor), (shard) =>
    load<Record<number, number[]>>(searchPaths.lineTerms(manifest, shard)),
  );
  const candidates = terms.map((own) =>
    chooseCandidates(own.map((term) => shards.get(shardFor(term))?.[term])),
  );
  const fileFor = (line: number): number => Math.floor(line / LINES_PER_FILE);
  const files = await loadFiles(candidates.flat().map(fileFor), (file) =>
    load<KnownLine[]>(searchPaths.lines(manifest, file)),
  );
  return candidates.map((own) =>
    own.map((line) => files.get(fileFor(line))?.[line % LINES_PER_FILE] as KnownLine),
  );
}

/**
 * Finds the bugs that hold the lines of a log, whatever machine printed them. The hits of one line
 * stand together, the most telling line first, and each bug is under the first line that it has.
 */
export async function matchErrors(log: string, index: IndexReader): Promise<Hit[]> {
  const lines = distinctLines(plainLog(log))
    .flatMap((line) => withInnerLines(line.text).map((text) => ({ ...line, text })))
    .map((line) => ({ line, signature: signatureOf(line.text) }))
    .filter(({ signature }) => isEnoughToMatch(signature.words));
  const candidates = await loadCandidates(
    lines.map(({ signature }) => lookupTerms(signature.words)),
    index,
  );
  const isOneLine = lines[0]?.line.number === lines.at(-1)?.line.number;
  const groups = lines.flatMap(({ line, signature }, position) => {
    const all = matchLine(signature, candidates[position] ?? []);
    // Among many lines, a loose likeness to one that shows no trouble is chance.
    const matches = isOneLine
      ? all
      : bestFitting(all).filter(({ fit }) => fit !== 'loose' || mayBeError(line.text));
    return matches[0] ? { line, matches, score: matches[0].score } : [];
  });

  const hits = new Map<number, Hit>();
  for (const { line, matches } of groups.toSorted((a, b) => b.score - a.score)) {
    for (const { bug, score, bugLine, fit, isWeak, isContext, isFrame } of matches) {
      // To share such a line with a log is not to have the log's error.
      const isAside = !isOneLine && (isContext || isFrame);
      if (!hits.has(bug))
        hits.set(bug, {
          bug,
          score,
          line: { ...line, bugLine, isWeak },
          isPartial: fit !== 'exact' || isAside,
        });
    }
  }
  return [...hits.values()];
}
