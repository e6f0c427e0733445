// Says whether a version has a bug. The pages, the browser and the command line all ask here.
import type { Answer, Verdict } from './answer.ts';
import type { History } from './history.ts';
import { answerInLine, NOTHING_TO_DO, verdictInLine } from './line-verdict.ts';
import { judgePackages } from './packages.ts';
import type { Timeline } from './timeline.ts';

export { objectionTo } from './line-verdict.ts';

/** `typed` is a version or a package build, as a person pastes it. */
export function verdictOf(history: History, typed: string, timeline: Timeline): Verdict {
  const ofPackage = history.packages && judgePackages(history.packages, typed);
  return ofPackage
    ? { ...ofPackage, advice: ofPackage.advice ?? NOTHING_TO_DO }
    : verdictInLine(history, typed, timeline);
}

/** The answer alone, which is quicker to give for many bugs or many versions. */
export function answerOf(history: History, typed: string, timeline: Timeline): Answer {
  return (
    (history.packages && judgePackages(history.packages, typed)?.answer) ??
    answerInLine(history, typed, timeline)
  );
}
