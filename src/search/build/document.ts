import { unfolded } from '../../markup/components.ts';
import { type Block, textOf } from '../../markup/nodes.ts';
import type { Body } from '../../bug/draft.ts';
import { sectionKindOf } from '../../prose/template.ts';
import { exactTermsIn } from '../exact.ts';
import type { BugLine } from '../known-lines.ts';
import { bugLinesIn } from './bug-lines.ts';
import { countTerms, type Weighted } from './term-counts.ts';
import { WORD } from '../words.ts';

/** What the search indexes and the list of similar bugs need of one bug. */
export interface SearchDocument {
  /** For Pagefind. */
  text: string;
  /** How often each word stands in the title, the report and the comments, weighted in that order. */
  words: Weighted;
  /** Its exact names. */
  marks: Weighted;
  lines: BugLine[];
}

export interface Searchable {
  title: string;
  error?: string;
  body: Body;
  /** The release note, the workaround and any article. */
  notes: Block[];
}

const WEIGHTS = { title: 4, prose: 1, code: 0.3, comment: 0.3 };

/** A pasted log can be megabytes. Its start says what it is about, and its errors are indexed apart. */
const MAX_RANKED_CHARACTERS = 3000;

/** Clock times and memory addresses, by which nobody looks for a bug. */
const VOLATILE = /(?:\d{2,4}-)?\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?|\b0x[\da-f]{9,}\b/g;

const opening = (text: string): string => text.slice(0, MAX_RANKED_CHARACTERS);

const isTemplateHeading = (block: Block): boolean =>
  block.type === 'heading' && sectionKindOf(textOf(block)) !== undefined;

/** Quoted replies, copied threads and notices repeat other text, so they are not searched. */
export function documentOf({ title, error = '', body, notes }: Searchable): SearchDocument {
  const report = [...unfolded(body.report), ...notes].filter((block) => !isTemplateHeading(block));
  const [reportText, ...comments] = [
    report,
    ...body.discussion.posts
      .filter(({ isNotice }) => !isNotice)
      .map(({ blocks }) => unfolded(blocks)),
  ].map(textOf);

  const commentText = comments.join('\n');
  const words = countTerms([
    [opening(title), WEIGHTS.title],
    [opening(textOf(report.filter(({ type }) => type !== 'code'))), WEIGHTS.prose],
    [opening(textOf(report.filter(({ type }) => type === 'code'))), WEIGHTS.code],
    [opening(commentText), WEIGHTS.comment],
  ]);

  const lines = bugLinesIn({ title, error, report: reportText ?? '', comments: commentText });

  const whole = [title, reportText, ...comments, textOf(body.attachments)].join('\n');
  const names = exactTermsIn(whole);
  const marks = { terms: names.join(' '), weights: names.map(() => 1) };
  return { text: withoutRepeats(whole), words, marks, lines };
}

/** Logs and code repeat themselves. A line with no new word finds nothing new, and indexing it takes time. */
function withoutRepeats(text: string): string {
  const seen = new Set<string>();
  const hasNewWord = (line: string): boolean => {
    const known = seen.size;
    for (const word of line.toLowerCase().match(WORD) ?? []) seen.add(word);
    return seen.size > known;
  };
  return text.replaceAll(VOLATILE, ' ').split('\n').filter(hasNewWord).join('\n');
}
