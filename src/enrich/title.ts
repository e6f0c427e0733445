import { textOf } from '../markup/nodes.ts';
import { labelOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import { shorten } from './error.ts';
import { cloneClaimIn } from './links.ts';
import { findAdvisories } from './outcome.ts';
import { ABOUT_FIX, beforeFix, type ProseFact, type Passage } from './passage.ts';
import { sectionsOf } from './sections.ts';

export const MAX_TITLE_LENGTH = 150;

/** Ids, hosts and addresses of one machine, with the quotes around them. */
const PARTICULARS = /["']?(?<![\w.-])(?=[\w.:/-]{12})(?=(?:[a-z_.:/-]*\d){4})[\w.:/-]*\w["']?/gi;

const GREETING = /^(?:hi|hello|hey|dear)\b[^\n,.!]{0,30}[\n,.!]\s*/i;

export function firstSentence(text: string): string {
  const opening = text
    .slice(0, 1000)
    .replace(GREETING, '')
    .replaceAll(/\s*\(?https?:\/\/\S+/g, '');
  return (
    /^[^]{15,}?(?=(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?:\s|$)|:?\n(?![a-z])|$)/.exec(opening)?.[0] ??
    opening
  );
}

export function asTitle(sentence: string): string {
  const title = shorten(sentence.replace(/[\s.:,;]+$/, ''), MAX_TITLE_LENGTH);
  // An identifier keeps its case.
  return /^[a-z]+ /.test(title) ? title.charAt(0).toUpperCase() + title.slice(1) : title;
}

/** A title for a record that has none: the problem's first sentence, else the error, else any sentence. */
export function deriveTitle(
  passages: Passage[],
  error: ProseFact | undefined,
  own: Reference,
): ProseFact[] {
  const description = passages.find(({ comment }) => comment === 0);
  const sections = sectionsOf(description?.blocks ?? []);
  const statement = ['problem', 'actual']
    .flatMap((wanted) => sections.filter(({ kind }) => kind === wanted))
    .flatMap(({ blocks }) => blocks.filter(({ type }) => type === 'paragraph').map(textOf))
    .find((text) => !text.startsWith('+++') && firstSentence(text).trim().length >= 15);

  const titled = (text: string, comment: number): ProseFact[] => [
    { fact: 'title', value: asTitle(text), comment },
  ];
  const clone = statement && cloneClaimIn(statement, own);
  if (statement && !clone) return titled(firstSentence(statement), 0);
  if (error) return titled(error.value.replace(PARTICULARS, '…'), error.comment);
  if (clone) {
    const rest = firstSentence(
      clone.rest.replace(
        /^[\s,.]*(?:(?:this|the) (?:issue|bug|problem) (?:ha(?:s|ve) been|is|was) )?/i,
        '',
      ),
    );
    return titled(`Copy of ${labelOf(clone.parent)}: ${rest}`, 0);
  }
  const spoken = beforeFix(passages).find(
    ({ text, isNotice }) => !isNotice && firstSentence(text).trim(),
  );
  if (spoken) return titled(firstSentence(spoken.text), spoken.comment);
  // All that is left tells of the fix, and a title from it would pass for the symptom.
  const fix = passages.find(({ text }) => ABOUT_FIX.test(text));
  if (!fix) return [];
  const [advisory] = findAdvisories(passages);
  return advisory
    ? titled(`Problem fixed by ${advisory.value}, with no report`, advisory.comment)
    : titled('Problem with a fix and no report', fix.comment);
}
