import { type Hit, MARK } from '../../search/query/reader.ts';
import { element } from './dom.ts';
import { bugLine, lineHeading } from './matched-line.ts';
import { bugRow, stateBadge } from './rows.ts';
import type { SearchResults } from '../../search/query/session.ts';
import { verdictBadge } from './verdict-badge.ts';

async function excerptOf({ excerpt }: Hit): Promise<HTMLElement | undefined> {
  const parts = (await excerpt?.())?.split(MARK);
  return (
    parts &&
    element('p', {}, ...parts.map((part, index) => (index % 2 ? element('mark', {}, part) : part)))
  );
}

export async function resultRow(
  hit: Hit,
  { index, verdict, items }: SearchResults,
  query: string,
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
    // Alone, the state “Fixed” would pass for the verdict.
    verdict &&
      answer &&
      (answer !== 'unknown' || state === 'fixed') &&
      verdictBadge(answer, verdict.version),
  );
  const row = bugRow({ id, title }, badges, hit.isPartial ? `${details} · partial match` : details);
  row.firstElementChild?.setAttribute('data-result', '');
  const { line } = hit;
  row.append(line ? bugLine(line, hit.isPartial) : (excerpt ?? ''));
  const startsGroup = line && line.number !== items[items.indexOf(hit) - 1]?.line?.number;
  if (startsGroup && query.trim().includes('\n')) row.prepend(lineHeading(line, query));
  return row;
}
