import { NOTICES } from '../../notices.ts';
import type { Comment, Markup } from '../../../bug/record.ts';
import type { DateReader } from '../../../readers/dates.ts';
import { hasSpamTag, personIn } from './fields.ts';

const DATE = String.raw`\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?(?: [A-Z]{2,5}\b| [+-]\d\d(?:\d\d)?)?`;

const LABEL = String.raw`(?:Description|Comment #?\d+)`;

/** `Comment 3 Jo Doe 2017-06-20 09:00:00 UTC`, on one line or on three, with the label first or last. */
export const COMMENT_HEADER = new RegExp(
  String.raw`^[| \t]{0,8}(?:\[?Private\]?\s{1,4})?(?:${LABEL}\s{1,8}(?<author>[^\n]{1,80}?)\s{1,8}(?<date>${DATE})|(?<name>\S[^\n]{0,80}?)\s{1,8}(?<time>${DATE})\s{1,8}${LABEL}\b)(?:\s{1,4}\[?Private\]?$)?`,
  'gm',
);

/** Follows the header of a comment that is collapsed because of its tags. */
const COLLAPSED = /^\s*Comment hidden \(([^)\n]+)\)/;

const { closedByAdvisory, duplicateOf, duplicatedBy, reply, attachment } = NOTICES;
const COMMENT_START = new RegExp(
  `(?<!^)(?=${[closedByAdvisory, duplicateOf, duplicatedBy, reply, attachment].map(({ source }) => source.replace('(\\d+)', '\\d+')).join('|')})`,
);

/** A long line with no others around it has lost its breaks. */
function pageText(source: string): Markup {
  const trimmed = source.trim();
  return { syntax: trimmed.includes('\n') ? 'plain' : 'flattened', source: trimmed };
}

/** Reads what follows the table of fields on a bug's page. */
export function readPageThread(text: string, readDate: DateReader): Comment[] {
  const headers = [...text.matchAll(COMMENT_HEADER)];
  if (headers.length === 0) return readUnheadedThread(text);

  const headed = headers.map(({ 0: header, index, groups = {} }, position): Comment => {
    const source = withoutFooter(text.slice(index + header.length, headers[position + 1]?.index));
    const isSpam = hasSpamTag(COLLAPSED.exec(source)?.[1]?.split(',') ?? []) || undefined;
    return {
      number: Number(/Comment #?(\d+)/.exec(header)?.[1] ?? 0),
      author: personIn(groups.author ?? groups.name),
      created: readDate(groups.date ?? groups.time),
      body: pageText(source),
      isPrivate: isSpam || /\bPrivate\b/.test(header),
      isSpam,
    };
  });
  // Some captures keep the description's header only, and put the later comments before it.
  const isOnlyHeader = headed.length === 1 && headed[0]?.number === 0;
  const before = text.slice(0, headers[0]?.index);
  return isOnlyHeader && before.trimEnd().endsWith('|')
    ? [...headed, ...readUnheadedThread(before)]
    : headed;
}

function withoutFooter(text: string): string {
  const [before = '', footer] = text.split('You need to log in before you can comment');
  const body = footer === undefined ? before : before.trimEnd().replace(/\nNote$/, '');
  return body.trimEnd().replace(/(?<!\S)\|$/, '');
}

/** Later comments run together in the table's last cell, and the description comes after it. */
function readUnheadedThread(text: string): Comment[] {
  const lines = text.split('\n');
  const cellEnd = lines.findLastIndex(
    (line) => /(?:^|\s)\|$/.test(line.trimEnd()) && !/^\s*\|./.test(line),
  );
  const description = withoutFooter(lines.slice(cellEnd + 1).join('\n')).trim();
  const comments = withoutFooter(lines.slice(0, cellEnd + 1).join('\n'))
    .split(COMMENT_START)
    .filter((part) => part.trim());
  return [
    ...(description ? [{ number: 0, body: pageText(description) }] : []),
    ...comments.map((source, index) => ({ number: index + 1, body: pageText(source) })),
  ];
}
