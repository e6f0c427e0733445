// What someone with an affected version can do.
import { type Block, textOf } from '../markup/nodes.ts';
import { toMarkdown } from '../markup/serialise.ts';
import { isPlaceholder } from '../bug/placeholder.ts';
import { ABOUT_FIX, type ProseFact, type Passage } from './passage.ts';
import { type Feature, pickBest } from './scoring.ts';
import { sectionsOf } from './sections.ts';
import { findStatements, neighbour, quote, type Statement } from './statements.ts';
import { anyOf, NOT, QUESTION } from './wording.ts';

const NAME = String.raw`(?:work(?:s|ed|ing)?[- ]?a?rounds?|(?:temp(?:orary)?|interim|quick|short[- ]term) (?:fix|solution|hack)|mitigation|stop-?gap)`;
const PROBLEM = String.raw`(?:it|this|that|things|(?:the|this|that|my) (?:\w+ )?(?:issue|problem|bug|error|crash|warning)s?)`;

/** Stems of what a user does to a program or its set-up. Those of `ALTER` are rarely a step to reproduce. */
const ALTER = String.raw`(?:set|sett|add|remov|reinstall|uninstall|downgrad|revert|disabl|chang|replac|renam|mov|edit|comment|switch|uncheck|wrap|wrapp|specify|forc|defer|deferr|put|putt)`;
const DO = String.raw`(?:${ALTER}|us|delet|install|roll|enabl|copy|run|runn|call|pass|turn|restart|reboot|kill|clean|clear|creat|defin|download|plac|giv|mak|avoid|export)`;

/** An order, an `-ing` subject or a condition with one of the verbs. */
const doing = (verb: string): RegExp =>
  anyOf(
    String.raw`(?:^\W*|[,:] |\b(?:please|just|now|is to) )${verb}e? (?!(?:of|is|was|by|case)\b)\S+`,
    String.raw`(?:^\W*|[,:] |\b(?:by|after|that|is|but|as) )(?:\w+ly )?${verb}ing`,
    String.raw`(?:(?:if|when|once|after) (?:I|you|we) (?:\w+ly |just )?${verb}(?:e|ed)?|I (?:\w+ly |just )?${verb}ed)|if (?:\w+ ){1,3}is (?:set|specified|\w+abled|removed)`,
    String.raw`downgrad(?:e|ing)|(?:revert|roll|go|switch)\w* back`,
  );

const NAMED = anyOf(NAME);
const PRESENTED = anyOf(
  String.raw`${NAME}(?: [^\s,]+){0,12}?,? (?:is|was|would be|seems to be|are)(?: \w+ly| just)?(?: to| that| \w+ing| as| URL|:|$)`,
  String.raw`${NAME}(?:(?: \w+){0,4}[,\s]*(?::|\()|[^.]{0,30} - |\W* URL)|^(?:\w+ )?${NAME}$`,
  String.raw`(?:as|(?<!to |will )be) (?:an?|I) (?:[\w-]+ ){0,2}${NAME}|(?<!there )is (?:an?|some|one) (?:\w+ ){0,2}${NAME}`,
  String.raw`(?:here(?: is|'s| are)|found)(?: [\w-]+){0,4} ${NAME}`,
  String.raw`(?:^\W*to|(?:able|way|managed) to|can|could|I|we) (?:\w+ly |just )?work(?:ed)?[- ]?around|be worked around|works around`,
  String.raw`work(?:ed|ing)? ?(?:\w+ )?around (?:\w+ ){0,3}(?:by|with)`,
);
const INTERIM = anyOf(
  String.raw`for (?:now|the (?:time being|moment))|mean ?(?:time|while)|temporarily|until (?:then|(?:\w+ ){1,4}(?:is|are|gets?))`,
);
const OFFERED = anyOf(
  String.raw`(?:^\W*|, |please )(?:just |simply )?(?:use|add) (?:this|the following)(?! (?:code )?(?:to|for) (?:test|repro))`,
);
const ADVISED = anyOf(
  String.raw`(?:you|one|users?) (?:can|could|may|should|must|(?:would |will )?(?:need|have) to)(?: \w+ly| just| also| always)? (?:${DO}e?|try|do)`,
  String.raw`try (?:${DO}ing|this)|I was able to|(?:use|using) (?:the (?:following|below) code|the code below)`,
  OFFERED.source,
  String.raw`(?:correct|right|proper|only) (?:way|option|method)|(?:solution|trick) (?:is|was)`,
);
const ACTION = doing(DO);
const ALTERATION = doing(ALTER);
const CURES = anyOf(
  String.raw`(?<!(?:should|would|could|may|might|(?<!able )to|always) )(?:fix(?:e[sd])?|(?:re)?solve[sd]?|avoids?|cure[sd]|prevents?|gets? rid of) ${PROBLEM}`,
  String.raw`(?:goes|went|go) away|(?:does|did) the trick|help(?:s|ed)|(?:works?|worked|working) (?:again|for me)|now it works|back to normal|(?:makes?|made|gets?|got) (?:\w+ ){1,3}(?:work|run)(?:ing)?`,
);
const WORKS = anyOf(
  String.raw`(?:work(?:s|ed)|(?:will|should|(?<!nothing )is) work(?:ing)?)(?![- ]?around)|runs fine|(?:does not|doesn't|no longer|won't|will not) (?:crash|happen|occur|fail|be present)`,
);

