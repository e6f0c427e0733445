import { likelyMeant } from '../schema/suggestion.ts';
import type { Report } from '../problems/diagnostic.ts';
import { isAmong } from '../text/among.ts';
import { distinct } from '../text/distinct.ts';
import { projectOf } from '../trackers/reference.ts';
import type { Entry } from './entry.ts';

/** In `types`, it stands for the issues that were given no type. */
const UNTYPED = 'untyped';

const homeOf = ({ record }: Entry): string => `${record.tracker} ${projectOf(record)}`;

/**
 * Gives each issue's type. It has none where its source records no types, as with most Bugzillas,
 * release notes and articles: there `types` has nothing to go by.
 */
function typeReader(entries: Entry[]): (entry: Entry) => string | undefined {
  const isFromTracker = ({ pageId, record, corrected }: Entry): boolean =>
    pageId !== undefined && !record.isFromNotes && !corrected.includes('type');
  const typed = new Set(entries.filter((each) => each.bug.type && isFromTracker(each)).map(homeOf));
  return (entry) =>
    entry.bug.type ?? (isFromTracker(entry) && typed.has(homeOf(entry)) ? UNTYPED : undefined);
}

/** The issues whose type, after any article's correction, the settings do not ask for. */
export function ofUnwantedTypes(
  entries: Entry[],
  wanted: string[] | undefined,
  report: Report,
): Entry[] {
  if (!wanted) return [];
  const typeOf = typeReader(entries);
  const present = distinct(entries.flatMap((entry) => typeOf(entry) ?? []));
  const leftOut = present.filter((type) => !isAmong(wanted, type));
  const setting = { file: 'content/site.yaml', place: 'types' };
  for (const type of wanted.filter((each) => !isAmong(present, each))) {
    // A type that no issue has yet is no mistake, unless it looks like one.
    const meant = likelyMeant(type, leftOut);
    if (!meant && (leftOut.length === 0 || leftOut.length < present.length)) continue;
    report({
      severity: 'warning',
      ...setting,
      message: `no issue has the type "${type}"`,
      hint: meant
        ? `Did you mean \`${meant}\`?`
        : `The types here are: ${present.toSorted().join(', ')}.`,
    });
  }
  if (leftOut.includes(UNTYPED))
    report({
      severity: 'notice',
      ...setting,
      message: 'leaves out the issues that have no type',
      hint: `Add \`${UNTYPED}\` to publish them.`,
    });
  return entries.filter((entry) => leftOut.includes(typeOf(entry) ?? ''));
}
