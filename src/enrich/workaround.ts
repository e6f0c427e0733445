// What someone with an affected version can do.
import { textOf } from '../markup/nodes.ts';
import { toMarkdown } from '../markup/serialise.ts';
import type { Facts } from '../bug/bug.ts';
import { isPlaceholder } from '../bug/placeholder.ts';
import { isAboutOtherProblem, type ProseFact, type Passage } from './passage.ts';
import { findBest, type Finder, NEVER } from './scoring.ts';
import { sectionsOf } from './sections.ts';
import { findStatements, neighbour, quote, quoteBlocks, type Statement } from './statements.ts';
import { anyOf, NOT, QUESTION } from './wording.ts';

const NAME = String.raw`(?:work(?:s|ed|ing)?[- ]?a?r?rounds?|(?:temp(?:orary)?|interim|short[- ]term) (?:fix|solution|hack)|mitigation|stop-?gap)`;
const PROBLEM = String.raw`(?:it|this|that(?! \w+ing)|things|(?:the|this|that|my|your|both) (?:\w+ )?(?:issue|problem|bug|error|crash|warning)s?|problem|issue)`;
/** Stems of what a user does to a program or its set-up. */
const DO = String.raw`(?:sett?|add|remov|(?:re-?|un)?install|downgrad|revert|disabl|chang|replac|renam|mov|edit|modif[yi]|comment|switch|uncheck|wrapp?|specif[yi]|forc|putt?|delet|us|enabl|copy|call|pass|turn|append|(?:re)?boot|rebuild|overrid|restart|kill|clean|clear|creat|defin|plac|avoid)`;

const NAMED = anyOf(NAME);
const IS_TO = anyOf(
  String.raw`(?:${NAME}|solution|trick|only way)(?: \S+){0,12} (?:is|was|be)(?: \w+)? to`,
);
const PRESENTED = anyOf(
  String.raw`${NAME}(?: [^\s,]+){0,12}?,? (?:is|was|w(?:ould|ill) be|seems to be|are)(?: \w+ly| just)?(?: to| that| \w+ing| as| URL|[:,]|$| [^\w\s]| ${DO}e?)|^(?:the|one|my|our) (?:\w+ )?${NAME} is`,
  String.raw`${NAME}(?:(?: \w+){0,4}[,\s]*:|[^.]{0,30} - |\W* URL|(?: \w+){0,3} (?:by|of) \w+ing)|^(?:\w+ )?${NAME}$`,
  String.raw`(?:as|^for|(?:can|could|would|should) be) (?:an? |I )?(?:\S+ ){0,2}${NAME}|(?:here(?: is|'s| are)?|found|following|c[ao]me up with)(?: [\w-]+){0,3} ${NAME}`,
  String.raw`(?:^\W*to|(?:able|managed) to|(?<!we )can|I) (?:\w+ly |just )?(?:work(?:ed)?|get)[- ]?around|works around|worked around th\w+`,
);
const MENTIONED = anyOf(
  String.raw`th(?:e|at|is|ese) (?:\w+ )?${NAME}(?!.*(?::$|\b(?:is|was|be)\b))`,
);
/** It speaks of one that stands elsewhere. */
const ELSEWHERE = anyOf(
  String.raw`(?:your|his|her|\w+'s(?<!here's|it's|that's)|previous|above|same) (?:\w+ )?${NAME}|${NAME} (?:\w+ )?(?:proposed|suggested|mentioned|posted|given|provided|above)(?!.*:)`,
);
const LACKING = anyOf(
  String.raw`(?:no|any|without|${NOT})(?: \w+){0,4} ${NAME}|${NAME}[^\w(]+(?:none|no|n/a|unknown|not)`,
);

/** An order, something done, or a step back to an older version. */
const DEED = String.raw`(?:^\W*|[,:] |\b(?:please|just|simply|now|is to) )${DO}e? (?!(?:of|is|was|by|case)\b)\S+|I(?:'ve| have)? (?:\w+ly |just |then )?(?:${DO}ed|set|put|had to|ended up)|downgrad(?:e|ed|ing) (?!prio|as)\S+|(?:revert|roll|go|switch)\w* back|revert(?:ing)? to`;
const ACTION = anyOf(
  String.raw`${DEED}|${DO}ing(?! of)|(?:if|when|once|after) (?:I|you|we|one) (?:\w+ly |just )?${DO}(?:e|ed)?|if (?:\S+ ){1,5}(?:is|are) ${DO}(?:ed)?`,
);
/** The grammar of a way to do something, whatever its verb. */
const MEANS = anyOf(
  String.raw`${DEED}|(?:^\W*|[,:;] |\b(?:that|but|and|then|so|is|as|by|after) )(?:\w+ly |just )?(?!\w*thing|during|according|including|regarding|following|test|clos|try|look|work|be|hav|see|go|gett|mark|resolv|miss|warn|show)[\w-]{2,}ing(?! of| is)`,
  String.raw`(?:if|when|once|after) (?:I|you|we|one) (?!have|want|need|are|can|could|would|still|do|think|see|get)\w+|if (?:\S+ ){1,5}(?:is|are) (?:set|\w+ed)`,
);
const ADVICE = anyOf(
  String.raw`(?:you|one|users?|developers?)(?:'d|'ll)? (?:can|better|could|may|should|must|(?:would |will )?(?:need|have) to)(?! (?:\w+ )?(?:see|find|not|be|get|notice|reproduce|test|close))|try \w+ing|recommend|suggest|please use`,
);
const UNDOES = anyOf(
  String.raw`(?:remov|delet|disabl|downgrad|revert|(?:un|re)install|chang|replac|switch)(?:e|ed|ing)?|comment\w* out|instead`,
);
const INTERIM = anyOf(
  String.raw`for (?:now|the (?:time being|moment))|mean ?(?:time|while)|temporarily|until (?:then|(?:\w+ ){1,4}(?:is|are|gets?))`,
);

