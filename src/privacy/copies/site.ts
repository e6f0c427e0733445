import type { MaskingSettings } from '../../settings/masking.ts';
import type { Facts } from '../../bug/bug.ts';
import type { Draft } from '../../bug/draft.ts';
import type { Link } from '../../bug/link.ts';
import { memoised } from '../../text/memo.ts';
import { distinct } from '../../text/distinct.ts';
import type { TrackerRecord } from '../../bug/record.ts';
import { commentKey, type Restrictions } from '../restrictions.ts';
import { WithheldPhrases } from './anywhere.ts';
import { Families } from './family.ts';
import { ShortPhrases } from './nearby.ts';
import { findOriginals } from './originals.ts';
import { type Cleared, clearPage, type Secrets, siblingId } from './page.ts';
import { type Original, partName, type CopyableText, splitPassages } from './passage.ts';
import { bannersIn } from './structure.ts';

/** The bugs of one import, and the pages as they stand after the gate. Pages are read on demand. */
export interface PagesToClear {
  restrictions: Restrictions;
  masking: MaskingSettings;
  records: Map<string, TrackerRecord[]>;
  /** The links that a bug's records state. */
  recordLinks: (id: string) => Link[];
  /** The bugs whose stored page this import has changed or removed. */
  replaced: Set<string>;
  pageIds: () => string[];
  facts: (id: string) => Facts | undefined;
  /** Roughly the words of a page, which are quicker to get than its draft. */
  roughText: (id: string) => string;
  current: (id: string) => Draft | undefined;
  former: (id: string) => Draft | undefined;
}

/** Whether a page may lack a comment of these records, though no restriction names it. */
export function mayDisagree(records: TrackerRecord[]): boolean {
  const threads = records.flatMap((each) => (each.kind === 'bug' ? each.discussion : each) ?? []);
  return (
    (threads.length > 1 && threads.some(({ isWhole }) => isWhole)) ||
    threads.some(({ comments }) => comments.some(({ isUnmarked }) => isUnmarked)) ||
    records.some((each) => each.kind === 'bug' && each.attachments?.some((file) => file.isPrivate))
  );
}

function collectOriginals(site: PagesToClear): Map<string, Original[]> {
  const { restrictions, masking, replaced } = site;
  const originals = new Map<string, Original[]>();
  for (const id of new Set([...site.records.keys(), ...replaced])) {
    const records = site.records.get(id) ?? [];
    const mayHaveLostComment = replaced.has(id) || mayDisagree(records);
    if (!mayHaveLostComment && !restrictions.touches(id)) continue;
    const sources = {
      records,
      former: replaced.has(id) ? site.former(id) : undefined,
      current: mayHaveLostComment ? site.current(id) : undefined,
    };
    const found = findOriginals(id, sources, restrictions, masking);
    if (found.length > 0) originals.set(id, found);
  }
  return originals;
}

/** The facts that a bug's records or pages state, whether or not it is published. */
function statedFacts(site: PagesToClear, id: string): Pick<Draft['parts'], 'created' | 'labels'>[] {
  const records = site.records.get(id) ?? [];
  const page = site.facts(id) ?? site.former(id)?.parts;
  return [...records.flatMap((record) => (record.kind === 'bug' ? record.fields : [])), page ?? {}];
}

function findFamilies(site: PagesToClear, originals: Map<string, Original[]>): Families {
  const { restrictions } = site;
  const families = new Families(
    (id) => statedFacts(site, id).find(({ created }) => created)?.created ?? undefined,
  );
  const addBanners = (id: string, passages: CopyableText[]): void => {
    for (const number of passages.filter(({ part }) => part === 'report').flatMap(bannersIn))
      families.add(id, { type: 'clone-of', id: siblingId(id, number) });
  };
  for (const id of site.pageIds()) {
    const links = site.facts(id)?.links ?? [];
    for (const link of links) families.add(id, link);
    // Links record a later clone banner, such as a grandparent's, only as a mention, so read the text.
    if (links.some((link) => originals.has(link.id) || restrictions.touches(link.id)))
      addBanners(id, splitPassages(id, { report: site.current(id)?.parts.report }));
  }
  for (const id of restrictions.ids()) {
    for (const link of [...site.recordLinks(id), ...(site.former(id)?.parts.links ?? [])])
      families.add(id, link);
    addBanners(id, originals.get(id) ?? []);
  }
  return families;
}

