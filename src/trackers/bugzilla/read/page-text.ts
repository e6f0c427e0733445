import { type BugRecord, splitThread } from '../../../bug/record.ts';
import type { ReadContext } from '../../../readers/context.ts';
import { FieldBag } from '../../../readers/field-bag.ts';
import { bugzillaDates, bugzillaRecord, bugzillaReference } from './fields.ts';
import { COMMENT_HEADER, readPageThread } from './page-thread.ts';

const HEADING = /^[ \t#*]*Bug[ \u00a0](\d{1,12})\b(?: \(([^)\n]+)\))?(?: [-–] (.+))?/m;
const NEXT_PAGE =
  /^(?=Bug \d+\b.*\n{1,4}\s{0,8}(?:\| *Summary: *\||(?:Summary|Keywords|Status|Alias|Product):))/m;
const LABEL = /^[A-Za-z][\w .#'()/-]{0,50}:$|^:$/;
const LABELLED_LINE = /^\s*([A-Z][\w .#'()/-]{0,40}):(?:\s+(.*))?$/;

export function isBugzillaPage(text: string): boolean {
  const head = text.slice(0, 8000);
  return (
    HEADING.test(head) &&
    ['Product', 'Component', 'Status'].every((name) =>
      new RegExp(String.raw`(?:^|\|)[ \t]*${name}:`, 'm').test(head),
    )
  );
}

/** Reads the text of a bug's page, or of the long format that lists several bugs. */
export function readBugzillaPages(text: string, context: ReadContext): BugRecord[] {
  return text
    .split(NEXT_PAGE)
    .filter(isBugzillaPage)
    .map((page) => readPage(page, context));
}

function readPage(text: string, context: ReadContext): BugRecord {
  const heading = HEADING.exec(text);
  const [line = '', id, alias, title] = heading ?? [];
  const reference = bugzillaReference(id, context.source.url);
  const lines = text.slice((heading?.index ?? 0) + line.length).split('\n');

  const bag = new FieldBag();
  if (alias) bag.add('alias', [alias]);
  if (title) bag.add('summary', [title]);
  const add = (label: string, value: string): void => {
    for (const [name, part] of splitField(label, value.trim())) bag.add(name, [part]);
  };
  const isTable = lines.slice(0, 20).some((each) => /^\| *(Summary|Product): *\|/.test(each));
  const threadStart = isTable ? readTable(lines, add) : readLabelledLines(lines, add);
  if (
    /^\s*Only users in (?:all|any) of the selected groups/m.test(
      lines.slice(0, threadStart).join('\n'),
    )
  ) {
    bag.add('groups', ['a group']);
  }

  const readDate = bugzillaDates(reference, context);
  const thread = readPageThread(lines.slice(threadStart).join('\n'), readDate);
  return {
    ...bugzillaRecord(reference, bag, readDate),
    ...(thread.length > 0 && splitThread(thread)),
  };
}

/** A page writes some fields together, and others with links and names around them. */
function splitField(label: string, written: string): [string, string][] {
  const value = written.replaceAll(/ ?\((?:view as bug list|show other bugs|edit|take)\)/gi, '');
  if (label === 'Status') {
    const [, status = '', resolution = '', original] =
      /^(\S*)\s*(\S*)(?:\s+of\s+bug\s+(\d+))?/.exec(value) ?? [];
    return [
      ['status', status],
      ['resolution', resolution],
      ['dup_id', original ?? ''],
    ];
  }
  if (label === 'Reported' || label === 'Modified') {
    const [date = '', reporter] = value.replace(/ \(History\)$/, '').split(' by ');
    return reporter
      ? [
          [label, date],
          ['reporter', reporter],
        ]
      : [[label, date]];
  }
  // The classification stands before the product, in brackets.
  if (label === 'Product') return [[label, value.replace(/^\[[^\]]+\] /, '')]];
  if (label === 'Importance') {
    const [priority = '', severity = ''] = value.split(/\s+/);
    return [
      ['priority', priority],
      ['severity', severity],
    ];
  }
  // The label of a bug's clones is lost in capture, which leaves its colon.
  return [[label || 'clones', value]];
}

type AddField = (label: string, value: string) => void;

/** Reads the ragged table, whose cells may span lines, and gives the index of the line after it. */
function readTable(lines: string[], add: AddField): number {
  const start = lines.findIndex((line) => line.startsWith('|'));
  let end = start;
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const isRow = /^\|(?: *[^|]{0,60}: *\||[-| ]+$)|^[A-Z][^|]{0,50}: \|/.test(line);
    if (isRow) end = index + 1;
    // A cell of several lines opens after a label and closes with a pipe on a line of its own.
    else if (index === end && /: *\|\s*$/.test(lines[index - 1] ?? '')) {
      const close = lines.findIndex((later, at) => at >= index && later.startsWith('|'));
      if (
        close < 0 ||
        !(lines[close]?.trim() === '|' || LABEL.test(lines[close]?.split('|')[1]?.trim() ?? ''))
      )
        break;
      [index, end] = [close, close + 1];
    } else if (!line.startsWith('|') && line.trim()) break;
  }

  let label: string | undefined;
  let cells: string[] = [];
  const rows = lines.slice(start, end).filter((line) => !/^\|[-| ]*-[-| ]*$/.test(line));
  for (const cell of [...rows.join('\n').split('|'), ':']) {
    const isSummaryText = label === 'Summary' && !cells.some((each) => each.includes('\n'));
    if (!LABEL.test(cell.trim()) || isSummaryText) cells.push(cell);
    else {
      if (label !== undefined) add(label, cells.join('|').replace(/[|\s]+$/, ''));
      [label, cells] = [cell.trim().slice(0, -1), []];
    }
  }
  return end;
}

/** Reads a page copied from a browser, where each label has its value beside or under it. */
function readLabelledLines(lines: string[], add: AddField): number {
  const text = lines.join('\n');
  const starts = [
    text.search(COMMENT_HEADER),
    text.search(/^[ \t]*(?:Description|Comment \d+)(?:\s|$)/m),
  ].filter((start) => start >= 0);
  const end =
    starts.length > 0 ? text.slice(0, Math.min(...starts)).split('\n').length - 1 : lines.length;
  const fields: [string, string[]][] = [];
  for (const line of lines.slice(0, end)) {
    const [, label, value = ''] = LABELLED_LINE.exec(line) ?? [];
    const last = fields.at(-1);
    const isNoteLine =
      last?.[0] === 'Doc Text' &&
      !/^(Clone Of|Environment|Story Points|Last Closed)$/.test(label ?? '');
    if (label && !isNoteLine) fields.push([label, [value]]);
    else if (isNoteLine || last?.[1].join('') === '') last?.[1].push(line);
  }
  for (const [label, value] of fields) add(label, value.join('\n'));
  return end;
}