const CURES = anyOf(
  String.raw`(?=fix|mi|re|sol|av|cu|co|pr|g|se|ap|wi|he)(?<!(?:not|n't|never|longer|should|would|could|may|might|please|can|I'll|to be) (?:\w+ )?)(?:fix(?:e[sd])?(?<!to fix)|(?:re)?solve[sd]|mitigates|avoid(?:s|ed)|cure[sd]|correct(?:s|ed)|prevents|restore[sd]|g[eo]ts? rid of|(?:(?:seem|appear)\w* to|will|helped) (?:have )?(?:fix|(?:re)?solv|correct)\w*) ${PROBLEM}`,
  String.raw`(?<!(?:not|n't|never|should|would) )(?:(?:goes|went|go) away|(?:is|was) gone|(?:do|does|did) the trick|(?:work|run)\w* (?:\w+ )?(?:again|for me)|now (?:it )?works|(?:issue|problem|error) (?:is|was) (?:gone|solved)|back to normal|(?:makes?|made|gets?|got|lets|allow(?:s|ed)) (?:\w+ ){1,3}(?:work|run)(?:ing)?)`,
);
/** Of a bug that `can be fixed by` something, the developers are speaking. */
const CURED_BY = anyOf(
  String.raw`(?:fix(?<!(?:be|we can|I can) (?:\w+ )?fix)|(?:re)?solv|avoid|around|circumvent|overcom)\w*(?: \S+){0,5},? by (?:\w+ly )?\w+ing`,
);
const WORKS = anyOf(
  String.raw`(?:work(?:s|ed)|(?:will|should|is|does|seems to) work(?:ing)?)(?<!(?:not|n't|longer|never|how) (?:\w+ ){0,2}\w+)(?![- ]?around)|(?<=s |ed )(?:fine|ok|well|properly|correct(?:ly)?|as expected|normally)|successfully|succeeds?`,
  String.raw`(?:does not|doesn't|no longer|won't|will not) (?:crash|happen|occur|fail)|no (?:problem|issue|error|crash)s?`,
);
const FAILED = anyOf(
  String.raw`${NOT}(?: \w+){0,2} (?:work|help|fix|solv|resolv)\w*(?! around)|no (?:luck|avail|effect|use|difference|success)|none of|tried|still (?:\w+ )?(?:fail|crash|happen|occur|get|see|broken)\w*|same (?:result|error|problem|issue)`,
);
/** What is done to a ticket or to the product's source, and courtesies. */
const PROJECT_WORK = anyOf(
  String.raw`PRs?|pull request|commit(?:s|ted)?|patch(?:es|ed)?|merged?|backport\w*|upstream|clos(?:ing|ed) (?:as|this|issue)|ticket|marking|on hold|blocker|prio(?:rity)?|resolving|deferring|verif\w+|tested|to test|reproduc\w+|thanks?|sorry|please (?:fix|let|provide|test)|appreciate`,
);
const CHANGE = /\/(?:pull|commit)\//;

const SUGGESTION = String.raw`(?:${NAME}|suggestion|^(?:\w+, )?(?:this|that))`;
const REFUTES = anyOf(
  String.raw`${SUGGESTION}(?: \w+){0,2} ?(?:${NOT}(?: seem to)? (?:work|help|fix|solve)(?! (?:with|on|if|in|when|for you))|ma[dk]es? no difference|ha[sd] no effect)`,
  String.raw`tried (?:[\w']+ ){0,3}${SUGGESTION}.{0,40} (?:still|no luck|${NOT} (?:work|help))`,
);
const CONFIRMS = anyOf(
  String.raw`(?:${NAME}|suggestion|that)(?: \w+){0,2} (?:works|worked|does work|helped)`,
);
const REPLIES = 4;

/** One of the next replies tried it in vain, and neither its author nor anyone else saw it help. */
function isRefuted({ passage, thread, words }: Statement): boolean {
  const later = thread.filter(({ comment, isNotice }) => comment > passage.comment && !isNotice);
  return (
    later.slice(0, REPLIES).some(({ text }) => REFUTES.test(text)) &&
    !CURES.test(words) &&
    !later.some(({ text }) => CONFIRMS.test(text))
  );
}