const LACKING = anyOf(
  String.raw`(?:no|any|without|needs?|needed|want|if there(?: is|'s| was)|(?:look|ask|wait|hop|search)\w* for|find|provide|figure out|suggest|come up with|thanks?(?: you)?(?: a lot)? for|drop|remov\w+)(?: \w+){0,3} ${NAME}`,
  String.raw`${NOT}(?: \w+){0,4} ${NAME}|${NAME}\W+(?:none|no|n/a|unknown|not)`,
);
const FAILED = anyOf(
  String.raw`${NOT}(?: \w+){0,2} (?:work|help|fix|solv|resolv|chang)\w*|no (?:luck|avail|effect|use|difference|success)|tried|still (?:\w+ )?(?:fail|crash|happen|occur|get|see|broken)\w*|same (?:result|error|problem|issue)|without (?:\w+ )?(?:success|luck)`,
);
/** What developers do to the product, and testers to check it. */
const PROJECT_WORK = anyOf(
  String.raw`PRs?|pull request|commit(?:s|ted)?|patch(?:es|ed)?|merged?|backport\w*|upstream|we(?:'ll| (?:will|could|can|should|need|may|might))|I(?:'ll| will)|implement\w*|verif\w+|tested|clos(?:ing|ed) (?:as|this|ticket|issue)|(?:to|can) (?:test|reproduce)|test ?(?:case|code)|ticket|marking|blocker|priority|on hold|going to`,
);
const UPGRADE = anyOf(String.raw`upgrad\w+|updat\w+ to|latest|new (?:version|build|release)`);

/** A quick test that a sentence may score enough. */
const CUE =
  /\bwork|(?:fix|solv|avoid|cure|prevent)\w* (?:it|th|my)|(?:temp\w*|interim|quick|term) (?:fix|sol|hack)|mitigat|stop-?gap|trick| rid | away|help[se]|normal|(?:make|made|get|got)s? (?:\w+ ){1,3}run|runs fine|for (?:now|the (?:time|mom))|mean ?(?:time|while)|temporar|until|(?:use|add) (?:this|the foll)|(?:not|n't|longer) (?:crash|happen|occur|fail|be pres)/i;

interface Candidate extends Statement {
  isPointedAt: boolean;
}

const DIFF = /^(?:diff -|--- \S|@@ )/;

/** The block that a sentence near the end of its paragraph leads to. */
const announced = ({ following, starts, index }: Statement): Block | undefined =>
  index >= starts.length - 2 ? following[0] : undefined;
const isInstruction = ({ words }: Statement): boolean => ACTION.test(words) || ADVISED.test(words);

const FEATURES: Feature<Candidate>[] = [
  [2, ({ isPointedAt }) => isPointedAt],
  [2, ({ words }) => NAMED.test(words) || INTERIM.test(words)],
  [3, PRESENTED],
  [1, OFFERED],
  [3, CURES],
  [2, ({ words }) => WORKS.test(words) && ALTERATION.test(words) && !CURES.test(words)],
  [2, isInstruction],
  [1, (statement) => ['code', 'list'].includes(announced(statement)?.type ?? '')],
  [-3, (statement) => DIFF.test(textOf(announced(statement) ?? []))],
  [-6, QUESTION],
  [-5, LACKING],
  [-4, FAILED],
  [-2, (statement) => FAILED.test(neighbour(statement, 1))],
  [-2, PROJECT_WORK],
  [-2, ({ passage }) => passage.comment > 0 && ABOUT_FIX.test(passage.text)],
  [-2, ({ words }) => UPGRADE.test(words) && !/downgrad/i.test(words)],
  [-2, /\b(?:but|however)\b.*\b(?:crash|fail|error|broken)/i],
  [-1, ({ section }) => section === 'steps'],
  [-3, ({ section }) => section === 'expected' || section === 'version'],
];
const LEAST_SCORE = 4;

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

/** The report's own section or, failing that, the sentence of the thread that reads most like one. */
export function findWorkaround(passages: Passage[]): ProseFact[] {
  const { blocks = [] } =
    sectionsOf(passages[0]?.blocks ?? []).find(({ kind }) => kind === 'workaround') ?? {};
  const stated = textOf(blocks);
  if (!isPlaceholder(stated) && !NO_WORKAROUND.test(stated))
    return [{ fact: 'workaround', value: toMarkdown(blocks).trim(), comment: 0 }];
  const pointedAt = findPointedAt(passages);
  const candidates = passages.flatMap((passage) => {
    const isPointedAt = pointedAt.has(passage);
    const statements = findStatements([passage], isPointedAt ? /\w/ : CUE);
    return statements.map((statement) => ({ ...statement, isPointedAt }));
  });
  const best = pickBest(candidates, FEATURES, LEAST_SCORE);
  return best ? [{ fact: 'workaround', value: quote(best), comment: best.passage.comment }] : [];
}
