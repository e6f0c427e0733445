// Draws the plan of an upgrade.
import type { BugSummary, KnownIssueTexts } from '../../addresses/api-data.ts';
import { byComponent } from '../../bug/components.ts';
import { plural } from '../../text/plural.ts';
import type { Timeline } from '../../versions/timeline.ts';
import {
  type Part,
  PARTS,
  type PlannedBug,
  type Upgrade,
  type UpgradePlan,
} from '../../versions/upgrade.ts';
import { element } from './dom.ts';
import { judgedRow } from './judged-row.ts';
import { counted, growingList } from './rows.ts';

type Row = PlannedBug<BugSummary>;

export interface PlanContext extends Upgrade {
  timeline: Timeline;
  texts: KnownIssueTexts;
}

interface Heading {
  /** Its anchor. */
  id: string;
  title: string;
  explanation: string;
}

const headingsFor = ({ from, to }: Upgrade): Record<Part, Heading> => ({
  knownIssues: {
    id: 'new',
    title: 'Known issues',
    explanation: `Bugs of ${to} that its notes warn of, that are still open, or that were first seen after ${from}.`,
  },
  fixes: {
    id: 'fixed',
    title: 'Fixes',
    explanation: `${to} has these fixes, and ${from} is not known to.`,
  },
  features: {
    id: 'features',
    title: 'Features',
    explanation:
      'Changes that are not bug fixes. Any that cite no issue are on their release’s page.',
  },
  remaining: {
    id: 'remains',
    title: 'Not fixed by the upgrade',
    explanation: `Other bugs that ${to} has. They were fixed only later, or closed without a fix.`,
  },
  unknown: {
    id: 'unproven',
    title: 'Unknown',
    explanation: `Nothing shows whether ${to} has these bugs, which were seen or fixed in ${from} or on the way.`,
  },
  alreadyFixed: {
    id: 'already-fixed',
    title: 'Fixes you already have',
    explanation: `A release on the way lists these, but ${from} has the same fix.`,
  },
});

/** Longer sections start with their components folded. */
const MAX_UNFOLDED = 40;

const BATCH = 50;

/** A fold that the reader turned from how it starts is named in the address. */
function fold(key: string, startsOpen: boolean, summary: HTMLElement, body: Node[]): HTMLElement {
  const isTurned = (name: string): boolean => new URLSearchParams(location.search).has(name, key);
  const open = startsOpen ? !isTurned('shut') : isTurned('open');
  const details = element('details', { open }, summary, ...body);
  details.addEventListener('toggle', () => {
    const [url, name] = [new URL(location.href), startsOpen ? 'shut' : 'open'];
    if (isTurned(name) === (details.open !== startsOpen)) return;
    if (details.open === startsOpen) url.searchParams.delete(name, key);
    else url.searchParams.append(name, key);
    history.replaceState(history.state, '', url);
  });
  return details;
}

function remarkOn({ before, answer }: Row, { from }: Upgrade): string {
  if (answer === 'fixed' || before === 'unknown') return '';
  if (before === 'affected') return `${from} has it${answer === 'affected' ? ' too' : ''}.`;
  if (before === 'unaffected') return `${from} is older than this bug.`;
  return `${from} has the fix, which the upgrade ${answer === 'affected' ? 'loses' : 'may lose'}.`;
}

// The build made this HTML from a syntax tree, as it does for the bug's own page.
const prose = (innerHTML: string): HTMLElement => element('div', { className: 'prose', innerHTML });

/** What a bug's workaround and its note as a known issue say. */
function adviceOn({ bug, copies }: Row, { texts, to, timeline }: PlanContext): Node[] {
  const all = [bug, ...copies.map((copy) => copy.bug)].flatMap(({ id }) => texts[id] ?? []);
  const workaround = all.find((each) => each.workaround)?.workaround;
  const note = all
    .flatMap(({ notes }) => notes.findLast((each) => timeline.compare(each.version, to) <= 0) ?? [])
    .at(0);
  const advice = workaround
    ? [
        element(
          'div',
          { className: 'row-workaround' },
          element('b', {}, 'Workaround'),
          prose(workaround),
        ),
      ]
    : [];
  if (!note) return advice;
  const summary = element('summary', {}, `Note in ${note.version}`);
  return [...advice, fold(bug.id, false, summary, [prose(note.html)])];
}

function section(part: Part, rows: Row[], heading: Heading, context: PlanContext): HTMLElement {
  const drawRow = (row: Row): HTMLElement => {
    const item = judgedRow(row, context.to, context.timeline, remarkOn(row, context));
    if (row.answer !== 'fixed') item.append(...adviceOn(row, context));
    return item;
  };
  const list = (some: Row[]): Node[] => growingList(some, ({ bug }) => bug.id, drawRow, BATCH);
  const groups = (): Node[] =>
    byComponent(rows, ({ bug }) => bug.components).map(([component, members]) => {
      const summary = element('summary', {}, ...counted(component, members.length));
      const key = `${heading.id}:${component}`;
      const group = fold(key, rows.length <= MAX_UNFOLDED, summary, list(members));
      group.className = 'group';
      return group;
    });
  return element(
    'section',
    { id: heading.id },
    element('h2', {}, ...counted(heading.title, rows.length)),
    element('p', { className: 'note' }, rows.length > 0 ? heading.explanation : 'None known.'),
    // Known issues stay in the order of their urgency.
    ...(part === 'knownIssues' ? list(rows) : groups()),
  );
}

export function summarisePlan(plan: UpgradePlan<BugSummary>, { from, to }: Upgrade): string {
  const { knownIssues, fixes, features, remaining, unknown } = plan;
  return [
    `${to} has ${plural(knownIssues.length, 'known issue')}`,
    remaining.length > 0 && `, and ${plural(remaining.length, 'other bug')} that it does not fix`,
    `. Upgrading from ${from} brings ${plural(fixes.length, 'known fix', 'known fixes')}`,
    features.length > 0 && ` and ${plural(features.length, 'feature')}`,
    unknown.length > 0 &&
      `. For ${plural(unknown.length, 'bug')}, nothing shows whether ${to} has a fix`,
    '.',
  ]
    .filter(Boolean)
    .join('');
}

export function drawPlan(plan: UpgradePlan<BugSummary>, context: PlanContext): Node[] {
  const headings = headingsFor(context);
  const parts = PARTS.filter(
    (part) => plan[part].length > 0 || part === 'knownIssues' || part === 'fixes',
  );
  const jumps = parts.map((part) =>
    element(
      'a',
      { href: `#${headings[part].id}` },
      ...counted(headings[part].title, plan[part].length),
    ),
  );
  return [
    element('nav', { className: 'tabs', ariaLabel: 'Parts of the comparison' }, ...jumps),
    ...parts.map((part) => section(part, plan[part], headings[part], context)),
  ];
}
