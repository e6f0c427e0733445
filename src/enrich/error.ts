// The message that someone with the bug would search for.
import { type Block, paragraph, text, textOf } from '../markup/nodes.ts';
import type { Facts } from '../bug/bug.ts';
import { isSentence } from '../markup/plain/line-kind.ts';
import type { SectionKind } from '../prose/template.ts';
import { COMPLAINT, type ErrorCandidate, findErrorCandidates } from './error-candidates.ts';
import { beforeFix, type ProseFact, type Passage } from './passage.ts';
import { findBest, type Finder, NEVER } from './scoring.ts';
import { type Section, sectionsOf } from './sections.ts';
import { anyOf } from './wording.ts';

const MAX_LENGTH = 400;

interface Candidate extends ErrorCandidate {
  passage: Passage;
  section?: SectionKind;
  isLate?: boolean;
  /** No complaint that tells anything comes before it. */
  isFirst: boolean;
  /** How many of the title's words it has. */
  titleWords: number;
  /** The reporter's own words speak of an error or a failure. */
  isExpected: boolean;
}

/** What a tool says of every failure, after or before the line that tells which. */
const GENERIC = anyOf(
  String.raw`(?:returned|with|bad|non-zero) (?:\d+ )?exit (?:status|code)|exit(?:ed)? with|exit (?:value|code) was|returned:? \d+$|make(?:\[\d+\])?: \*+|recipe for target|(?:build|commands?|compiler?|compilation) failed|\] Error \d+$|failed(?: \w+)? ?: 0|(?:unable to|cannot|can't|could not) (?:reproduce|replicate)|(?:back|stack ?)trace|most recent call last|fatal exception|treated as errors|failed state|(?:failed|unable) to run command|killed with signal|failed to build after|exiting with uncaught|runtime error -+|an? (?:\w+ )?error (?:has )?occurred|^\W*(?:\w+ )?(?:errors?|exception|failed|warning)\W*$`,
);
/** No program speaks so, or in three sentences. */
const PERSONAL = /\b(?:I|[Ww]e|[Mm]y|seems?|should|this|that from)\b|\. [A-Z].*\. [A-Z]/;

const TELLS_OF_ERROR =
  /error|exception|crash|fail|abort|panic|segfault|warn|message|complain|traceback/i;
const EARLY_COMMENTS = 3;
const MAX_COMMENTS = 9;

const complains = ({ words, strength, isLabelled }: ErrorCandidate): boolean =>
  strength > 0 || isLabelled || COMPLAINT.test(words);

const opensWithComplaint = ({ words, strength, isOutput }: Candidate): boolean =>
  !strength && words.search(COMPLAINT) === 0 && (isOutput || !isSentence(words));

const isPersonal = ({ words, isOutput, isQuoted, strength }: Candidate): boolean =>
  isOutput || isQuoted || /Error: /.test(words)
    ? !strength && /\bI\b/.test(words)
    : PERSONAL.test(words);

const wordsIn = (line: string): Set<string> => new Set(line.toLowerCase().match(/[a-z_]{4,}/g));

/** Logs are often put at the end of a report, after the one paragraph that says what was expected. */
function observedIn({ kind, blocks }: Section): Block[] {
  if (kind === 'workaround') return [];
  if (kind !== 'expected') return blocks;
  const [first, ...rest] = blocks;
  return first?.type === 'paragraph' && !textOf(first).endsWith(':') ? rest : [];
}

function candidates(passages: Passage[], { title = '' }: Facts): Candidate[] {
  const [report] = passages;
  if (!report) return [];
  const inTitle = wordsIn(title);
  // What is printed after the fix is mostly the output of the fixed program.
  const witnesses = beforeFix(passages).filter(({ isNotice }) => !isNotice);
  const inThread = witnesses.slice(0, MAX_COMMENTS + 1).flatMap((passage, index) =>
    sectionsOf(passage.blocks).flatMap((section) =>
      findErrorCandidates(observedIn(section)).map((line) => ({
        ...line,
        passage,
        section: section.kind,
        isLate: index > EARLY_COMMENTS,
        titleWords: inTitle.intersection(wordsIn(line.words)).size,
      })),
    ),
  );
  const titled = findErrorCandidates([paragraph([text(title)])]);
  const lines = [
    ...inThread,
    ...titled.map((line) => ({ ...line, passage: report, titleWords: 0 })),
  ];
  if (lines.length === 0) return [];

  const first = lines.find((line) => complains(line) && !GENERIC.test(line.words));
  const prose = textOf(report.blocks.filter(({ type }) => type !== 'code'));
  const isExpected = TELLS_OF_ERROR.test(`${title} ${prose}`);
  return lines.map((line) => ({ ...line, isFirst: line === first, isExpected }));
}

export const ERROR: Finder<Candidate> = {
  candidates,
  features: {
    shaped: [21, ({ strength }) => strength > 0],
    first: [18, ({ isFirst }) => isFirst],
    announced: [16, ({ isAnnounced }) => isAnnounced],
    underActual: [13, ({ section }) => section === 'actual'],
    expected: [11, ({ isExpected }) => isExpected],
    twoTitleWords: [9, ({ titleWords }) => titleWords >= 2],
    namesThing: [9, /\w[._/]\w|['"‘`]\S+['"’]|[a-z][A-Z]/],
    opensWithComplaint: [8, opensWithComplaint],
    fourTitleWords: [8, ({ titleWords }) => titleWords >= 4],
    oneTitleWord: [7, ({ titleWords }) => titleWords >= 1],
    generic: [-10, GENERIC],
    inComment: [-12, ({ passage }) => passage.comment > 0],
    noComplaint: [-14, (line) => !complains(line)],
    endsInAddress: [-14, /https?:\S+$/],
    late: [-16, ({ isLate = false }) => isLate],
    prose: [-30, (line) => !(line.strength || line.isOutput || line.isAnnounced || line.isQuoted)],
    personal: [NEVER, isPersonal],
  },
  leastScore: 33,
  show: ({ words }) => shorten(words.replace(/^[\s:]+/, '')),
};

export const findError = (passages: Passage[], facts: Facts): ProseFact[] =>
  findBest('error', ERROR, passages, facts);

export function shorten(whole: string, length = MAX_LENGTH): string {
  const line = whole.replaceAll(/\s+/g, ' ').trim();
  if (line.length <= length) return line;
  const cut = line.lastIndexOf(' ', length - 1);
  return `${line.slice(0, cut > length / 2 ? cut : length - 1).toWellFormed()}…`;
}
