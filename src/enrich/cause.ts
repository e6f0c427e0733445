// Why the bug happens.
import { textOf } from '../markup/nodes.ts';
import type { Facts } from '../bug/bug.ts';
import { isAboutOtherProblem, type ProseFact, type Passage } from './passage.ts';
import { findBest, type Finder, NEVER } from './scoring.ts';
import { findStatements, neighbour, quote, type Statement } from './statements.ts';
import { anyOf, NOT, QUESTION } from './wording.ts';

const PROBLEM = '(?:issue|problem|bug|error|crash|failure|regression|behaviou?r)s?';
const BECAUSE = String.raw`(?:because|b/c|due to|since(?! (?:\w+ ){0,2}(?:v?\d|version|then|I\b|up(?:dat|grad))))`;

const DIAGNOSED = anyOf(
  String.raw`(?:caused?|triggered|introduced|broken) by(?!: \S+(?:error|exception))|culprit|has to do with|stems from|(?:comes?|coming) from|originates|(?:narrow|trac|track)\w* (?:\w+ )?down to`,
  String.raw`(?:^|(?:the|root|one) (?:\w+ )?)(?:cause|reason|fault)s?(?! (?:I|we)\b)(?::|(?: \S+){0,6} (?:is|was|are|seems|appears))|(?:root|core|source) of th\w+ ${PROBLEM}|what(?:'s| is| \w+ to be)? happen(?:ing|s|ed) (?:here )?(?:is|was)`,
  String.raw`(?:is|was|'s|be|happen\w*|occur\w*|fail\w*)(?: \w+ly)? (?:because|due to|(?:as )?(?:a|the) (?:result|side[- ]effect|consequence) of)`,
);
const NAMES_PROBLEM = anyOf(
  String.raw`(?:^|the |real |actual |underlying )(?:issue|problem|bug)(?: here)? (?:is|was|(?:seems|appears) to be|lies)(?: \w+ly)?(?: (?:that|in(?! (?:\w+ )?v?\d)|with|we|they|it|the(?! same)|related to)|[:,])`,
);
const BLAMED = anyOf(
  String.raw`(?:is|'s|be|like|was)(?: \w+ly)? (?:an?|some) (?!known|valid|real|new|sim|diff|sep|big|m[ai][jn]or|serious|critical|parity|potential|common|regression)(?:(?:[\w-]+ ){0,3}(?:issue|bug|problem|limitation|regression) (?:with|in(?! all| \d)|of|where)|(?:[\w-]+ ){1,2}(?:issue|bug|problem|limitation))`,
);
const EFFECT = 'caus(?:es|ing)|triggers|lead(?:s|ing) to|result(?:s|ing) in|break(?:s|ing)';
const REASON = anyOf(
  String.raw`${BECAUSE}|${EFFECT}|caused?|broke|as a result|therefore|hence|thus|, so|and so|^so|(?:which|this) (?:\w+ )?(?:means|makes)|(?:that|which|this)(?:'s| is)? why`,
);
const FAILS = String.raw`(?:fail\w*|crash\w*|br[eo]ak\w*|broke\w*|hangs?|leak\w*|errors?|\w*exception|cannot|can't|${NOT} (?:\w+ )?(?:work|possible|buil|start|compil)\w*)`;
const FAILURE = anyOf(FAILS);
/** What is wrong inside a program, as against what a user sees of it. */
const FLAW = anyOf(
  String.raw`race|deadlock|hard-?coded|typo|assum(?:es|ing)|oversight|overlooked|forgot|accident\w*|outdated|too (?:old|early|late|long)|overwrit\w+|incompatible|mismatch|undeclared|corrupt\w*`,
);
/** Something is wrong, gone or not done, other than what the user hoped to see. */
const OMISSION = anyOf(
  String.raw`wrong\w*|incorrect\w*|improper\w*|invalid|missing|lacks?|lacking|no longer|deprecated|removed|dropped|renamed|moved|changed`,
  String.raw`(?:does|did|is|was|are|were|has|have)(?: not|n't)(?: \w+ly| being| been| seem to)? (?!work|happen|occur|repro|show|display|appear|sure|able|an?\b|the\b|fix|see|fire|know|visible|possible)\w+`,
);
const LACKS = anyOf(
  String.raw`missing|lacks?|undeclared|${NOT} (?:yet |currently )?(?:support|includ|handl|provid|defin|implement|check|consider)\w*`,
);
/** What a program does inside. */
const MECHANISM = anyOf(
  String.raw`(?:tr(?:ies|ying)|attempt(?:s|ing)) to|uses|calls|returns|ships|searches|looks for|checks|contains|sets|passes|creates|defaults? to|by default|references?|depend\w*|requires?|needs|expects|relies|(?:is|are|was|were|gets?) (?:being |\w+ly )?(?:called|created|set|passed|executed|evaluated|removed|loaded|used|null)`,
);
const INTERNALS = anyOf(
  String.raw`internal\w*|underlying|native\w*|threads?|implementation|logic|pars(?:er|es|ing)|script|path|variable|function|method|library|driver|line|pointer|memory|cache|buffer`,
);
const GUESSED = anyOf(
  String.raw`maybe|perhaps|might|may|could|possibl[ey]|guess\w*|not sure|no idea|don't know|whether|if (?:this|it|the ${PROBLEM})|unclear|unknown`,
);
const DENIED = anyOf(
  String.raw`${NOT} (?:\w+ly |be |an? (?:\w+ ){1,2})?(?:caused|because|due|think|related|the (?:cause|reason|culprit))|^(?:maybe|perhaps)`,
);
/** Why a ticket is handled as it is. */
const PROCESS = anyOf(
  String.raw`closing|closed (?:as|due|because)|re-?open\w*|ticket|criteri\w+|resolving|marking|assigning|filed|priority|block(?:er|ing)|critical|duplicate|verif\w+|test ?case|no longer supported|please|sorry`,
);
/** What someone did or went through. */
const PERSONAL = anyOf(
  String.raw`I(?! (?:think|believe|suspect|found|see|narrowed|traced|tracked|discovered))|my|me|customers?|reproduc\w+|replicate|tested|work(?:s|ed) fine`,
);
const FAULTS = [DIAGNOSED, NAMES_PROBLEM, FAILURE, OMISSION, FLAW];
const isFault = (words: string): boolean => FAULTS.some((fault) => fault.test(words));
const NO_EXPLANATION = new Set(['expected', 'steps', 'version', 'reproducibility']);

