import type { Question } from '../../addresses/api-data.ts';
import { sourceAddress } from '../../addresses/sources.ts';
import type { Reason } from '../../versions/answer.ts';
import type { Timeline } from '../../versions/timeline.ts';
import { objectionTo, verdictInLine } from '../../versions/line-verdict.ts';
import { base, element, find, LOAD_FAILED } from './dom.ts';
import { loadTimeline, wirePicker } from './picker.ts';
import { drawStreams } from './stream-picture.ts';
import { verdictBadge } from './verdict-badge.ts';

const questions: Question[] = JSON.parse(find('[data-questions]').dataset.questions ?? '');
let turn = 0;

async function explain(
  question: Question,
  typed: string,
  timeline: Timeline,
): Promise<(Node | string)[]> {
  if (!typed) return [];
  const ask = question.history.packages
    ? (await import('../../versions/verdict.ts')).verdictOf
    : verdictInLine;
  const { answer, reasons, advice } = ask(question.history, typed, timeline);
  const objection = answer === 'unknown' && !advice && objectionTo(typed, timeline);
  if (objection) return [objection];
  const sentence = ({ text, source }: Reason): Node | string => {
    const href = sourceAddress(
      source,
      question,
      base,
      (version) => timeline.release(version)?.version,
    );
    const isOutside = href?.startsWith('http');
    return href
      ? element('a', { href, rel: isOutside ? 'nofollow noopener noreferrer' : '' }, text)
      : text;
  };
  return [
    verdictBadge(answer, timeline.read(typed) ?? typed),
    ...reasons.flatMap((reason) => [' ', sentence(reason)]),
    advice ? element('p', { className: 'advice' }, ' ', sentence(advice)) : '',
  ];
}

wirePicker(async (typed, product) => {
  const ownTurn = ++turn;
  const question = questions.find((each) => each.product === product) as Question;
  find<HTMLInputElement>('#my-version').placeholder = `such as ${question.example}`;
  const timeline = await loadTimeline(product).catch(() => undefined);
  const verdict = timeline && (await explain(question, typed, timeline).catch(() => undefined));
  if (ownTurn !== turn) return;
  find('[data-verdict]').replaceChildren(...(verdict ?? [typed && LOAD_FAILED]));
  // A distribution's releases have no one verdict: it depends on the build.
  const picture =
    timeline && !question.history.packages?.family
      ? drawStreams(question.history, timeline, timeline.read(typed))
      : [];
  find('[data-picture]').replaceChildren(...picture);
});
