// The message that someone with the bug would search for.
import { paragraph, text } from '../markup/nodes.ts';
import type { SectionKind } from '../prose/template.ts';
import { COMPLAINT, type ErrorCandidate, findErrorCandidates, TAGGED } from './error-candidates.ts';
import { beforeFix, type ProseFact, type Passage } from './passage.ts';
import { type Feature, pickBest } from './scoring.ts';
import { sectionsOf } from './sections.ts';
import { anyOf } from './wording.ts';

const MAX_LENGTH = 400;

interface Candidate extends ErrorCandidate {
  comment: number;
  section: SectionKind;
  /** How many of the title's words it has. */
  titleWords: number;
}

/** What a tool says of every failure, after or before the line that tells which. */
const GENERIC = anyOf(
  String.raw`(?:returned|with|bad|non-zero) (?:\d+ )?exit (?:status|code)|exit(?:ed)? with|make(?:\[\d+\])?: \*+|recipe for target|(?:build|command|compiler?|compilation) failed|(?:back|stack ?)trace|most recent call last|fatal exception|treated as errors|killed with signal|failed to build after|exiting with uncaught|runtime error -+|an? (?:\w+ )?error (?:has )?occurred\W*$|^\W*(?:\w+ ){0,2}(?:errors?|exception|failed|warning)\W*$`,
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
  [-1, ({ comment }) => comment > 0],
  [-2, /\[(?:DEBUG|INFO|TRACE)\]/],
  [-5, GENERIC],
  [-5, ({ words, isOutput }) => !isOutput && PERSONAL.test(words)],
];
const LEAST_SCORE = 3;

const TELLS_OF_ERROR =
  /error|exception|crash|fail|abort|panic|segfault|warning|unable|cannot|prevent|(?:not|n't) (?:work|start|run|build)/i;
const OTHER_PROBLEM = /\b(?:similar|different|another|new|separate) (?:issue|problem|error)/i;
const EARLY_COMMENTS = 5;

/**
 * The report, and the first comments if it speaks of an error. What is printed later is mostly
 * another problem, or the output of the fixed program.
 */
function witnesses(passages: Passage[], title: string): Passage[] {
  const account = title + (passages[0]?.text ?? '');
  const comments = !account || TELLS_OF_ERROR.test(account) ? EARLY_COMMENTS : 0;
  return (comments ? beforeFix(passages) : passages)
    .filter((each) => !each.isNotice && (each.comment === 0 || !OTHER_PROBLEM.test(each.text)))
    .slice(0, comments + 1);
}

const wordsIn = (line: string): Set<string> => new Set(line.toLowerCase().match(/[a-z_]{4,}/g));

export function findError(passages: Passage[], title = ''): ProseFact[] {
  const inTitle = wordsIn(title);
  const candidates = witnesses(passages, title).flatMap(({ comment, blocks: all }) =>
    sectionsOf(all)
      .filter(({ kind }) => kind !== 'expected' && kind !== 'workaround')
      .flatMap(({ kind: section, blocks }) =>
        findErrorCandidates(blocks).map((candidate): Candidate => {
          const titleWords = inTitle.intersection(wordsIn(candidate.words)).size;
          return { ...candidate, comment, section, titleWords };
        }),
      ),
  );
  const titled = findErrorCandidates([paragraph([text(title)])])
    .filter(({ strength, isAnnounced }) => strength > 0 || isAnnounced)
    .map((candidate): Candidate => ({
      ...candidate,
      comment: 0,
      section: 'problem',
      titleWords: 0,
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
