// The message that someone with the bug would search for.
import { type Block, paragraph, text, textOf } from '../markup/nodes.ts';
import type { SectionKind } from '../prose/template.ts';
import { COMPLAINT, type ErrorCandidate, findErrorCandidates, TAGGED } from './error-candidates.ts';
import { beforeFix, type ProseFact, type Passage } from './passage.ts';
import { type Feature, pickBest } from './scoring.ts';
import { type Section, sectionsOf } from './sections.ts';
import { anyOf } from './wording.ts';

const MAX_LENGTH = 400;

interface Candidate extends ErrorCandidate {
  comment: number;
  section: SectionKind;
  /** How many of the title's words it has. */
  titleWords: number;
  /** It is from a late comment, or the report tells of no failure. */
  isAside: boolean;
}

/** What a tool says of every failure, after or before the line that tells which. */
const GENERIC = anyOf(
  String.raw`(?:returned|with|bad|non-zero) (?:\d+ )?exit (?:status|code)|exit(?:ed)? with|make(?:\[\d+\])?: \*+|recipe for target|(?:build|command|compiler?|compilation) failed|\] Error \d+$|failed: 0|(?:unable to|cannot|can't|could not) (?:reproduce|replicate)|(?:back|stack ?)trace|most recent call last|fatal exception|treated as errors|killed with signal|failed to build after|exiting with uncaught|runtime error -+|an? (?:\w+ )?error (?:has )?occurred\W*$|^\W*(?:\w+ ){0,2}(?:errors?|exception|failed|warning)\W*$`,
);
/** No program speaks so, or in three sentences. */
const PERSONAL = /\b(?:I|[Ww]e|[Mm]y|seems?|should|this|that from)\b|\. [A-Z].*\. [A-Z]/;

const FEATURES: Feature<Candidate>[] = [
  [2, ({ strength }) => strength > 0],
  [1, ({ strength }) => strength > 3],
  [1, ({ strength }) => strength > 4],
  [1, ({ words, strength }) => strength > 0 || COMPLAINT.test(words)],
  [1, ({ isOutput, isAnnounced }) => isOutput || isAnnounced],
  [2, ({ isAnnounced }) => isAnnounced],
  [
    1,
    ({ words, strength }) =>
      strength === 0 &&
      (COMPLAINT.exec(words)?.index === 0 || (TAGGED.test(words) && COMPLAINT.test(words))),
  ],
  [1, ({ titleWords }) => titleWords > 0],
  [1, ({ titleWords }) => titleWords > 2],
  [1, ({ section }) => section === 'actual'],
  [-1, ({ comment, section }) => comment > 0 || section === 'expected'],
  [-2, ({ isAside }) => isAside],
  [-2, /\[(?:DEBUG|INFO|TRACE)\]|^DEBUG: /],
  [-5, GENERIC],
  [
    -5,
    ({ words, isOutput, strength }) =>
      (!isOutput || (strength === 0 && /\bI\b/.test(words))) && PERSONAL.test(words),
  ],
];
const LEAST_SCORE = 3;

const TELLS_OF_ERROR =
  /error|exception|crash|fail|abort|panic|segfault|warning|unable|cannot|prevent|broke|break|missing|(?:not|n't) (?:work|start|run|build)/i;
const OTHER_PROBLEM = /\b(?:similar|different|another|new|separate) (?:issue|problem|error)/i;
const EARLY_COMMENTS = 5;

/** What is printed after the fix is mostly the output of the fixed program. */
const witnesses = (passages: Passage[]): Passage[] =>
  beforeFix(passages)
    .filter((each) => !each.isNotice && (each.comment === 0 || !OTHER_PROBLEM.test(each.text)))
    .slice(0, 2 * EARLY_COMMENTS);

const wordsIn = (line: string): Set<string> => new Set(line.toLowerCase().match(/[a-z_]{4,}/g));

/** Logs are often put at the end of a report, after the one paragraph that says what was expected. */
function observedIn({ kind, blocks }: Section): Block[] {
  if (kind === 'workaround') return [];
  if (kind !== 'expected') return blocks;
  const [first, ...rest] = blocks;
  return first?.type === 'paragraph' && !textOf(first).endsWith(':') ? rest : [];
}

export function findError(passages: Passage[], title = ''): ProseFact[] {
  const inTitle = wordsIn(title);
  const account = title + (passages[0]?.text ?? '');
  const lastEarly = !account || TELLS_OF_ERROR.test(account) ? EARLY_COMMENTS : 0;
  const candidates = witnesses(passages).flatMap(({ comment, blocks }, index) =>
    sectionsOf(blocks).flatMap((section) =>
      findErrorCandidates(observedIn(section)).map((candidate): Candidate => ({
        ...candidate,
        comment,
        section: section.kind,
        titleWords: inTitle.intersection(wordsIn(candidate.words)).size,
        isAside: index > lastEarly,
      })),
    ),
  );
  const titled = findErrorCandidates([paragraph([text(title)])])
    // People start titles with `Cannot` too, but seldom go on to a reason or a quoted name.
    .filter(({ words, strength, isAnnounced }) =>
      strength === 3 ? /: |["']\S+["']/.test(words) : strength > 0 || isAnnounced,
    )
    .map((candidate): Candidate => ({
      ...candidate,
      comment: 0,
      section: 'problem',
      titleWords: 0,
      isAside: false,
    }));
  const best =
    pickBest(candidates, FEATURES, LEAST_SCORE) ?? pickBest(titled, FEATURES, LEAST_SCORE);
  return best ? [{ fact: 'error', value: shorten(best.words), comment: best.comment }] : [];
}

export function shorten(whole: string, length = MAX_LENGTH): string {
  const line = whole.replaceAll(/\s+/g, ' ').trim();
  if (line.length <= length) return line;
  const cut = line.lastIndexOf(' ', length - 1);
  return `${line.slice(0, cut > length / 2 ? cut : length - 1).toWellFormed()}…`;
}
