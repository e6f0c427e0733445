// Why the bug happens.
import { isAboutOtherProblem, type ProseFact, type Passage } from './passage.ts';
import { type Feature, pickBest } from './scoring.ts';
import { findStatements, neighbour, quote, type Statement } from './statements.ts';
import { anyOf, NOT, QUESTION } from './wording.ts';

const PROBLEM = '(?:issue|problem|bug|error|crash|failure|regression|behaviou?r|change)s?';
const BECAUSE = '(?:because|b/c|due to)';

const DIAGNOSED = anyOf(
  String.raw`(?:caused|triggered) by(?!: \S+(?:error|exception))|culprit|(?:is|was) due to|stems from|(?:(?:boil\w*|comes)|(?:narrow|trac|track|isolat)e?d (?:it|this|the \w+)) down to|(?:root|core|source) of the ${PROBLEM}|(?:root )?cause(?: (?:of|for) (?:\w+ ){1,3}| here | )(?:is|was|seems|appears)|^(?:root )?cause:|the (?:\w+ )?reasons?(?! I)(?: \w+){0,5} (?:is|was|are)(?: that| because|:)`,
  String.raw`(?:(?:this|it|that|which|${PROBLEM})(?:'s| is| was| \w+ to be)|(?:happen|occur)\w*|show\w* up)(?: \w+ly)? (?:${BECAUSE}|(?:as )?a (?:result|side[- ]effect|consequence) of)`,
  String.raw`what(?:'s| is| \w+ to be)? happen(?:ing|s|ed) (?:here )?(?:is|was)|(?:was|been|is) (?:introduced|broken) by|(?:it's|is) a (?:limitation|race)|(?:is|are|to) (?:an? )?missing (?:an? )?(?:\w+ )?(?:dependenc\w+|(?:build)?requires)`,
);
/** In a report these words mostly go on to the symptom, and in a comment to its cause. */
const NAMES_PROBLEM = anyOf(
  String.raw`(?:^|the |real |actual |underlying )(?:issue|problem|bug)(?: here)? (?:is|was|(?:seems|appears) to be|lies)(?: \w+ly)?(?: (?:that|in(?! (?:\w+ )?v?\d)|with|we|the(?! same)|related to)|:)`,
);
const LOCATED = anyOf(
  NAMES_PROBLEM.source,
  String.raw`(?:(?:is|'s|be|like|identified as)(?: \w+ly)? an? (?:[\w-]+ ){0,2}(?:issue|bug|problem|limitation) (?:with|in|of))`,
  String.raw`(?:is|'s|be|like) an? (?!known|valid|real|new|sim|diff|sep|big|m[ai][jn]or|serious|critical|parity|regression)\w+ (?:bug|issue|problem|limitation)(?=[.,:]|$| and| as| between)`,
  String.raw`(?:caus(?:e[sd]|ing)|provokes|triggers) (?:this|the|all) (?:\w+ )?${PROBLEM}|turn(?:s|ed) out`,
);
const FAILURE = anyOf(
  String.raw`fail\w*|crash\w*|br[eo]ak\w*|broke\w*|hangs?|leak\w*|errors?|\w*exception|cannot|can't|${NOT} (?:\w+ )?(?:work|possible|buil|start|compil)\w*`,
);
const REASON = anyOf(
  String.raw`${BECAUSE}|since(?! (?:\w+ ){0,2}(?:v?\d|version|then|this commit|I\b|up(?:dat|grad)))`,
);
const CONSEQUENCE = anyOf(
  String.raw`as a result|therefore|hence|thus|, so|and so|otherwise|(?:which|this|that|and) (?:\w+ )?(?:cause|caused|means|breaks|broke|makes|results)|caus(?:es|ing)|resulting in|lead(?:s|ing) to|(?:that|which)(?:'s| is)? why`,
);
/** What is wrong inside a program, as against what a user sees of it. */
const DEFECT = anyOf(
  String.raw`race condition|deadlock|hard-?coded|typo|assum(?:es|ing that)|oversight|overlooked|forgot|accident\w*|outdated|too old|deprecated|overwrit\w+|incompatible|wrong\w*|incorrect\w*|improper\w*|missing|instead of|rather than|(?:needs?|should) (?:to |an? )?(?:\w+ )?(?:depend|dep|require)\w*`,
  String.raw`(?:${NOT}|no longer|only)(?: \w+){0,2} (?:implement|support|handl|check(?=s|ing)|initiali[sz]|provid|compatible|account|decod|cop[iy]|defin|exist|includ|convert|allow|creat|appl[iy]|call|pass|set)\w*`,
);
/** Something that is not done, other than what the user hoped to see. */
const OMISSION = anyOf(
  String.raw`(?:does|did|is|was|are|were|has|have)(?: not|n't)(?: \w+ly| being| been| seem to)? (?!work|happen|occur|repro|show|display|appear|sure|able|an?\b|the\b|fix|see|fire|know|have|visible|possible)\w+`,
);
/** What a program does inside. */
const MECHANISM = anyOf(
  String.raw`(?:tr(?:ies|ying)|attempt(?:s|ing)) to|expects|requires|relies|uses|calls|returns|ships|searches|looks for|defaults to|references?|internal\w*|thread|(?:we|it) (?:\w+ly )?(?:use|call|return|pass|store|load|check|were|are|do)|(?:is|are|was|were|gets?) (?:being |\w+ly )?(?:called|created|set|passed|executed|evaluated|removed|loaded|null|nil)|changed|removed|dropped`,
);
const OBSERVED = anyOf(
  'looks like|seems|appears|apparently|actually|in fact|basically|found (?:that|out)|I (?:think|believe)',
);
const GUESSED = anyOf(
  String.raw`maybe|perhaps|usually|thinks|might|may|could|possibl[ey]|guess\w*|suspect|not sure|no idea|don't know|whether|if (?:this|it|the ${PROBLEM})|unclear|unknown`,
);
const DENIED = anyOf(
  String.raw`${NOT} (?:\w+ly |be )?(?:caused|because|due|think|an? (?:\w+ )?${PROBLEM}|related|the (?:cause|reason|culprit))`,
);
/** Why a ticket is handled as it is. */
const PROCESS = anyOf(
  String.raw`closing|closed (?:as|due|because)|re-?open\w*|(?<!linked |other )ticket|criteri\w+|resolving|marking|assigning|filed|priority|block(?:er|ing)|critical|duplicate|verif\w+|test ?case|no longer supported|please|thanks?|sorry`,
);
/** Wishes and plans. */
const INTENT = anyOf(String.raw`would|should|will|let's|we (?:do )?(?:need|can|want)|work-?around`);
/** What someone did or went through. */
const PERSONAL = anyOf(
  String.raw`I(?! (?:think|believe|found|see|was told|narrowed|traced|tracked|discovered))|my|me|(?:found|noticed|seen) (?:while|when|during)|customers?|reproduc\w+|replicate|tested|work(?:s|ed) fine`,
);
/** What a user does and sees. */
const SYMPTOM = anyOf(
  String.raw`click\w*|tap\w*|press\w*|see|seen|shows?|shown|display\w*|screen\w*|attached|following|below|expected`,
);

