// Divides the blocks of a section into entries: list items, table rows, and titled or plain paragraphs.
import type { List, Nodes, Table } from 'mdast';
import { type Block, paragraph, text, textOf } from '../../markup/nodes.ts';
import { urlsIn } from '../../markup/transform.ts';
import { CHANGE_URL, type CitingHabits } from './bug-links.ts';
import { type Citation, readCitations } from './citations.ts';
import { isDependencyUpdate, type Kind, kindOfLabel } from './kinds.ts';
import { labelIn, type Section } from './outline.ts';

export interface NoteEntry {
  kind?: Kind;
  component?: string;
  title?: string;
  /** Its text without the citations. */
  blocks: Block[];
  /** Its text as written. */
  written: Block[];
  citations: Citation[];
  /** It is a paragraph or part of one's subject, and so need not be a change at all. */
  isProse?: boolean;
  /** Its section lists changes as paragraphs, so it is one even so. */
  isChange?: boolean;
}

type Filing = Pick<NoteEntry, 'kind' | 'component' | 'isProse'>;

/** A line that only announces the entries, or says that there are none. */
const PREAMBLE =
  /^(?=(?:(?!\.\s)[^]){0,200}$)(?=[^]*\b(?:following|these|below)\b)[^]*\b(?:issues?|bugs?|fix(?:es|ed)?|problems|limitations|changes|updates|vulnerabilities|cves?)\b|^(?:this (?:section|page|part) (?:lists|describes|contains|provides)|this release .{0,60} the following|for (?:more|a (?:full|complete))|full changelog|see\b)|^\(?(?:none|n\/a|(?:there are )?(?:currently )?no (?:\w+ ){0,2}(?:issues|changes|fixes|bugs)\b.{0,40})\.?$/i;

const CONTINUATION =
  /^(?:(?:as a |the |possible |temporary )*work-?arounds?|to (?:work around|avoid|resolve|fix|recover)|(?:this|the) (?:issue|bug|problem|fix)\b|with this|now\b|it\b|as a (?:result|consequence)|consequently|for (?:example|more)|alternatively|however|then\b|note\b)/i;

/** The cells of these columns mean nothing without their heading. */
const NAMED_COLUMN =
  /^(?:work-?arounds?|status|affect\w+.*|(?:fixed|found|resolved) in.*|.*versions?)$/i;

const isFiled = ({ citations }: NoteEntry): boolean =>
  citations.some(({ role }) => role === 'cited' || role === 'closed');

export const changeUrlOf = ({ written }: NoteEntry): string | undefined =>
  urlsIn(written).find((url) => CHANGE_URL.test(url));

function readEntry(written: Block[], filing: Filing, habits: CitingHabits): NoteEntry {
  const citations: Citation[] = [];
  const strip = (node: Nodes): Nodes[] => {
    if (node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote')
      return [{ ...node, children: node.children.flatMap(strip) as never[] }];
    if (node.type !== 'paragraph') return [node];
    const read = readCitations(node, habits);
    for (const citation of read.citations) citations.push(citation);
    return read.rest ? [read.rest] : [];
  };
  return { ...filing, blocks: written.flatMap(strip) as Block[], written, citations };
}

function append(entry: NoteEntry, more: NoteEntry): void {
  for (const block of more.blocks) entry.blocks.push(block);
  for (const block of more.written) entry.written.push(block);
  for (const citation of more.citations) entry.citations.push(citation);
}

/** A nested list is part of its item, unless the item only labels it or its items cite bugs of their own. */
function readList(list: List, filing: Filing, habits: CitingHabits): NoteEntry[] {
  return list.children.flatMap((item) => {
    const children = item.children as Block[];
    const lists = children.filter((child) => child.type === 'list');
    const own = readEntry(
      children.filter(({ type }) => type !== 'list'),
      filing,
      habits,
    );
    if (lists.length === 0) return [own];

    const label = textOf(own.written).replace(/:$/, '');
    const isLabel =
      /^\S+(?: \S+){0,3}$/.test(label) &&
      !/[.!]$/.test(label) &&
      urlsIn(own.written).length === 0 &&
      !isFiled(own) &&
      !isDependencyUpdate(label);
    const kind = isLabel ? kindOfLabel(label) : undefined;
    const inner = isLabel ? { ...filing, ...(kind ? { kind } : { component: label }) } : filing;
    const nested = lists.flatMap((each) => readList(each, inner, habits));
    if (isLabel || (PREAMBLE.test(label) && !label.includes('. ') && !isFiled(own))) return nested;
    return nested.filter(isFiled).length > 1
      ? [own, ...nested]
      : [readEntry(children, filing, habits)];
  });
}

function readTable(
  { children: [header, ...rows] }: Table,
  filing: Filing,
  habits: CitingHabits,
): NoteEntry[] {
  const names = header?.children.map((cell) => textOf(cell)) ?? [];
  const column = (name: RegExp): number => names.findIndex((each) => name.test(each));
  const [component, type] = [
    column(/^(?:component|area|module)s?$/i),
    column(/^(?:issue )?type$/i),
  ];
  const isText = (index: number): boolean =>
    index !== component &&
    index !== type &&
    !/^(?:priority|severity|reporter|contributor|assignee|author)$/i.test(names[index] ?? '');
  return rows.map(({ children: cells }) => {
    const written = cells.flatMap((cell, index) => {
      const name = names[index] ?? '';
      if (!isText(index)) return [];
      if (!NAMED_COLUMN.test(name)) return paragraph(cell.children);
      const isEmpty = /^(?:none|n\/a|\W*)\.?$/i.test(textOf(cell));
      return isEmpty ? [] : paragraph([text(`${name}: `), ...cell.children]);
    });
    const entry = readEntry(written, filing, habits);
    return {
      ...entry,
      kind: kindOfLabel(textOf(cells[type] ?? [])) ?? filing.kind,
      component: /^[^,.][^,]*/.exec(textOf(cells[component] ?? []))?.[0] ?? filing.component,
      isProse: true,
    };
  });
}

/** Yetus heads each note with a list of one item: `KEY | Major | **Title**`. */
function readNoteHeader(block: Block, filing: Filing, habits: CitingHabits): NoteEntry | undefined {
  const line =
    block.type === 'list' && block.children.length === 1 && block.children[0]?.children[0];
  if (!line || line.type !== 'paragraph') return undefined;
  const [, title] = /^\S+ \| \w+ \| [* ]*(.*[^* ])/.exec(textOf(line)) ?? [];
  return title
    ? { ...readEntry([paragraph(line.children.slice(0, 1))], filing, habits), title, isProse: true }
    : undefined;
}

function readBlocks(blocks: Block[], filing: Filing, habits: CitingHabits): NoteEntry[] {
  const entries: NoteEntry[] = [];
  const isAboutBugs = filing.kind === 'fixed' || filing.kind === 'known';
  /** The entry that the next block may continue. */
  let open: NoteEntry | undefined;
  for (const [index, block] of blocks.entries()) {
    const header = readNoteHeader(block, filing, habits);
    const lead = textOf(
      blocks[index - 1]?.type === 'paragraph' ? (blocks[index - 1] as Block) : [],
    );
    if (header) entries.push((open = header));
    else if (block.type === 'thematicBreak') open = undefined;
    else if (open?.title) append(open, { ...readEntry([block], filing, habits), citations: [] });
    else if (block.type === 'list' || block.type === 'table') {
      const isDetail = lead.endsWith(':') && !PREAMBLE.test(lead) && lead.split(' ').length > 4;
      const inner = { ...filing, isProse: filing.isProse || isDetail };
      const items =
        block.type === 'list' ? readList(block, inner, habits) : readTable(block, inner, habits);
      const isSteps = isDetail || (block.type === 'list' && block.ordered);
      if (isAboutBugs && open && isSteps && items.filter(isFiled).length < 2)
        append(open, readEntry([block], filing, habits));
      else {
        for (const item of items) entries.push(item);
        open = items.at(-1);
      }
    } else {
      const entry = readEntry([block], { ...filing, isProse: true }, habits);
      const words = textOf(entry.blocks);
      const isCitationOnly = entry.blocks.length === 0;
      const isSequel =
        isAboutBugs &&
        (block.type !== 'paragraph' ||
          labelIn(block) !== undefined ||
          CONTINUATION.test(words) ||
          lead.endsWith(':'));
      const isOwnBug = open && isFiled(open) && isFiled(entry) && !isCitationOnly;
      if (open && (isCitationOnly || isSequel) && !isOwnBug) append(open, entry);
      else if (isFiled(entry) || (block.type !== 'code' && !isPreamble(words, blocks[index + 1])))
        entries.push((open = entry));
      else open = undefined;
    }
  }
  return entries;
}

function isPreamble(words: string, next: Block | undefined): boolean {
  const isLeadIn = next?.type === 'list' && words.split(' ').length <= 4;
  // Before a listing, "the following" is an error or a command, and the line is an entry.
  return isLeadIn || (next?.type !== 'code' && PREAMBLE.test(words));
}

/** A section's own label is the title of its one entry if prose follows, and else names a component. */
export function entriesOf(section: Section, habits: CitingHabits): NoteEntry[] {
  const { kind, label, blocks } = section;
  const isAboutBugs = kind === 'fixed' || kind === 'known';
  const component =
    section.component ?? (isAboutBugs || !kind || kind === 'mixed' ? label : undefined);
  const isWriteUp = kind === 'feature' && (label ?? section.component) !== undefined;
  const entries = readBlocks(blocks, { kind, component, isProse: isWriteUp }, habits);
  const isListOfParagraphs =
    !label && !isWriteUp && kind && blocks.every(({ type }) => type === 'paragraph');
  if (isListOfParagraphs) return entries.map((entry) => ({ ...entry, isChange: true }));
  const [first] = entries;
  const isTitled =
    label &&
    label.split(' ').length > 2 &&
    first &&
    blocks[0]?.type === 'paragraph' &&
    first.written[0] === blocks[0] &&
    entries.filter(isFiled).length < 2;
  if (!isTitled || !(isAboutBugs || (kind === 'feature' && entries.some(isFiled)))) {
    return entries;
  }
  const heading = readEntry([paragraph(section.labelNodes ?? [])], {}, habits);
  const whole = readEntry(blocks, { kind, component: section.component }, habits);
  return [
    {
      ...whole,
      title: textOf(heading.blocks) || undefined,
      citations: [...heading.citations, ...whole.citations],
    },
  ];
}
