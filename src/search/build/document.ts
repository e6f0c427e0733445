import { unfolded } from '../../markup/components.ts';
import { type Block, textOf } from '../../markup/nodes.ts';
import type { Body } from '../../bug/draft.ts';
import { isErrorDenied, locateError, mayBeError } from '../../prose/error-line.ts';
import { sectionKindOf } from '../../prose/template.ts';
import { exactTermsIn } from '../exact.ts';
import { signatureOf } from '../signature.ts';
import { countTerms, type Weighted } from './term-counts.ts';
import { WORD } from '../words.ts';

/** What the search indexes and the list of similar bugs need of one bug. */
export interface SearchDocument {
  /** For Pagefind. */
  text: string;
  /** How often each word stands in the title, the report and the comments, weighted in that order. */
  words: Weighted;
  /** The terms of its error lines, weighted by how surely they are its symptom, and its exact names. */
  marks: Weighted;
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
const MAX_ERROR_LINES = 300;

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

  const signatures = new Map<string, number>();
  addErrors(commentText, 1, signatures);
  addErrors(`${title}\n${reportText}`, 2, signatures);
  addErrors(error, 3, signatures);

  const whole = [title, reportText, ...comments, textOf(body.attachments)].join('\n');
  for (const term of exactTermsIn(whole)) signatures.set(term, 1);
  const marks = { terms: [...signatures.keys()].join(' '), weights: [...signatures.values()] };
  return { text: withoutRepeats(whole), words, marks };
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

function addErrors(text: string, weight: number, signatures: Map<string, number>): void {
  const lines = text.split('\n');
  const wholes = new Set<string>();
  for (const [index, line] of lines.entries()) {
    if (wholes.size >= MAX_ERROR_LINES) return;
    const signature = mayBeError(line) && !isDenied(line, lines[index - 1]) && signatureOf(line);
    if (!signature) continue;
    wholes.add(signature.whole);
    for (const term of [signature.whole, ...signature.closer, ...signature.runs])
      signatures.set(term, weight);
  }
}

function isDenied(line: string, previous = ''): boolean {
  if (!/not |n['’]t|no |never|without/i.test(`${previous.slice(-200)} ${line.slice(0, 300)}`))
    return false;
  const start = locateError(line)?.start ?? line.search(/["“]/) + 1;
  return isErrorDenied(`${previous}\n${line.slice(0, start)}`);
}
