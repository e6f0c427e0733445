import { asTitle, firstSentence, MAX_TITLE_LENGTH } from './title.ts';

/** About a line and a half of a page's heading, and one line of a list. */
const MAX_LENGTH = 100;
const MIN_LENGTH = 35;

const LEAD_IN =
  /^(?:(?:previously|(?:before|prior to|with) this (?:update|release|fix)|in (?:previous|earlier) (?:releases|versions)(?: of [^,]+)?|currently|(?:there (?:is|was) (?:currently )?|fix(?:e[sd])? )(?:a known issue|an issue|a bug) (?:where|in which|whereby)|(?:cause|feature):|important(?= there)),?\s*)+/i;

/** A condition or a cause, after which the fault itself is still to come. */
const OPENING_CLAUSE =
  /^(?:when|if|while|after|before|during|because|due to|in|on|for|with|under|as|since|starting|although)\b.*?, (?!(?:and|or|but|such|for example|which|including|it|they|this|these)\b)(?:then )?/i;

/** Where a sentence can be cut and still be one, best first. */
const JOINTS = [
  /,? (?:causing|resulting|leading to|so that|because|due to|as a result)\b|, (?:which|and|but|so|meaning|while|as|such as|for example)\b|; | [-–—] /g,
  /,? (?:when(?:ever)?|if|unless|after|before|while|until|where|which|even|instead of|rather than|during|without|but)\b/g,
  /, | (?:that|and|by|with|for|from|in|on|at|via|using|to)\b/g,
];

/** A title cannot end on one of these. */
const DANGLING =
  /\b(?:an?|the|and|or|is|are|was|were|be|been|not|of|to|in|on|for|with|that|only|even|able|unable|failed|fails?|due|such|could|would|can|\w+ly)$/i;

function cutAtJoint(sentence: string, maxLength: number): string | undefined {
  for (const joint of JOINTS) {
    const cut = [...sentence.matchAll(joint)].findLast(
      ({ index }) =>
        index >= MIN_LENGTH && index <= maxLength && !DANGLING.test(sentence.slice(0, index)),
    );
    if (cut) return sentence.slice(0, cut.index);
  }
  return undefined;
}

/** The note's first sentence or, if that is long, its main clause. */
export function titleOfNote(note: string): string {
  const sentence = firstSentence(note.replaceAll('\n', ' ').replace(LEAD_IN, '')).replace(
    /,? previously\b/,
    '',
  );
  if (sentence.length <= MAX_LENGTH) return asTitle(sentence);
  const plain = sentence.replaceAll(/ \([^()]*\)/g, '');
  const clause = plain.replace(OPENING_CLAUSE, '');
  const main = plain.length > MAX_LENGTH && clause.length >= MIN_LENGTH ? clause : plain;
  return asTitle(
    main.length <= MAX_LENGTH
      ? main
      : (cutAtJoint(main, MAX_LENGTH) ?? cutAtJoint(main, MAX_TITLE_LENGTH) ?? main),
  );
}
