import { unfolded } from '../../markup/components.ts';
import { type Block, textOf } from '../../markup/nodes.ts';
import type { Body } from '../../bug/draft.ts';
import { sectionKindOf } from '../../prose/template.ts';
import { exactTermsIn } from '../exact.ts';
import type { BugLine } from '../known-lines.ts';
import { bugLinesIn } from './bug-lines.ts';
import { MAX_TEXT } from '../index-format.ts';
import { type Counts, countTerms, type Field, type Weighted } from './term-counts.ts';

/** What the search indexes and the list of similar bugs need of one bug. */
export interface SearchDocument extends Counts {
  /** For excerpts, and to confirm a phrase. */
  text: string;
  /** Its exact names. */
  marks: Weighted;
  lines: BugLine[];
}

export interface Searchable {
  title: string;
  components?: string[];
  error?: string;
  body: Body;
  /** The release note, the workaround and any article. */
  notes: Block[];
}

/** BM25F's fields: what a word weighs, the usual number of words, and how much having more counts against it. */
const FIELDS = {
  title: { weight: 3.5, usual: 10, penalty: 0.8 },
  components: { weight: 2, usual: 2, penalty: 0 },
  prose: { weight: 1, usual: 50, penalty: 0.6 },
  code: { weight: 0.5, usual: 55, penalty: 0.6 },
  comments: { weight: 0.9, usual: 90, penalty: 0.6 },
  rest: { weight: 0.2, usual: 60, penalty: 0.6 },
};

/** A pasted log can be megabytes. Its start says what it is about, so the rest counts for less. */
const OPENING = /^[^]{0,3000}.{0,1000}/;

/** Clock times and memory addresses, by which nobody looks for a bug. */
const VOLATILE = /(?:\d{2,4}-)?\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?|\b0x[\da-f]{9,}\b/g;

function fieldOf(name: keyof typeof FIELDS, text: string): Field {
  const { weight, usual, penalty } = FIELDS[name];
  return [
    text.replaceAll(VOLATILE, ' '),
    (length) => weight / (1 - penalty + (penalty * length) / usual),
  ];
}

const isTemplateHeading = (block: Block): boolean =>
  block.type === 'heading' && sectionKindOf(textOf(block)) !== undefined;

/** Quoted replies, copied threads and notices repeat other text, so they are not searched. */
export function documentOf({
  title,
  components = [],
  error = '',
  body,
  notes,
}: Searchable): SearchDocument {
  const report = [...unfolded(body.report), ...notes].filter((block) => !isTemplateHeading(block));
  const [reportText, ...comments] = [
    report,
    ...body.discussion.posts
      .filter(({ isNotice }) => !isNotice)
      .map(({ blocks }) => unfolded(blocks)),
  ].map(textOf);

  const commentText = comments.join('\n');
  const rest = [textOf(body.attachments)];
  const opening = (text: string): string => {
    const [start = ''] = OPENING.exec(text) ?? [];
    // The two overlap, so that a phrase across the cut is found.
    if (start !== text) rest.push(text.slice(text.lastIndexOf(' ', start.length - 40) + 1));
    return start;
  };
  const counts = countTerms([
    fieldOf('title', title),
    fieldOf('components', components.join(' ')),
    fieldOf('prose', opening(textOf(report.filter(({ type }) => type !== 'code')))),
    fieldOf('code', opening(textOf(report.filter(({ type }) => type === 'code')))),
    fieldOf('comments', opening(commentText)),
    fieldOf('rest', rest.join('\n')),
  ]);

  const lines = bugLinesIn({ title, error, report: reportText ?? '', comments: commentText });

  const whole = [title, reportText, ...comments, textOf(body.attachments)].join('\n');
  const names = exactTermsIn(whole);
  const marks = { terms: names, weights: names.map(() => 1) };
  return { text: keptText(whole), ...counts, marks, lines };
}

/** The title, and then the start of the text with each of its lines once. */
function keptText(text: string): string {
  const [title, ...lines] = text.slice(0, MAX_TEXT * 10).split('\n');
  const kept = new Set(lines.map((line) => line.replaceAll(/\s{2,}|\t/g, ' ').trim()));
  kept.delete('');
  const joined = [title, ...kept].join('\n');
  // A text that fills `MAX_TEXT` is known to be cut.
  return (text.length > MAX_TEXT * 10 ? joined.padEnd(MAX_TEXT) : joined).slice(0, MAX_TEXT);
}
