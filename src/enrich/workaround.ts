// What someone with an affected version can do.
import { type Block, textOf } from '../markup/nodes.ts';
import { toMarkdown } from '../markup/serialise.ts';
import { isPlaceholder } from '../bug/placeholder.ts';
import { ABOUT_FIX, isAboutOtherProblem, type ProseFact, type Passage } from './passage.ts';
import { type Feature, pickBest } from './scoring.ts';
import { sectionsOf } from './sections.ts';
import { findStatements, neighbour, quote, type Statement } from './statements.ts';
import { anyOf, NOT, QUESTION } from './wording.ts';

const NAME = String.raw`(?:work(?:s|ed|ing)?[- ]?a?rounds?|(?:temp(?:orary)?|interim|quick|short[- ]term) (?:fix|solution|hack)|mitigation|stop-?gap)`;
const PROBLEM = String.raw`(?:it|this|that(?! \w+ing)|things|(?:the|this|that|my) (?:\w+ )?(?:issue|problem|bug|error|crash|warning)s?)`;

/** Stems of what a user does to a program or its set-up. Those of `ALTER` are rarely a step to reproduce. */
const ALTER = String.raw`(?:set|sett|add|remov|reinstall|uninstall|downgrad|revert|disabl|chang|replac|renam|mov|edit|comment|switch|uncheck|wrap|wrapp|specify|forc|defer|deferr|put|putt)`;
const DO = String.raw`(?:${ALTER}|us|drop|delet|eras|install|roll|enabl|copy|run|runn|call|pass|turn|select|boot|append|encod|appl(?:y|ie)|rebuild|execut|overrid|restart|reboot|kill|clean|clear|creat|defin|download|plac|giv|mak|avoid|export)`;

/** An order, an `-ing` subject or a condition with one of the verbs. */
const doing = (verb: string): RegExp =>
  anyOf(
    String.raw`(?:^\W*|[,:] |\b(?:please|just|now|is to) )${verb}e? (?!(?:of|is|was|by|case)\b)\S+`,
    String.raw`(?:^\W*|[,:] |\b(?:by|after|that|is|but|as) |-- )(?:\w+ly )?${verb}ing(?! of)`,
    String.raw`(?:(?:if|when|once|after) (?:I|you|we) (?:\w+ly |just )?${verb}(?:e|ed)?|I (?:\w+ly |just )?${verb}ed)|if (?:\w+ ){1,3}is (?:set|specified|\w+abled|removed|commented)`,
    String.raw`downgrad(?:e|ing)|(?:revert|roll|go|switch)\w* back`,
  );