function gatherSecrets(site: PagesToClear, id: string, originals: Original[]): Secrets {
  const byOrigin = Map.groupBy(originals, ({ origin }) => origin);
  const labelled = statedFacts(site, id).filter(({ labels }) => labels !== undefined);
  return {
    id,
    isRestricted: site.restrictions.has(id),
    comments: new Set(site.restrictions.commentsOf(id)),
    originals,
    phrases: new ShortPhrases(originals),
    seen: new Map([...byOrigin].map(([origin, all]) => [origin, new Set(all.map(partName))])),
    labels: labelled.length > 0 ? labelled.flatMap(({ labels }) => labels ?? []) : undefined,
  };
}

/**
 * A comment that vanished has no stored restriction. It counts as withheld until its page shows it
 * again.
 */
function isStillWithheld(site: PagesToClear, origin: string): boolean {
  const [id = '', key] = origin.split('#');
  if (key === undefined || site.restrictions.has(id)) return site.restrictions.has(id);
  const { report, discussion } = site.current(id)?.parts ?? {};
  if (key === '0') return site.restrictions.commentsOf(id).includes(key) || !report;
  return !discussion?.posts.some((post) => commentKey(post) === key);
}

/** Gives the pages that repeat withheld text, without it, and updates what the restrictions remember. */
export function withholdCopies(site: PagesToClear): Draft[] {
  const { restrictions } = site;
  const originals = collectOriginals(site);
  if (originals.size === 0 && restrictions.isEmpty) return [];

  const isTouched = (id: string): boolean => originals.has(id) || restrictions.touches(id);
  const families = findFamilies(site, originals);
  const everywhere = new WithheldPhrases([...originals.values()].flat(), families);
  const near = families.withDescendants([...originals.keys(), ...restrictions.bugs()]);
  const linkedTo = (id: string): string[] => site.facts(id)?.links?.map((link) => link.id) ?? [];
  const suspects = site
    .pageIds()
    .filter(
      (id) =>
        near.has(id) ||
        restrictions.clearedOf(id).length > 0 ||
        linkedTo(id).some(isTouched) ||
        (originals.size > 0 && everywhere.mayBeIn(site.roughText(id))),
    );
  const passagesOf = memoised((id) => splitPassages(id, site.current(id)?.parts ?? {}));
  for (const id of suspects) everywhere.learnFrom(id, passagesOf(id), new Set(linkedTo(id)));

  const secretsOf = memoised((id) => gatherSecrets(site, id, originals.get(id) ?? []));
  const cleared = new Map<string, Cleared>();
  const shownBy = memoised((id) => new ShortPhrases(cleared.get(id)?.passages ?? passagesOf(id)));
  // Parents go first, since a clone may keep what its parent's page still shows.
  const byGeneration = suspects
    .map((id) => ({ id, ancestors: families.ancestors(id) }))
    .toSorted((a, b) => a.ancestors.length - b.ancestors.length);
  const waiting = new Set(suspects);
  for (const { id, ancestors } of byGeneration) {
    const draft = site.current(id);
    if (!draft) continue;
    const clearedOf = restrictions.clearedOf(id).filter((origin) => isStillWithheld(site, origin));
    const page = clearPage(draft, passagesOf(id), {
      everywhere,
      secretsOf,
      ancestors,
      inherited: ancestors.filter((each) => !waiting.has(each)).map(shownBy),
      former: clearedOf.length > 0 ? site.former(id) : undefined,
      clearedOf,
    });
    cleared.set(id, page);
    waiting.delete(id);
    restrictions.setClearedOf(id, distinct([...clearedOf, ...page.origins]));
  }
  return [...cleared].flatMap(([id, { draft }]) => (draft === site.current(id) ? [] : draft));
}
