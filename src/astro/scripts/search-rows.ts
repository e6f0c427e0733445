import { type Hit, MARK } from '../../search/query/reader.ts';
import { element } from './dom.ts';
import { bugRow, stateBadge } from './rows.ts';
import type { SearchResults } from '../../search/query/session.ts';
import { verdictBadge } from './verdict-badge.ts';

const MAX_LINE = 220;

function matchedLine({ line, isPartial }: Hit, isFromPaste: boolean): HTMLElement | undefined {
  if (!line) return undefined;
  const text = line.text.length > MAX_LINE ? `${line.text.slice(0, MAX_LINE)}…` : line.text;
  const verb = isPartial ? 'Resembles' : 'Matches';
  const lead = isFromPaste ? `${verb} line ${line.number}: ` : `${verb} `;
  return element('p', {}, lead, element('code', {}, text));
}

async function excerptOf({ excerpt }: Hit): Promise<HTMLElement | undefined> {
  const parts = (await excerpt?.())?.split(MARK);
  return (
    parts &&
    element('p', {}, ...parts.map((part, index) => (index % 2 ? element('mark', {}, part) : part)))
  );
}

export async function resultRow(
  hit: Hit,
  { index, verdict }: SearchResults,
  isFromPaste: boolean,
): Promise<HTMLLIElement> {
  const [[id, title, state, stateName, details], excerpt] = await Promise.all([
    index.row(hit.bug),
    excerptOf(hit),
  ]);
  const answer = verdict?.of(hit.bug);
  const badges = element(
    'span',
    {},
    stateBadge(state, stateName),
    verdict && answer && answer !== 'unknown' && verdictBadge(answer, verdict.version),
  );
  const row = bugRow({ id, title }, badges, hit.isPartial ? `${details} · partial match` : details);
  row.firstElementChild?.setAttribute('data-result', '');
  row.append(matchedLine(hit, isFromPaste) ?? excerpt ?? '');
  return row;
}
