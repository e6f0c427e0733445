import { paths } from '../addresses/paths.ts';
import { isFeature } from '../bug/bug.ts';
import type { State } from '../bug/state.ts';
import { InputError } from '../problems/diagnostic.ts';
import type { Answer } from '../versions/answer.ts';
import { type Comparable, COPY_REASONS, type CopyReason } from '../versions/judge-all.ts';
import { nearestFix } from '../versions/line-verdict.ts';
import {
  objectionToUpgrade,
  type Part,
  PARTS,
  type PlannedBug,
  planUpgrade,
} from '../versions/upgrade.ts';
import { objectionTo } from '../versions/verdict.ts';
import type { Entry } from './entry.ts';
import { backportsOf } from './inherit.ts';
import { knownIssueNote } from './note-text.ts';
import { historyIn, type Product } from './products.ts';

export interface ComparableEntry extends Comparable {
  entry: Entry;
}

/** A product's bugs as plans and lists take them, each with its other ids. */
export function comparableEntries(
  product: Product,
  entries: Entry[] = product.entries,
): ComparableEntry[] {
  const sameAs = new Map<Entry, Map<string, CopyReason>>();
  const join = (a: Entry, b: Entry, reason: CopyReason): void => {
    sameAs.getOrInsert(a, new Map()).set(b.bug.id, reason);
    sameAs.getOrInsert(b, new Map()).set(a.bug.id, reason);
  };
  for (const entry of entries) {
    for (const twin of entry.twins) join(entry, twin, 'twin');
    for (const backport of backportsOf(entry)) join(entry, backport, 'backport');
    const { original } = entry;
    if (original) join(entry, original, 'duplicate');
  }
  return entries.map((entry) => {
    const others = sameAs.get(entry);
    return {
      entry,
      id: entry.bug.id,
      history: historyIn(entry, product),
      isFeature: isFeature(entry.bug) || undefined,
      isDuplicate: entry.bug.state === 'duplicate' || undefined,
      sameAs: others && [...others].map(([id, reason]) => ({ id, reason })),
    };
  });
}

export interface UpgradeBug {
  id: string;
  url: string;
  title: string;
  state: State;
  components: string[];
  /** The verdicts for the two versions. */
  before: Answer;
  after: Answer;
  /** The nearest release with the fix: after `from` if the upgrade brings it, and else after `to`. */
  fixedIn?: string;
  /** Markdown, for a bug that the target has or may have. */
  note?: string;
  workaround?: string;
  /** The same bug under other ids, and why it is taken to be. */
  copies: { id: string; reason: string }[];
}

export type UpgradeReport = Record<Part, UpgradeBug[]> & {
  product: string;
  from: string;
  to: string;
  /** The same plan in the site. */
  url: string;
  /** Whole sentences. */
  warnings: string[];
};

function readVersion(typed: string, { timeline, name }: Product): string {
  const version = timeline.read(typed);
  if (version) return version;
  throw new InputError({
    message: objectionTo(typed, timeline) ?? `“${typed}” is not a version of ${name}.`,
  });
}

/** The plan for an upgrade between two versions as someone typed them, as plain data. */
export function reportUpgrade(
  product: Product,
  typedFrom: string,
  typedTo: string,
  siteUrl: string,
): UpgradeReport {
  const { timeline } = product;
  const [from, to] = [readVersion(typedFrom, product), readVersion(typedTo, product)];
  const objection = objectionToUpgrade({ from, to }, timeline);
  if (objection) throw new InputError({ message: objection });

  function describe({ bug, before, answer, copies }: PlannedBug<ComparableEntry>): UpgradeBug {
    const { id, title, state, components = [], workaround } = bug.entry.bug;
    const isFixed = answer === 'fixed';
    return {
      id,
      url: siteUrl + paths.bug(id),
      title,
      state,
      components: [...components],
      before,
      after: answer,
      fixedIn:
        isFixed && before === 'fixed'
          ? undefined
          : nearestFix(bug.history, isFixed ? from : to, timeline),
      ...(!isFixed && { note: knownIssueNote(bug.entry, product, to).text, workaround }),
      copies: copies.map((copy) => ({ id: copy.bug.id, reason: COPY_REASONS[copy.reason] })),
    };
  }
  const plan = planUpgrade(comparableEntries(product), { from, to }, timeline);
  const parts = Object.fromEntries(PARTS.map((part) => [part, plan[part].map(describe)]));
  return {
    product: product.name,
    from,
    to,
    url: siteUrl + paths.upgrade(product.slug, from, to),
    warnings: plan.warnings,
    ...(parts as Record<Part, UpgradeBug[]>),
  };
}