/** A quick test that a sentence may score enough. */
const CUE =
  /(?:not|n't|never|only|longer)(?: \w+){0,2} (?:impl|supp|hand|check|init|prov|comp|acc|cop|def|exist|incl|conv|allow|creat|appl|call|pass|set)|caus|lead(?:s|ing) to|seems|appears|looks like|due to|since|hence|thus|therefore|, so\b|result(?:s|ing) in|a result|means|br[oe]a?k|why|reason|culprit|happen\w* [iwh]|(?:introduced|triggered) by|limitation|\brace|missing|wrong|incorrect|typo|coded|deadlock|assum|depend|requires|too old|outdated|deprecated|(?:issue|problem|bug|regression)(?:[.,:]|(?: here)? (?:is|was|and|as|seems|appears|lies|with|in|of)\b)|turn(?:s|ed) out|I think|down to|to do with|(?:is|was|be|'s) (?:\w+ )?an? (?:\S+ ){0,2}(?:bug|issue|problem)|fault (?:is|was)|incompat/i;

export const CAUSE: Finder<Statement> = {
  candidates: (passages, facts) => findStatements(passages, facts, CUE),
  features: {
    diagnosed: [24, DIAGNOSED],
    looksLike: [20, /(?<!which )\blooks like\b/i],
    failsBecause: [19, anyOf(String.raw`${FAILS}\b.* ${BECAUSE}`)],
    namesProblem: [18, NAMES_PROBLEM],
    blamed: [15, BLAMED],
    hasEffect: [13, anyOf(String.raw`(?:which|this|that|,)(?: \w+){0,3} (?:${EFFECT})`)],
    relativeClause: [12, /\b(?:which|where)\b/],
    goesOnToInternals: [12, (each) => INTERNALS.test(neighbour(each, 1))],
    internals: [10, INTERNALS],
    mechanism: [9, MECHANISM],
    flaw: [9, FLAW],
    goesOnToFault: [9, (each) => isFault(neighbour(each, 1))],
    reason: [7, REASON],
    earlyReply: [6, ({ passage }) => passage.comment > 0 && passage.comment < 4],
    aboutTheBug: [5, /^(?:\w+, )?(?:this|it|that)(?:'s| is| was| seems| appears| looks| happens)/i],
    lacks: [5, LACKS],
    namesThing: [3, /[a-z][A-Z]|\w[._/]\w*[a-z]{2}|\w\(\)|`/],
    noFault: [-8, ({ words }) => !isFault(words)],
    short: [-8, ({ words }) => words.length < 35],
    byReporter: [-8, ({ passage: { author }, facts }) => !!author && author === facts.reporter],
    again: [-8, anyOf('still|same|similar|again|another|also')],
    ofFix: [-9, anyOf('fix(?:e[sd])?|PR|patch|resolved?|update')],
    wish: [-10, anyOf(String.raw`would|should|will|let's|we (?:need|can|want)|work-?around`)],
    failure: [-10, FAILURE],
    guessed: [-10, GUESSED],
    inTemplate: [-16, ({ section }) => NO_EXPLANATION.has(section)],
    besideQuestion: [-16, ({ block }) => /\?(?!\w)/.test(textOf(block))],
    process: [-16, PROCESS],
    personal: [-24, PERSONAL],
    asked: [NEVER, QUESTION],
    denied: [NEVER, DENIED],
    otherProblem: [NEVER, isAboutOtherProblem],
  },
  leastScore: 22,
  show: (statement) => quote(statement),
};

export const findCause = (passages: Passage[], facts: Facts): ProseFact[] =>
  findBest('cause', CAUSE, passages, facts);
