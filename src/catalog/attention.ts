// Which bugs to put before readers, and before editors.
import { isDefect } from '../bug/bug.ts';
import type { Entry } from './entry.ts';
import { knownIssues, type Product, type Release } from './products.ts';
import { isPrerelease } from '../versions/version.ts';

/** A page that many other records point to, and that does not say what to do. */
export interface UnansweredBug {
  id: string;
  title: string;
  state: Entry['bug']['state'];
  duplicates: number;
  /** The other bugs that are linked with it, or that mention it. */
  links: number;
}

/** Each duplicate is someone who met the bug and did not find its page, so it outweighs a link. */
const DUPLICATE_WEIGHT = 3;

function countPointers({ relations }: Entry): Pick<UnansweredBug, 'duplicates' | 'links'> {
  const inward = relations.filter(({ type }) => type !== 'mentions');
  const duplicates = inward.filter(({ type }) => type === 'duplicated-by').length;
  return { duplicates, links: new Set(inward.map(({ id }) => id)).size - duplicates };
}

/** Bugs that are pointed to equally often keep their order. */
function mostPointedToFirst(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => {
      const { duplicates, links } = countPointers(entry);
      return { entry, weight: duplicates * DUPLICATE_WEIGHT + links };
    })
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ entry }) => entry);
}

function lacksAnswer(entry: Entry): boolean {
  const { bug, article, histories } = entry;
  const hasFix =
    bug.fixedIn?.length ||
    bug.fixedInBuilds?.length ||
    bug.advisories?.length ||
    bug.updates?.some(({ status }) => status === 'stable') ||
    histories.values().some(({ fixes }) => fixes.some(({ kind }) => kind === 'tagged'));
  return !hasFix && !bug.workaround && article.length === 0;
}

/** The defects with no workaround, article or released fix, those that most need one first. */
export function findUnanswered(entries: Entry[]): UnansweredBug[] {
  const unanswered = entries.filter(
    (entry) => isDefect(entry.bug) && entry.bug.state !== 'duplicate' && lacksAnswer(entry),
  );
  return mostPointedToFirst(unanswered).map((entry) => {
    const { id, title, state } = entry.bug;
    return { id, title, state, ...countPointers(entry) };
  });
}

const isFinal = ({ version, isUnfit }: Release): boolean => !isUnfit && !isPrerelease(version);

/** The newest final release or, if none is final, the newest. */
export const latestOf = (releases: Release[]): Release | undefined =>
  releases.findLast(isFinal) ?? releases.at(-1);

export interface CurrentIssues {
  product: Product;
  release: Release;
  entries: Entry[];
}

/** What is known to affect a product's latest final release, if anything is. */
export function findCurrentIssues(product: Product): CurrentIssues | undefined {
  const release = product.releases.findLast(isFinal);
  const entries = release ? mostPointedToFirst(knownIssues(product, release.version)) : [];
  return release && entries.length > 0 ? { product, release, entries } : undefined;
}
