// A bug's streams, newest first, with each release marked by its verdict.
import type { Answer } from '../../versions/answer.ts';
import type { History } from '../../versions/history.ts';
import type { Timeline } from '../../versions/timeline.ts';
import { answerInLine } from '../../versions/line-verdict.ts';
import { isPrerelease, streamOf, versionKey } from '../../versions/version.ts';
import { element } from './dom.ts';

/** Each has a shape of its own, so that the picture reads without colour. */
const MARKS: Record<Answer, string> = { affected: '✕', fixed: '✓', unaffected: '–', unknown: '?' };

const MAX_MARKS = 12;

interface Marked {
  version: string;
  answer: Answer;
  isMine: boolean;
}

/** Divides a list wherever two neighbours do not belong together. */
function runsOf<Item>(
  items: Item[],
  belongTogether: (a: Item, b: Item) => boolean,
): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && belongTogether(run.at(-1) as Item, item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

const areAlike = (a: Marked, b: Marked): boolean => a.answer === b.answer && !a.isMine && !b.isMine;

const span = (first: string, last = first): string =>
  first === last ? first : `${first} to ${last}`;

function drawRun(run: [Marked, ...Marked[]]): HTMLElement {
  const [{ version, answer, isMine }] = run;
  const marks = run
    .slice(0, MAX_MARKS)
    .map((each) => element('i', { title: each.version }, MARKS[answer]));
  return element(
    'dd',
    { className: `run ${answer}${isMine ? ' mine' : ''}` },
    element(
      'span',
      { ariaHidden: 'true' },
      ...marks,
      run.length > MAX_MARKS && ` +${run.length - MAX_MARKS}`,
    ),
    `${isMine ? 'Yours, ' : ''}${span(version, run.at(-1)?.version)}: ${answer}`,
  );
}

export function drawStreams(
  history: History,
  timeline: Timeline,
  mine: string | undefined,
): HTMLElement[] {
  const isMine = (version: string): boolean =>
    mine !== undefined && versionKey(version) === versionKey(mine);
  const releases = timeline.releases
    .map(({ version }) => version)
    .filter((version) => !isPrerelease(version) && !isMine(version));
  const marked = [...releases, ...(mine ? [mine] : [])]
    .toSorted(timeline.compare)
    .map((version) => ({
      version,
      answer: answerInLine(history, version, timeline),
      isMine: isMine(version),
    }));
  if (releases.length < 2 || marked.every(({ answer }) => answer === 'unknown')) return [];

  const streams = runsOf(marked, (a, b) => streamOf(a.version) === streamOf(b.version));
  // Neighbouring streams with one answer throughout share a row.
  const rows = runsOf(streams, (a, b) => [...a, ...b].every((each) => areAlike(each, a[0]))).map(
    (row) => row.flat(),
  );
  return rows
    .toReversed()
    .map((row) =>
      element(
        'div',
        {},
        element(
          'dt',
          {},
          span(streamOf(row[0]?.version ?? ''), streamOf(row.at(-1)?.version ?? '')),
        ),
        ...runsOf(row, areAlike).map(drawRun),
      ),
    );
}