/** A quick test that a sentence may score enough. */
const CUE =
  /(?:not|n't|never|only|longer)(?: \w+){0,2} (?:impl|supp|hand|check|init|prov|comp|acc|dec|cop|def|exist|incl|conv|allow|creat|appl|call|pass|set)|caus|lead(?:s|ing) to|(?:seems|appears|looks like).{0,60}n[o']t\b|b\/c|due to|since|hence|thus|there?fore|, so\b|result|means|broke|why|reason|culprit|down to|happen\w* [iwh]|(?:introduced|triggered) by|limitation|race|missing|wrong|incorrect|instead of|rather than|typo|coded|deadlock|assum|overs|overlooked|depend|too old|outdated|deprecated|(?:issue|problem|bug)(?:[.,:]|(?: here)? (?:is|was|and|as|between|seems|appears|lies|with|in|of)\b)|of the (?:issue|problem|bug)|turn(?:s|ed) out/i;

const NO_EXPLANATION = new Set(['expected', 'steps', 'version', 'reproducibility', 'workaround']);

const givesReason = (text: string): boolean => REASON.test(text) || CONSEQUENCE.test(text);
const explains = (text: string): boolean => givesReason(text) || DEFECT.test(text);

const FEATURES: Feature<Statement>[] = [
  [11, DIAGNOSED],
  [7, LOCATED],
  [3, ({ words, passage }) => passage.comment > 0 && NAMES_PROBLEM.test(words)],
  [4, DEFECT],
  [3, REASON],
  [3, CONSEQUENCE],
  [3, ({ words }) => FAILURE.test(words) && givesReason(words)],
  [1, ({ words }) => words.search(REASON) === 0],
  [2, OMISSION],
  [2, MECHANISM],
  [3, OBSERVED],
  [3, ({ words }) => words.length > 70],
  [1, ({ index }) => index === 0],
  // An explanation usually takes several sentences.
  [2, (statement) => explains(neighbour(statement, 1))],
  [3, (statement) => MECHANISM.test(neighbour(statement, 1))],
  [-12, QUESTION],
  [-12, DENIED],
  [-10, GUESSED],
  [-6, isAboutOtherProblem],
  [-5, PROCESS],
  [-5, PERSONAL],
  [-2, INTENT],
  [-2, SYMPTOM],
  [
    -3,
    ({ words }) =>
      ![DIAGNOSED, LOCATED, DEFECT, OMISSION, FAILURE].some((fault) => fault.test(words)),
  ],
  // A report opens with what sets the failure off, which is not yet why.
  [
    -3,
    ({ words, passage }) =>
      passage.comment === 0 &&
      /\bcaus(?:es|ing) (?:\w+ ){1,4}(?:crash|fail|hang|freeze|error|exception)/i.test(words),
  ],
  [-2, ({ section }) => section === 'actual'],
  [-6, ({ section }) => NO_EXPLANATION.has(section)],
];
const LEAST_SCORE = 11;

export function findCause(passages: Passage[]): ProseFact[] {
  const best = pickBest(findStatements(passages, CUE), FEATURES, LEAST_SCORE);
  return best ? [{ fact: 'cause', value: quote(best), comment: best.passage.comment }] : [];
}
