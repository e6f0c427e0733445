import { textOf } from '../markup/nodes.ts';
import { parseDocument } from '../markup/parse.ts';
import type { Page } from '../bug/page.ts';
import { labelOf, urlOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import type { Listing } from '../bug/shipment.ts';
import { findError } from './error.ts';
import { asTitle, firstSentence, MAX_TITLE_LENGTH } from './title.ts';

const LEAD_IN =
  /^(?:previously|before this (?:update|release|fix)|prior to this (?:update|release|fix)|in (?:previous|earlier) (?:releases|versions)(?: of [^,]+)?|currently|with this (?:update|release)|there (?:is|was) (?:currently )?(?:a known|an) issue (?:where|in which)|(?:cause|feature):),?\s*/i;

/** A long sentence is cut where it turns from the fault to its consequences. */
const CONSEQUENCE =
  /(?<!\b(?:an?|the|and|is|are|was|were|been)),? (?:causing|resulting|so that|because|due to|as a result)\b|, (?:which|and|but|so|meaning|while|as|leading)\b|; /g;

function titleOfNote(note: string): string {
  const sentence = firstSentence(note.replaceAll('\n', ' ').replace(LEAD_IN, '')).replace(
    /,? previously\b/,
    '',
  );
  if (sentence.length <= MAX_TITLE_LENGTH) return asTitle(sentence);
  // After an opening condition, the fault itself is still to come.
  const earliest = /^(?:when|if|while|after|during|because|due|in|on)\b/i.test(sentence)
    ? sentence.indexOf(', ') + 25
    : 45;
  const cut = [...sentence.matchAll(CONSEQUENCE)].findLast(
    ({ index }) => index > Math.max(earliest, 45) && index <= MAX_TITLE_LENGTH,
  );
  return asTitle(sentence.slice(0, cut?.index));
}

/** A known issue's note gives the problem first, so its workaround runs to the end. */
function workaroundIn(note: string): string | undefined {
  const start = note.search(
    /(?<=^|[.!?]\s)(?:As a (?:temporary )?workaround|To work around|You can work around|The workaround is|Workaround:)/m,
  );
  return start < 0 ? undefined : note.slice(start);
}

/** The page of a bug that only the release notes know. Its versions are joined in at render. */
export function pageOfNote(
  id: string,
  reference: Reference,
  product: string,
  listing: Listing,
): Page {
  const blocks = parseDocument(listing.note);
  const [error] = findError([{ comment: 0, blocks, text: '', isNotice: false }]);
  return {
    bug: {
      id,
      title: titleOfNote(textOf(blocks[0] ?? [])) || labelOf(reference),
      product,
      type: listing.kind === 'feature' ? 'Enhancement' : undefined,
      components: listing.component ? [listing.component] : undefined,
      state: 'unknown',
      error: error?.value,
      releaseNote: listing.note || undefined,
      workaround: listing.kind === 'known' ? workaroundIn(listing.note) : undefined,
      sourceUrl: urlOf(reference),
    },
    record: { ...reference, comments: 'none', isFromNotes: true },
    body: { report: [], attachments: [], discussion: { posts: [], isWhole: false } },
  };
}
