import type { BugRecord, Comment } from '../../../bug/record.ts';
import { JIRA_KEY } from '../tracker.ts';
import type { ReadContext } from '../../../readers/context.ts';
import { type DateReader, dateReader, parseDate } from '../../../readers/dates.ts';
import { FieldBag } from '../../../readers/field-bag.ts';
import { jiraRecord, jiraReference, markupFrom } from './fields.ts';
import { readDetails } from './page-details.ts';

/** The breadcrumb names the project and then the issue, and the title follows it. */
const BREADCRUMB = new RegExp(
  String.raw`^[ \t]*(?:1\. )?(?<project>\S.*)\n\s*(?:\d\. (?:${JIRA_KEY} .*\n\s*\d\. )?)?(?<key>${JIRA_KEY})[ \t]*\n\s*(?<title>\S.*)`,
  'm',
);
const MENU =
  /Uploaded image for project|XML\s*Word\s*Printable|Start watching this issue|Vote for this issue/;
const COMMENT_HEADER =
  /^\s*(?:Permalink\s+)?(\S.{0,80}?) added a comment - (.+?)(?: - edited)?(?:\s*(?:- )?(Restricted to .+|Internal.*))?$/;
const PART_AFTER_DESCRIPTION =
  /^(?:Attachments|Issue Links|Sub-Tasks|Activity|People|Dates|Assignee:|Votes:)$/;

export function isJiraPage(text: string): boolean {
  return MENU.test(text) && BREADCRUMB.test(text.slice(0, 4000));
}

const indentOf = (line: string): number => line.length - line.trimStart().length;

export function readJiraPage(text: string, context: ReadContext): BugRecord {
  const breadcrumb = BREADCRUMB.exec(text.slice(0, 4000));
  const { project = '', key, title = '' } = breadcrumb?.groups ?? {};
  const reference = jiraReference(key, undefined, context.source.url);
  const lines = text.slice((breadcrumb?.index ?? 0) + (breadcrumb?.[0].length ?? 0)).split('\n');

  const bag = new FieldBag();
  bag.add('project', [project]);
  bag.add('summary', [title]);
  const rest = lines.slice(readDetails(lines, bag));
  const descriptionEnd = endOfDescription(rest);
  bag.add('description', [dedent(rest.slice(0, descriptionEnd))]);
  const after = rest.slice(descriptionEnd);
  const spans = commentSpans(after);
  // A comment may quote a program's `Created:` line.
  const outside = [...after];
  for (const { start, end } of spans) outside.fill('', start, end);
  for (const [, label = '', date = ''] of outside
    .join('\n')
    .matchAll(/^[ \t]*(Created|Updated|Resolved):\s*(\d.*)$/gm)) {
    if (parseDate(date)) bag.add(label, [date]);
  }

  const readDate = dateReader(context, reference.key);
  const record = jiraRecord(reference, bag, { readDate, markup: markupFrom(bag, 'plain') });
  const comments = spans.map((span, index) => readComment(after, span, index + 1, readDate));
  return { ...record, discussion: comments.length > 0 ? { comments, isWhole: false } : undefined };
}

const isHeading = (line: string): boolean => PART_AFTER_DESCRIPTION.test(line.trim());

/** A reporter may write such a heading too, and then the page's own comes later. */
const isLastOfItsKind = (lines: string[], index: number): boolean =>
  lines.findLastIndex((line) => line.trim() === lines[index]?.trim()) <= index + 1;

/** Without headings, the description ends where the column of people begins, indented further. */
function endOfDescription(lines: string[]): number {
  const found = lines.findIndex(
    (line, index) =>
      (isHeading(line) && (line.trim() !== 'Attachments' || isLastOfItsKind(lines, index))) ||
      COMMENT_HEADER.test(line),
  );
  if (found < 0) return lines.length;
  const marker = lines[found] ?? '';
  if (marker.trim() !== 'Votes:') return found;
  const isPerson = (line: string): boolean =>
    line.trim() !== '' && indentOf(line) === indentOf(marker);
  const peopleStart = lines.slice(0, found).findLastIndex((line) => !isPerson(line)) + 1;
  // Linked issues stand between the two, each with a title that may be restricted.
  const links = lines.slice(0, peopleStart).findIndex((line) => LINK_PHRASE.test(line.trim()));
  return links < 0 ? peopleStart : links;
}

const LINK_PHRASE =
  /^(?:blocks|clones|duplicates|depends on|relates to|links to|mentioned on|causes|incorporates|is (?:\w+ ){1,2}(?:by|to|of))$/;

function dedent(lines: string[]): string {
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(indent)).join('\n');
}

/** Indexes of a comment's header, of the line after its text, and of the next header. */
interface CommentSpan {
  start: number;
  end: number;
  next: number;
}

function commentSpans(lines: string[]): CommentSpan[] {
  const starts = lines.flatMap((line, index) => (COMMENT_HEADER.test(line) ? [index] : []));
  const spans: CommentSpan[] = [];
  let previous: string | undefined;
  for (const [position, start] of starts.entries()) {
    const [, name, date = ''] = COMMENT_HEADER.exec(lines[start] ?? '') ?? [];
    // Each comment stands twice: whole, and collapsed to one line.
    const stamp = `${name} ${date}`;
    if (previous && stamp.startsWith(previous) && stamp.length > previous.length) continue;
    previous = stamp;
    const next = starts[position + 1] ?? lines.length;
    const length = lines
      .slice(start, next)
      .findIndex((line) => /^(Show|Hide)$/.test(line.trim()) || isHeading(line));
    spans.push({ start, end: length < 0 ? next : start + length, next });
  }
  return spans;
}

function readComment(
  lines: string[],
  { start, end, next }: CommentSpan,
  number: number,
  readDate: DateReader,
): Comment {
  const [, name, date = '', restriction] = COMMENT_HEADER.exec(lines[start] ?? '') ?? [];
  return {
    number,
    author: { name },
    created: parseDate(date) && readDate(date),
    body: { syntax: 'plain', source: dedent(lines.slice(start + 1, end)) },
    isPrivate:
      Boolean(restriction) ||
      lines.slice(start + 1, next).some((line) => line.trimStart().startsWith('Restricted to ')),
  };
}