const NAMED = anyOf(NAME);
const PRESENTED = anyOf(
  String.raw`${NAME}(?: [^\s,]+){0,12}?,? (?:is|was|would be|seems to be|are)(?: \w+ly| just)?(?: to| that| \w+ing| as| URL|[:,]|$| [^\w\s]| ${DO}e?)|^${NAME} ${DO}e?`,
  String.raw`${NAME}(?:(?: \w+){0,4}[,\s]*(?::|\()|[^.]{0,30} - |\W* URL)|^(?:\w+ )?${NAME}$|(?:following|possible|this) ${NAME}.*(?::|URL|here)$`,
  String.raw`(?:as|(?<!to |will )be) (?:an? |I )?(?:[\w-]+ ){0,2}${NAME}|(?<!there )is (?:an?|some|one) (?:\w+ ){0,2}${NAME}`,
  String.raw`(?:here(?: is|'s| are)|found)(?: [\w-]+){0,4} ${NAME}`,
  String.raw`(?:^\W*to|(?:able|way|managed) to|can|could|I|we) (?:\w+ly |just )?work(?:ed)?[- ]?around|be worked around|works around`,
  String.raw`(?:work(?:ed|ing)?|g[eo]t(?:ting)?) ?(?:\w+ )?around (?:\w+ ){0,3}(?:by|with)`,
);
const INTERIM = anyOf(
  String.raw`for (?:now|the (?:time being|moment))|mean ?(?:time|while)|temporarily|until (?:then|(?:\w+ ){1,4}(?:is|are|gets?))`,
);
const ADVISED = anyOf(
  String.raw`(?:you|one|users?)(?:'d)? (?:can|better|could|may|should|must|(?:would |will )?(?:need|have) to)(?: \w+ly| just| also| always)? (?:${DO}e?|try|do)`,
  String.raw`try (?:${DO}ing|this)|(?:recommend|suggest) \w+ing|ended up|I was able to|(?:use|using) (?:the (?:following|below) code|the code below)`,
  String.raw`(?:^\W*|, |please )(?:just |simply )?(?:use|add) (?:this|the following)(?! (?:code )?(?:to|for) (?:test|repro))`,
  String.raw`(?:correct|right|proper|only) (?:way|option|method)|(?:solution|trick) (?:is|was)`,
);
const ACTION = doing(DO);
const ALTERATION = doing(ALTER);
const CURES = anyOf(
  String.raw`(?<!(?:should|would|could|may|might|(?<!able )to|always|please) )(?:fix(?:e[sd])?|(?:re)?solve[sd]?|avoid(?:s|ed)?|cure[sd]|corrected|prevents?|gets? rid of|got past) ${PROBLEM}|seem(?:s|ed) to (?:fix|solve|work|help)`,
  String.raw`(?:goes|went|go) away|(?:does|did) the trick|(?<!it |this )help(?:s|ed)(?! me)|(?:works?|worked|working) (?:again|for me)|now it works|back to normal|(?:makes?|made|gets?|got|lets|allow(?:s|ed)) (?:\w+ ){1,3}(?:work|run)(?:ing)?`,
);
/** Of a bug that `can be fixed by` something, the developers are speaking. */
const CURED_BY = anyOf(
  String.raw`(?<!(?:be|I can|we can) (?:\w+ly )?)(?:(?:re)?solv|avoid)\w*(?: \w+){0,3} by \w+ing|I (?:fixed|(?:re)?solved) (?:it|this)(?: \w+ing|(?: \w+){0,3},? by)`,
  String.raw`avoided by \w+ing|(?:fixed|(?:re)?solved) by (?:downgrad|disabl|(?:re|un)?install|restart|runn|delet)ing|^to (?:overcome|avoid|get past) this`,
  String.raw`only way to (?:fix|solve|avoid)|the trick (?:is|was)`,
);
const OTHER_WAY = anyOf('instead|manually|by hand');
const WORKS = anyOf(
  String.raw`(?:(?<!have |longer |never |how .{0,30}|\()work(?:s|ed)|(?:will|should|(?<!nothing )is) work(?:ing)?)(?![- ]?around)|(?:runs|builds|boots|starts|compiles|working) (?:fine|properly|correctly)|(?:does not|doesn't|no longer|won't|will not) (?:crash|happen|occur|fail|be present)`,
);

const LACKING = anyOf(
  String.raw`(?:no|any|without|(?:to|you) know(?: \w+){0,3}|needs?|needed|want|if there(?: is|'s| was)|(?<!(?:those|anyone) [\w ]{0,20})(?:look|ask|wait|hop|search)\w* for|find|provide|figure out|suggest|come up with|thanks?(?: you)?(?: a lot)? for|drop|remov\w+)(?: \w+){0,3} ${NAME}`,
  String.raw`${NOT}(?: \w+){0,4} ${NAME}|${NAME}\W+(?:none|no|n/a|unknown|not|exists)|existence of`,
);
/** It speaks of one that stands elsewhere. */
const REFERS = anyOf(
  String.raw`(?:your|previous|above|same|suggested|proposed|with the|if you have a|considered a) ${NAME}|${NAME} (?:proposed|suggested|mentioned|posted|given|provided|above)`,
);
const FAILED = anyOf(
  String.raw`${NOT}(?: \w+){0,2} (?:work|help|fix|solv|resolv|chang|get)\w*|no (?:luck|avail|effect|use|difference|success)|tried|still (?:\w+ )?(?:fail|crash|happen|occur|get|see|broken)\w*|same (?:result|error|problem|issue)|without (?:\w+ )?(?:success|luck)`,
);
/** What developers do to the product, and testers to check it. */
const PROJECT_WORK = anyOf(
  String.raw`PRs?|pull request|commit(?:s|ted)?|patch(?:es|ed)?|merged?|backport\w*|upstream|we(?:'ll| (?:will|could|can|should|need|may|might))|I(?:'ll| will)|implement\w*|verif\w+|tested|clos(?:ing|ed) (?:as|this|ticket|issue)|(?:to|can) (?:test|reproduce)|to confirm|test ?(?:case|code)|ticket|marking|blocker|prio(?:rity)?|on hold|going to`,
);
const UPGRADE = anyOf(
  String.raw`upgrad\w+|updat\w+ to|installing v?\d[\d.]+|latest|new (?:version|build|release)`,
);

