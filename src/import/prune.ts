import { InputError, type Problem } from '../problems/diagnostic.ts';
import { distinct } from '../text/distinct.ts';
import { plural } from '../text/plural.ts';
import { projectOf } from '../trackers/reference.ts';
import type { PageStore } from '../store/page-store.ts';
import type { Inputs, SavedPage } from './read-inputs.ts';
import { findTracker } from '../trackers/table.ts';

/** Drops the pages of bugs that the input lacks, unless the input is known to be incomplete. */
export function prune(store: PageStore, { bugs, settledIds, unreadFiles, pages }: Inputs): void {
  const absent = store.ids().filter((id) => !bugs.has(id) && !settledIds.has(id));
  const gaps = [
    ...[...unreadFiles].map((file) => ({
      file,
      message: 'could not be read in full',
      hint: 'Export it again, or remove what was skipped.',
    })),
    ...missingPages(pages),
  ];
  if (gaps.length === 0) {
    for (const id of absent) store.put(id, undefined);
    store.shipments = [];
  } else if (absent.length > 0) {
    throw new InputError(...gaps, {
      message: `--prune would drop ${plural(absent.length, 'page')}, but the input is incomplete. Nothing was changed.`,
    });
  }
}

/** One problem for each search of which the input holds only some pages. */
function missingPages(pages: SavedPage[]): Problem[] {
  // A reply does not name its query, so the total is what tells one search's pages from another's.
  const searches = Map.groupBy(pages, ({ tracker, total }) => `${tracker} ${total}`);
  return [...searches.values()].flatMap((search) => {
    const partial = findPartial(search, pages);
    return partial ? { ...partial, hint: 'Import all of its pages together.' } : [];
  });
}

function findPartial(
  search: SavedPage[],
  all: SavedPage[],
): Pick<Problem, 'file' | 'message'> | undefined {
  const cutShort = search.find(({ isCutShort }) => isCutShort);
  if (cutShort) return { file: cutShort.file, message: 'is from a search that timed out' };

  const { file, tracker, total } = search[0] as SavedPage;
  if (total === undefined) {
    const open = search.filter(({ isLast }) => isLast === false);
    if (!open[0] || search.some((page) => page.isLast && mayFollow(open, page))) return undefined;
    return { file: open[0].file, message: 'is a page of a search whose last page is missing' };
  }
  const found = countFound(search);
  const isContinued =
    findTracker({ tracker })?.pagesById &&
    all.some(
      (page) => page.tracker === tracker && page.total === total - found && page.total < total,
    );
  if (found >= total || isContinued) return undefined;
  return {
    file,
    message: `is a page of a search that found ${plural(total, 'bug')}, of which the input has ${found.toLocaleString('en')}`,
  };
}

const projectsIn = (pages: SavedPage[]): Set<string | undefined> =>
  new Set(pages.flatMap(({ tracker, keys }) => keys.map((key) => projectOf({ tracker, key }))));

/** Whether `last` can be the last page of the same search: it is empty, or shares a project. */
const mayFollow = (earlier: SavedPage[], last: SavedPage): boolean =>
  last.keys.length === 0 || !projectsIn(earlier).isDisjointFrom(projectsIn([last]));

/** A page that was saved twice counts once, and so do two pages that claim the same positions. */
function countFound(search: SavedPage[]): number {
  const bugs = distinct(search.flatMap(({ keys }) => keys));
  const positions = distinct(
    search.flatMap(({ keys, start }) =>
      keys.map((key, index) => (start === undefined ? key : `at ${start + index}`)),
    ),
  );
  return Math.min(bugs.length, positions.length);
}
