import { advisoriesIn } from '../versions/advisory.ts';
import { NOTICES } from '../trackers/notices.ts';
import { stateOf } from '../bug/state.ts';
import type { ProseFact, Passage } from './passage.ts';
import { allMatches, isAsked, NOT } from './wording.ts';

const FIXED_BY =
  /\b(?:fixed|resolved|addressed|shipped|released|delivered) (?:in|by|via|with|through)\b[^\n]{0,80}/gi;
const NOT_FIXED = new RegExp(
  String.raw`(?:${NOT}|\b(?:supposed\w*|should|will|be)\b)[^.\n]{0,20}$|\b(?:if|whether)\b[^.,\n]{0,20}$|\b(?:bug|bz) ?#?\d+\b[^.\n]{0,25}$`,
  'i',
);
const DENIED = new RegExp(String.raw`\([^()]*${NOT}[^()]*\)|${NOT}.*`, 'gi');
const UPDATE_SUBMITTED = /^(\S+)[^]{0,2000}? has been submitted as an update/;
const UPDATE_SHIPPED = /^([^\s,]+)[^]{0,2000}? has been pushed to the .{1,30} stable repository/;

/** Advisories that shipped the fix. One that is only mentioned may be what caused the bug. */
export function findAdvisories(passages: Passage[]): ProseFact[] {
  const shippedBuilds = new Set(
    passages.flatMap(({ text, isNotice }) => (isNotice && UPDATE_SHIPPED.exec(text)?.[1]) || []),
  );
  const shippedIn = ({ text, isNotice }: Passage): string[] => {
    if (NOTICES.closedByAdvisory.test(text)) return advisoriesIn(text);
    const build = isNotice && (UPDATE_SUBMITTED.exec(text) ?? UPDATE_SHIPPED.exec(text))?.[1];
    if (build) return shippedBuilds.has(build) ? advisoriesIn(text) : [];
    return [...text.matchAll(FIXED_BY)].flatMap(({ 0: claim, index }) =>
      NOT_FIXED.test(text.slice(Math.max(0, index - 40), index)) || isAsked(text, index)
        ? []
        : advisoriesIn(claim.replace(DENIED, '')),
    );
  };
  return passages
    .filter(({ comment, text }) => comment > 0 && advisoriesIn(text).length > 0)
    .flatMap((passage) =>
      shippedIn(passage).map((value): ProseFact => ({
        fact: 'advisories',
        value,
        comment: passage.comment,
      })),
    );
}

const BRANCH = /(?<![\w.])(\d+)[._](\d+)(?:[._]x\b| branch\b)/gi;
const BRINGS_FIX = /\b(?:back.?port(?:ed)?|cherry.?pick(?:ed)?|merged|PR|pull request)\b/i;
const NO_BACKPORT = new RegExp(String.raw`${NOT}|\b(?:no|if|should|please|needs?)\b|\?(?!\w)`, 'i');

/** The streams whose branches got the fix, as in `Backported to 2_1_X`. No release is named. */
export function findBackports(passages: Passage[]): ProseFact[] {
  return passages
    .filter(({ comment, text }) => comment > 0 && text.search(BRANCH) >= 0)
    .flatMap(({ comment, text }) =>
      text
        .split(/\n|(?<=[.!?]) /)
        .filter((sentence) => BRINGS_FIX.test(sentence) && !NO_BACKPORT.test(sentence))
        .flatMap((sentence) => allMatches(BRANCH, sentence))
        .map(([, major, minor]): ProseFact => ({
          fact: 'backportedTo',
          value: `${major}.${minor}`,
          comment,
        })),
    );
}

/** For a record without a status: what the last notice of closing says, unless a reopening follows. */
export function findState(passages: Passage[]): ProseFact[] {
  for (const { comment, text } of passages.toReversed()) {
    const resolution = /closed\s+with\s+a\s+resolution\s+of\s+([A-Z_]+)/.exec(text)?.[1];
    const state = NOTICES.duplicateOf.test(text)
      ? 'duplicate'
      : resolution && stateOf({ resolution });
    if (state) return [{ fact: 'state', value: state, comment }];
    if (NOTICES.closedByAdvisory.test(text)) return [{ fact: 'state', value: 'fixed', comment }];
    if (/\bre-?open(?:ing|ed)\b/i.test(text)) return [];
  }
  return [];
}