/** A quick test that a sentence may score enough. */
const CUE =
  /\bwork|around|(?:fix|solv|avoid|cure|prevent|corrected|past)\w* (?:it|th|my|by)|to (?:fix|solve|overcome)|by \w+ing|instead|downgrad|revert|recommend|you (?:can|could|should|must|need)|try \w+ing|(?:temp\w*|interim|quick|term) (?:fix|sol|hack)|mitigat|stop-?gap|trick| rid | away|help[se]|normal|(?:make|made|get|got)s? (?:\w+ ){1,3}run|s (?:fine|properly|correctly)|for (?:now|the (?:time|mom))|mean ?(?:time|while)|temporar|until|(?:use|add) (?:this|the foll)|(?:not|n't|longer) (?:crash|happen|occur|fail|be pres)/i;

interface Candidate extends Statement {
  isPointedAt: boolean;
}

const bringsFix = (text: string): boolean =>
  ABOUT_FIX.test(text) || /^Created attachment \d+\s.*patch/i.test(text);

const DIFF = /^(?:diff -|--- \S|@@ )/;

/** The block that a sentence near the end of its paragraph leads to. */
const announced = ({ following, starts, index }: Statement): Block | undefined =>
  index >= starts.length - 2 ? following[0] : undefined;
const leadsToCode = (statement: Statement): boolean =>
  ['code', 'list'].includes(announced(statement)?.type ?? '');
const isInstruction = (words: string): boolean => ACTION.test(words) || ADVISED.test(words);

/** The next sentence, which may open the next paragraph. */
const sequel = (statement: Statement): string =>
  neighbour(statement, 1) || textOf(statement.following.slice(0, 1)).slice(0, 80);

/** In `We will not fix it, the workaround is to …`, the first clause says nothing of the second. */
const PREAMBLE = new RegExp(
  String.raw`^.*, (?=(?:but |so )?(?:the|a|one) (?:\w+ )?${NAME} is)`,
  'i',
);
const offer = ({ words }: Statement): string => words.replace(PREAMBLE, '');

const FEATURES: Feature<Candidate>[] = [
  [6, PRESENTED],
  [5, NAMED],
  [3, INTERIM],
  [2, ({ isPointedAt }) => isPointedAt],
  [2, ADVISED],
  // In a report, orders are mostly steps to reproduce.
  [2, ({ words, passage }) => passage.comment > 0 && ADVISED.test(words)],
  [2, ACTION],
  [2, OTHER_WAY],
  [2, CURES],
  [6, ({ words }) => (CURES.test(words) && isInstruction(words)) || CURED_BY.test(words)],
  [3, ({ words }) => WORKS.test(words) && ACTION.test(words)],
  [2, ({ words }) => WORKS.test(words) && ALTERATION.test(words)],
  [1, leadsToCode],
  [1, (statement) => leadsToCode(statement) && statement.words.endsWith(':')],
  [2, (statement) => NAMED.test(statement.words) && isInstruction(sequel(statement))],
  [2, ({ section }) => section === 'other'],
  [-6, (statement) => DIFF.test(textOf(announced(statement) ?? []))],
  [-12, QUESTION],
  [-8, LACKING],
  [-6, REFERS],
  [-6, (statement) => FAILED.test(offer(statement))],
  [-6, (statement) => PROJECT_WORK.test(offer(statement))],
  [-6, isAboutOtherProblem],
  [-4, /\b(?:perhaps|maybe)\b/i],
  [-4, ({ passage }) => passage.comment > 0 && bringsFix(passage.text)],
  [-4, ({ words }) => UPGRADE.test(words) && !/downgrad/i.test(words)],
  [-3, /\b(?:but|however|then)\b.*\b(?:crash|fail|error|broken)/i],
  [-3, ({ section }) => section === 'expected' || section === 'version'],
];
const LEAST_SCORE = 7;

const NO_WORKAROUND = /^(?:no\b|none|not\b|n\/a|unknown|nothing|there is no|\?)/i;

/** Comments that a short reply, such as `Workaround provided`, calls a workaround. */
function findPointedAt(passages: Passage[]): Set<Passage> {
  const isPointer = ({ text }: Passage): boolean =>
    text.length < 250 &&
    /around/i.test(text) &&
    NAMED.test(text) &&
    ![PRESENTED, LACKING, FAILED, /\?/].some((pattern) => pattern.test(text));
  return new Set(
    passages.filter(
      ({ comment, text }, index) =>
        comment > 0 && passages.slice(index + 1, index + 2).some(isPointer) && !NAMED.test(text),
    ),
  );
}

const SUGGESTION = String.raw`(?:${NAME}|suggestion|^(?:\w+, )?(?:this|that))`;
const REFUTES = anyOf(
  String.raw`${SUGGESTION}(?: \w+){0,2} ?(?:${NOT}(?: seem to)? (?:work|help|fix|solve)(?! (?:with|on|if|in|when))|ma[dk]es? no difference|ha[sd] no effect)`,
  String.raw`tried (?:[\w']+ ){0,3}${SUGGESTION}.{0,40} (?:still|no luck|${NOT} (?:work|help))`,
);
const CONFIRMS = anyOf(
  String.raw`(?:${NAME}|suggestion|that)(?: \w+){0,2} (?:works|worked|does work|helped)`,
);
const REPLIES = 4;

/** One of the next replies tried it in vain, and neither its author nor anyone else saw it help. */
function isRefuted({ passage, words }: Candidate, passages: Passage[]): boolean {
  const later = passages.filter(({ comment, isNotice }) => comment > passage.comment && !isNotice);
  return (
    later.slice(0, REPLIES).some(({ text }) => REFUTES.test(text)) &&
    !CURES.test(words) &&
    !later.some(({ text }) => CONFIRMS.test(text))
  );
}

/** The report's own section or, failing that, the sentence of the thread that reads most like one. */
export function findWorkaround(passages: Passage[]): ProseFact[] {
  const { blocks: section = [] } =
    sectionsOf(passages[0]?.blocks ?? []).find(({ kind }) => kind === 'workaround') ?? {};
  // A heading over prose starts another subject, and one over code names a file.
  const end = section.findIndex(
    ({ type }, index) =>
      index > 0 && type === 'heading' && section[index + 1]?.type === 'paragraph',
  );
  const blocks = end < 0 || section[0]?.type === 'heading' ? section : section.slice(0, end);
  const stated = textOf(blocks);
  if (!isPlaceholder(stated) && !NO_WORKAROUND.test(stated))
    return [{ fact: 'workaround', value: toMarkdown(blocks).trim(), comment: 0 }];
  const pointedAt = findPointedAt(passages);
  const candidates = passages.flatMap((passage) => {
    const isPointedAt = pointedAt.has(passage);
    const statements = findStatements([passage], isPointedAt ? /\w/ : CUE);
    return statements.map((statement) => ({ ...statement, isPointedAt }));
  });
  const pick = (among: Candidate[]) => pickBest(among, FEATURES, LEAST_SCORE);
  let best = pick(candidates);
  if (best && isRefuted(best, passages)) {
    const { comment } = best.passage;
    best = pick(candidates.filter(({ passage }) => passage.comment > comment));
    if (best && isRefuted(best, passages)) return [];
  }
  return best
    ? [{ fact: 'workaround', value: quote(best, isInstruction), comment: best.passage.comment }]
    : [];
}
