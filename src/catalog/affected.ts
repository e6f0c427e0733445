import { sourceAddress } from '../addresses/sources.ts';
import type { Answer, Reason } from '../versions/answer.ts';
import { shippedFixes } from '../versions/history.ts';
import { RECORD } from '../versions/sentences.ts';
import { verdictOf } from '../versions/verdict.ts';
import { splitTyped, typedVersion } from '../versions/version.ts';
import type { BugEntry, BugLookup, ProductLine } from './look-up.ts';
import { historyIn } from './products.ts';

export interface BugVerdict {
  id: string;
  /** The line of versions that the answer is about. */
  product: string;
  version: string;
  answer: Answer;
  /** Whole sentences. The last says what to do, if the version was understood. */
  evidence: string[];
  /** For each sentence, the address at which its fact can be seen. */
  sources: (string | null)[];
}

/** The line that a version is of, among the bug's: the one that it names, or that has such a release. */
function chooseLine(lookup: BugLookup, entry: BugEntry, typed: string): ProductLine {
  const lines = [...entry.histories.keys()].map(
    (name) => lookup.lines.find((line) => line.name === name) as ProductLine,
  );
  const { name, version = '' } = splitTyped(typed) ?? {};
  const hasFacts = (line: ProductLine): boolean => {
    const { sightings, fixes } = historyIn(entry, line);
    return sightings.length + fixes.length > 0;
  };
  const named = lines.filter(({ timeline }) => timeline.read(typed));
  const byFacts = [...named.filter(hasFacts), ...named];
  return (
    (name
      ? named.find((line) => line.name.toLowerCase().endsWith(`(${name.toLowerCase()})`))
      : undefined) ??
    named
      .filter(({ parent }) => !parent)
      .toSorted((a, b) => Number(hasFacts(b)) - Number(hasFacts(a)))
      .find(({ timeline }) => timeline.release(version)) ??
    byFacts.find(({ timeline }) => timeline.release(version)) ??
    byFacts.find(({ parent }) => !parent) ??
    byFacts[0] ??
    (lines[0] as ProductLine)
  );
}

/** The builds and the other lines that have the fix, for a reader whose own version gets no answer. */
function fixesElsewhere(
  { bug, histories }: BugEntry,
  asked: ProductLine,
  given: Reason[],
): Reason[] {
  const builds =
    bug.fixedInBuilds?.filter((build) => !given.some(({ text }) => text.includes(build))) ?? [];
  const lines = [...histories].flatMap(([name, history]) => {
    const versions = shippedFixes(history).flatMap(({ version }) => version ?? []);
    return name !== asked.name && versions.length > 0
      ? `${name} has the fix in ${versions.join(', ')}.`
      : [];
  });
  return [builds.length > 0 ? `Builds with the fix: ${builds.join(', ')}.` : [], lines]
    .flat()
    .map((text) => ({ text, source: RECORD }));
}

/** The verdict for a version of the named product or, without one, of the bug's own. */
export function answerFor(
  catalog: BugLookup,
  entry: BugEntry,
  typed: string,
  siteUrl: string,
  named?: ProductLine,
): BugVerdict {
  const product = named ?? chooseLine(catalog, entry, typed);
  const { timeline, slug } = product;
  const { id, sourceUrl } = entry.bug;
  const { answer, reasons, advice } = verdictOf(historyIn(entry, product), typed, timeline);
  if (answer === 'unknown') reasons.push(...fixesElsewhere(entry, product, reasons));
  const sentences = advice ? [...reasons, advice] : reasons;
  const spell = (version: string): string | undefined => timeline.release(version)?.version;
  return {
    id,
    product: product.name,
    version: typedVersion(typed),
    answer,
    evidence: sentences.map(({ text }) => text),
    sources: sentences.map(
      ({ source }) =>
        sourceAddress(source, { id, product: slug, sourceUrl }, siteUrl, spell) ?? null,
    ),
  };
}
