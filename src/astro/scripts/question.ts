import type { Question } from '../../addresses/api-data.ts';
import { Timeline } from '../../versions/timeline.ts';
import { verdictOf } from '../../versions/verdict.ts';
import { element, find, LOAD_FAILED } from './dom.ts';
import { releasesOf, wirePicker } from './picker.ts';
import { verdictBadge } from './verdict-badge.ts';

const questions: Question[] = JSON.parse(find('[data-questions]').dataset.questions ?? '');
let turn = 0;

async function verdictNodes({ product, history }: Question, version: string): Promise<Node[]> {
  if (!version) return [];
  const { answer, evidence } = verdictOf(history, version, new Timeline(await releasesOf(product)));
  return [verdictBadge(answer, version), element('span', {}, ` ${evidence.join(' ')}`)];
}

wirePicker(async (version, product) => {
  const ownTurn = ++turn;
  const question = questions.find((each) => each.product === product) as Question;
  find<HTMLInputElement>('#my-version').placeholder = `such as ${question.example}`;
  const nodes = await verdictNodes(question, version).catch(() => [LOAD_FAILED]);
  if (ownTurn === turn) find('[data-verdict]').replaceChildren(...nodes);
});
