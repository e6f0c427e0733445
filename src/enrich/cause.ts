// Why the bug happens.
import type { ProseFact, Passage } from './passage.ts';
import { type Feature, pickBest } from './scoring.ts';
import { findStatements, quote, type Statement } from './statements.ts';
import { anyOf, NOT, QUESTION } from './wording.ts';

const PROBLEM = '(?:issue|problem|bug|error|crash|failure|regression|behaviou?r|change)s?';

const DIAGNOSED = anyOf(
  String.raw`caused by(?!: \S+(?:error|exception))|culprit|(?:is|was) due to|stems from|(?:boil\w*|comes) down to|(?:root )?cause(?: (?:of|for) (?:\w+ ){1,3}| here | )(?:is|was|seems|appears)|^(?:root )?cause:|the reason(?: \w+){0,5} (?:is|was) (?:that|because)`,
  String.raw`(?:this|it|that|which|${PROBLEM})(?:'s| (?:is|was|\w+ to be))?(?: \w+ly)?(?: (?:happen|occur|show)\w*(?: up)?)? (?:because|due to|(?:as )?a (?:result|side[- ]effect|consequence) of)`,
  String.raw`what(?:'s| is| \w+ to be) happening (?:here )?is|(?:introduced|broken) by|(?:it's|is) a (?:limitation|race)|missing (?:an? )?(?:\w+ )?(?:dependency|(?:build)?requires)`,
);
/** In a report these words mostly go on to the symptom, and in a comment to its cause. */
const LOCATED = anyOf(
  String.raw`(?:^|the |real |actual |underlying )(?:issue|problem|bug)(?: here)? (?:is|was|(?:seems|appears) to be|lies)(?: \w+ly)?(?: (?:that|in(?! v?\d)|with|we|the|related to)|:)`,
  String.raw`(?:this is|it's|it is|to be) an? (?:\w+ )?(?:issue|bug|problem) (?:with|in)|^because|caus(?:es|ed|ing) this ${PROBLEM}`,
);
const FAILS_BECAUSE = anyOf(
  String.raw`(?:fail\w*|crash\w*|br[eo]ak\w*|hangs?|error|\w*exception|cannot be|${NOT} (?:\w+ )?(?:work|support|possible|buil)\w*).{0,80}? (?:because|due to|since (?:the|it|we|you|there|no))`,
);
const EXPLAINS = anyOf(
  String.raw`because|due to|since (?:the|it|we|there|no)|as a result|therefore|hence|thus|which causes|is causing|resulting in`,
);
/** What is wrong inside a program, as against what a user sees of it. */
const DEFECT = anyOf(
  String.raw`race condition|hard-?coded|typo|assumes|incorrectly|(?:${NOT}|no longer|never|only)(?: \w+){0,2} (?:implement|support|handl|check|initiali[sz]|provid|compatible|account|decod|copi)\w*`,
);
const OBSERVED = anyOf('looks like|seems|appears|turn(?:s|ed) out');
const GUESSED = anyOf(
  String.raw`maybe|perhaps|might|may|could|possibl[ey]|guess\w*|suspect|not sure|no idea|don't know|whether|if (?:this|it|the ${PROBLEM})|unclear|unknown`,
);
const DENIED = anyOf(
  String.raw`${NOT} (?:\w+ )?(?:caused|because|due|the (?:cause|reason|culprit))`,
);
/** Why a ticket is handled as it is. */
const PROCESS = anyOf(
  String.raw`clos(?:ing|ed) (?:as|this|the (?:issue|bug)|issue|bug|due|because|since)|re-?open\w*|ticket|not a regression|criteri\w+|resolving|marking|filed|priority|blocker|duplicate|verif\w+|test ?case|no longer supported|mass|please|thanks?|sorry`,
);
/** Wishes, plans and personal reasons. */
const INTENT = anyOf(
  String.raw`would|should|will|let's|we (?:need|can|want)|I(?! (?:think|believe|found|see))|my|your?|customers?|reproduc\w+|tested|work-?around|fix(?:ed)?|(?:to|it) works?`,
);

/** A quick test that a sentence may score enough. */
const CUE =
  /(?:not|n't|never|only|longer)(?: \w+){0,2} (?:impl|supp|hand|check|init|prov|comp|acc|dec|copi)|assumes|incorrectly|typo|coded|caus|culprit|due to|stems|down to|since|result|effect|consequence|happening|(?:introduced|broken) by|limitation|race|missing|(?:issue|problem|bug)(?: here)? (?:is|was|seems|appears|lies|with|in)|therefore|hence|thus|looks like|seems|appears|turn(?:s|ed) out/i;

const FEATURES: Feature<Statement>[] = [
  [5, DIAGNOSED],
  [3, LOCATED],
  [2, FAILS_BECAUSE],
  [2, EXPLAINS],
  [2, DEFECT],
  [1, OBSERVED],
  [1, ({ passage }) => passage.comment > 0],
  [1, ({ words, passage }) => passage.comment > 0 && (LOCATED.test(words) || DEFECT.test(words))],
  [-6, QUESTION],
  [-6, DENIED],
  [-5, GUESSED],
  [-6, PROCESS],
  [-2, INTENT],
  [-3, ({ section }) => ['expected', 'steps', 'version', 'workaround'].includes(section)],
];
const LEAST_SCORE = 4;

export function findCause(passages: Passage[]): ProseFact[] {
  const best = pickBest(findStatements(passages, CUE), FEATURES, LEAST_SCORE);
  return best ? [{ fact: 'cause', value: quote(best), comment: best.passage.comment }] : [];
}
