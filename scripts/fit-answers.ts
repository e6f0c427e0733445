// Fits the weights of the answers' features to labelled threads, and cross-validates them.
// Usage: node scripts/fit-answers.ts SITE LABELS
// Each line of LABELS is { "id": "bz-1", "error": [], "workaround": ["quoted words"], "cause": [] }.
import fs from 'node:fs';
import path from 'node:path';
import { isDefect } from '../src/bug/bug.ts';
import { CAUSE } from '../src/enrich/cause.ts';
import { ERROR } from '../src/enrich/error.ts';
import { passagesOf } from '../src/enrich/page.ts';
import { type Finder, NEVER } from '../src/enrich/scoring.ts';
import { statedWorkaround, WORKAROUND } from '../src/enrich/workaround.ts';
import { readPage } from '../src/store/read.ts';

type Fact = 'error' | 'workaround' | 'cause';
type Label = Record<Fact, string[]> & { id: string };

/** A candidate: the positions of the features that it has. */
interface Option {
  features: number[];
  isRight: boolean;
}
interface Thread {
  options: Option[];
  isLabelled: boolean;
  /** Whether the answer is right, where it needs no choice. */
  stated?: boolean;
}

const FOLDS = 5;
const STEPS = 150;
/** The strength of the pull of each weight towards 0. */
const RIDGE = 1;
const LONGEST = 1500;

const [site, labelFile] = process.argv.slice(2);
if (!site || !labelFile) throw new Error('Usage: node scripts/fit-answers.ts SITE LABELS');
const bugs = fs
  .readFileSync(labelFile, 'utf8')
  .trim()
  .split('\n')
  .map((line) => {
    const label = JSON.parse(line) as Label;
    const file = path.join(site, 'content', 'bugs', `${label.id}.mdx`);
    const { bug, body } = readPage({ text: fs.readFileSync(file, 'utf8'), file });
    return { label, bug, passages: passagesOf(body) };
  });

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+/g) ?? [];
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Whether an answer has a run of half the quotation's words, and of four at least. */
function holds(answer: string, quotation: string): boolean {
  const [text, words] = [wordsOf(answer).join(''), wordsOf(quotation)];
  const size = Math.min(words.length, Math.max(4, Math.ceil(words.length / 2)));
  return words
    .slice(size - 1)
    .some((_, start) => text.includes(words.slice(start, start + size).join('')));
}

const scoreOf = ({ features }: Option, weights: number[]): number =>
  features.reduce((score, feature) => score + (weights[feature] ?? 0), 0);

/** The odds of each option. Showing nothing is one more, whose feature is the last. */
const oddsOf = ({ options }: Thread, weights: number[]): (Option & { odds: number })[] =>
  [...options, { features: [weights.length - 1], isRight: !options.some((o) => o.isRight) }].map(
    ({ features, isRight }) => ({
      features,
      isRight,
      odds: Math.exp(scoreOf({ features, isRight }, weights)),
    }),
  );

/** Logistic regression for the choice among a thread's options, by AdaGrad. */
function fit(threads: Thread[], size: number): number[] {
  const weights = [...Array.from({ length: size }, () => 0), 3];
  const squares = weights.map(() => 1e-3);
  for (let step = 0; step < STEPS; step++) {
    const slopes = weights.map((weight, feature) => (feature < size ? -RIDGE * weight : 0));
    for (const thread of threads) {
      const options = oddsOf(thread, weights);
      const all = sum(options.map(({ odds }) => odds));
      const right = sum(options.map(({ odds, isRight }) => (isRight ? odds : 0)));
      for (const { features, odds, isRight } of options)
        for (const feature of features)
          slopes[feature] = (slopes[feature] ?? 0) + (isRight ? odds / right : 0) - odds / all;
    }
    for (const [feature, slope] of slopes.entries()) {
      const square = (squares[feature] = (squares[feature] ?? 0) + slope ** 2);
      weights[feature] = (weights[feature] ?? 0) + slope / Math.sqrt(square);
    }
  }
  return weights;
}

/** Each thread's best option and log loss, under weights that were fitted without it. */
function crossValidate(threads: Thread[], size: number) {
  const fitted = Array.from({ length: FOLDS }, (_, fold) =>
    fit(
      threads.filter((_thread, index) => index % FOLDS !== fold),
      size,
    ),
  );
  return threads.map((thread, index) => {
    const weights = fitted[index % FOLDS] ?? [];
    const options = oddsOf(thread, weights);
    const best = options.slice(0, -1).toSorted((a, b) => b.odds - a.odds)[0];
    const total = (among: typeof options): number => sum(among.map(({ odds }) => odds));
    return {
      score: thread.stated === undefined ? 10 * Math.log(best?.odds ?? 0) : Infinity,
      isRight: thread.stated ?? best?.isRight,
      loss: -Math.log(total(options.filter(({ isRight }) => isRight)) / total(options)),
    };
  });
}

function report<Candidate extends { words: string }>(fact: Fact, finder: Finder<Candidate>): void {
  const entries = Object.entries(finder.features);
  const weighted = entries.filter(([, [weight]]) => weight !== NEVER);
  const has = (candidate: Candidate, [, [, test]]: (typeof entries)[number]): boolean =>
    test instanceof RegExp ? test.test(candidate.words) : test(candidate);
  const threads = bugs.map(({ label, bug, passages }): Thread => {
    const isRight = (answer: string): boolean =>
      answer.length <= LONGEST && label[fact].some((quotation) => holds(answer, quotation));
    const isLabelled = label[fact].length > 0;
    const stated = fact === 'workaround' && statedWorkaround(passages);
    if (stated) return { options: [], isLabelled, stated: isRight(stated) };
    if (fact === 'cause' && !isDefect(bug)) return { options: [], isLabelled };
    const options = finder
      .candidates(passages, bug)
      .filter((each) => entries.every((entry) => weighted.includes(entry) || !has(each, entry)))
      .map((each) => ({
        features: weighted.flatMap((entry, index) => (has(each, entry) ? [index] : [])),
        isRight: isLabelled && isRight(finder.show(each)),
      }));
    return { options, isLabelled };
  });

  const labelled = threads.filter(({ isLabelled }) => isLabelled).length;
  const share = (part: number, whole: number): string => `${Math.round((100 * part) / whole)}%`;
  const reachable = threads.filter((t) => t.stated ?? t.options.some(({ isRight }) => isRight));
  console.log(
    `\n${fact}: a right candidate in ${share(reachable.length, labelled)} of ${labelled}`,
  );

  const results = crossValidate(threads, weighted.length);
  for (let least = finder.leastScore - 6; least <= finder.leastScore + 6; least += 2) {
    const shown = results.filter(({ score }) => score >= least);
    const right = shown.filter(({ isRight }) => isRight).length;
    console.log(
      `  from ${least}: ${share(right, labelled)} found, ${share(right, shown.length)} right`,
    );
  }

  const weights = fit(threads, weighted.length);
  for (const [index, [name]] of weighted.entries()) {
    const without = threads.map((thread) => ({
      ...thread,
      options: thread.options.map(({ features, isRight }) => ({
        features: features.filter((feature) => feature !== index),
        isRight,
      })),
    }));
    const [loss = 0, worse = 0] = [results, crossValidate(without, weighted.length)].map((each) =>
      sum(each.map((result) => result.loss)),
    );
    const weight = Math.round(10 * (weights[index] ?? 0));
    console.log(`  ${name}: weight ${weight}, lowers the loss by ${(worse - loss).toFixed(1)}`);
  }
}

report('error', ERROR);
report('workaround', WORKAROUND);
report('cause', CAUSE);
