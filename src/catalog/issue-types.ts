import { likelyMeant } from '../schema/suggestion.ts';
import type { Report } from '../problems/diagnostic.ts';
import { distinct } from '../text/distinct.ts';
import type { Header } from '../bug/page.ts';

const isAmong = (types: string[], type: string): boolean =>
  types.some((each) => each.toLowerCase() === type.toLowerCase());

/** The pages of the types that the settings ask for, and those without a type. */
export function ofWantedTypes(
  pages: Header[],
  wanted: string[] | undefined,
  report: Report,
): Header[] {
  if (!wanted) return pages;
  const present = distinct(pages.flatMap(({ bug }) => bug.type ?? []));
  const leftOut = present.filter((type) => !isAmong(wanted, type));
  for (const type of wanted.filter((each) => !isAmong(present, each))) {
    // A type that no issue has yet is no mistake, unless it looks like one.
    const meant = likelyMeant(type, leftOut);
    if (!meant && (leftOut.length === 0 || leftOut.length < present.length)) continue;
    report({
      severity: 'warning',
      file: 'content/site.yaml',
      place: 'types',
      message: `no issue has the type "${type}"`,
      hint: meant ? `Did you mean \`${meant}\`?` : `The types here are: ${present.join(', ')}.`,
    });
  }
  return pages.filter(({ bug }) => !bug.type || !leftOut.includes(bug.type));
}
