import { splitAtDifferences } from '../../search/query/compare-lines.ts';
import type { Hit } from '../../search/query/reader.ts';
import { plural } from '../../text/plural.ts';
import { element } from './dom.ts';
import { describePlace } from './held-log.ts';

type Line = NonNullable<Hit['line']>;

const MAX_SHOWN = 400;

/** Stands above the bugs that one line of a log found. */
export function lineHeading({ text, number, count, isWeak }: Line, query: string): HTMLElement {
  const notes = [count > 1 && plural(count, 'time'), isWeak && 'says little'];
  return element(
    'p',
    { className: 'log-line' },
    element('strong', {}, describePlace(query, number)),
    ...notes.map((note) => note && ` · ${note}`),
    element('code', {}, text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text),
  );
}

/** The bug's own line, with the words that the pasted one lacks marked. */
export function bugLine({ text, bugLine: own }: Line, isPartial?: boolean): HTMLElement {
  const parts = isPartial ? splitAtDifferences(own, text) : [own];
  const marked = parts.map((part, index) => (index % 2 ? element('mark', {}, part) : part));
  const lead =
    parts.length > 1 ? 'Differs where marked: ' : isPartial ? 'Has part of it: ' : 'Has: ';
  return element('p', {}, lead, element('code', {}, ...marked));
}