/** The next sentence, which may open the next paragraph. */
const sequel = (statement: Statement): string =>
  neighbour(statement, 1) || textOf(statement.following.slice(0, 1)).slice(0, 120);

const isInstruction = (words: string): boolean => ACTION.test(words) || ADVICE.test(words);
const tellsOfSuccess = (words: string): boolean =>
  WORKS.test(words) || CURES.test(words) || CURED_BY.test(words);

/** In a report, what `you` are to do is mostly a step to reproduce. */
const isAdvice = ({ words, passage }: Statement): boolean =>
  /\byou/i.test(words) && ADVICE.test(words) && (passage.comment > 0 || INTERIM.test(words));

const leadsToCode = ({ following: [next], starts, index }: Statement): boolean =>
  index >= starts.length - 2 && (next?.type === 'code' || next?.type === 'list');

/** A quick test that a sentence may score enough. */
const CUE =
  /\bwork|around|fix(?:e[sd])? (?:it|th|my|prob|is)|solv|solution|restor| again|avoid|by \w+ing|downgrad|revert|recommend|suggest|you(?:'d|'ll)? (?:can|could|should|must|need|have|may|will)|try \w+ing|mitigat|stop-?gap|trick| away| gone|fine\b|properly|correctly|for (?:now|the (?:time|mom))|mean ?(?:time|while)|temp(?:orar| )|(?:term|interim) fix|until|please use|only (?:way|thing)|instead|as expected|had to|comment\w* out|\bif I |successfully|(?:not|n't|longer) (?:crash|happen|occur|fail)/i;

export const WORKAROUND: Finder<Statement> = {
  candidates: (passages, facts) => findStatements(passages, facts, CUE),
  features: {
    presented: [23, PRESENTED],
    isTo: [20, IS_TO],
    named: [14, NAMED],
    action: [14, ACTION],
    cures: [14, CURES],
    opensWithName: [14, anyOf(String.raw`^\W*(?:\w+ ){0,3}${NAME}`)],
    remedy: [13, ({ words }) => CURES.test(words) && MEANS.test(words)],
    worksUndone: [13, ({ words }) => UNDOES.test(words) && tellsOfSuccess(words)],
    interim: [13, INTERIM],
    advice: [13, isAdvice],
    worksIf: [12, ({ words }) => /\b(?:if|after|once|when)\b/i.test(words) && WORKS.test(words)],
    namedThenTold: [11, (each) => NAMED.test(each.words) && isInstruction(sequel(each))],
    curedBy: [10, CURED_BY],
    leadsToCode: [9, leadsToCode],
    namesThing: [4, /[a-z][A-Z]|\w[._/]\w*[a-z]{2}|\w\(\)|[`"]| --?\w/],
    linksChange: [-10, ({ passage }) => passage.comment > 0 && CHANGE.test(passage.text)],
    sinceFix: [-11, ({ isSinceFix }) => isSinceFix],
    failed: [-12, FAILED],
    plan: [-13, /\bwe(?:'ll| (?:can|could|may|might|will|should|need|would))\b/i],
    mentioned: [-14, MENTIONED],
    butFails: [-15, /\b(?:but|however|though)\b.*(?:n't|\bnot\b|fail|crash)/i],
    projectWork: [-24, PROJECT_WORK],
    asked: [NEVER, QUESTION],
    elsewhere: [NEVER, ELSEWHERE],
    lacking: [NEVER, LACKING],
    upgrade: [NEVER, /^(?!.*around)\W*(?:\w+ ){0,2}up(?:grad|dat)(?:e|ed|ing) to/i],
    otherProblem: [NEVER, isAboutOtherProblem],
    refuted: [NEVER, isRefuted],
  },
  leastScore: 32,
  show: (statement) => quote(statement, isInstruction),
};

const NO_WORKAROUND = /^(?:no\b|none|not\b|n\/a|unknown|nothing|there is no|\?)/i;

/** The report's own section, unless it says that there is none. */
export function statedWorkaround(passages: Passage[]): string | undefined {
  const { blocks: section = [] } =
    sectionsOf(passages[0]?.blocks ?? []).find(({ kind }) => kind === 'workaround') ?? {};
  // A heading over prose starts another subject, and one over code names a file.
  const end = section.findIndex(
    ({ type }, index) =>
      index > 0 && type === 'heading' && section[index + 1]?.type === 'paragraph',
  );
  const blocks = end < 0 || section[0]?.type === 'heading' ? section : section.slice(0, end);
  const stated = textOf(blocks);
  if (isPlaceholder(stated) || NO_WORKAROUND.test(stated)) return undefined;
  return quoteBlocks(blocks) || toMarkdown(blocks).trim();
}

export function findWorkaround(passages: Passage[], facts: Facts): ProseFact[] {
  const value = statedWorkaround(passages);
  return value
    ? [{ fact: 'workaround', value, comment: 0 }]
    : findBest('workaround', WORKAROUND, passages, facts);
}
