import { distinctLinks, isCopyLink, inverseOf, type Link } from '../bug/link.ts';
import { labelOf, qualifiedIdOf, referenceInUrl } from '../trackers/reference.ts';
import type { Directory } from './directory.ts';
import type { Entry, Relation } from './entry.ts';
import { findTracker, TRACKERS } from '../trackers/table.ts';

/** For a bug that has neither a page nor an address. */
function labelOfId(id: string): string {
  const [, prefix, key = ''] = /^(.+)-(\d+)$/.exec(id) ?? [];
  const labelPrefix = TRACKERS.find(({ idPrefix }) => idPrefix === prefix)?.labelPrefix;
  return labelPrefix ? labelPrefix + key : id.toUpperCase();
}

/** Resolves every bug's links, and shows each of them on the other bug too. */
export function resolveRelations(
  entries: Map<string, Entry>,
  directory: Directory,
  mentions?: Map<Entry, Link[]>,
): Map<Entry, Relation[]> {
  const links = new Map<Entry, Link[]>(entries.values().map((entry) => [entry, []]));
  for (const [entry, own] of links) {
    for (const link of [...(entry.bug.links ?? []), ...(mentions?.get(entry) ?? [])]) {
      const other = entries.get(directory.byLink(link) ?? '');
      if (other === entry) continue;
      const namesake = !other && entries.has(link.id) && referenceInUrl(link.url ?? '');
      own.push({ ...link, id: other?.bug.id ?? (namesake ? qualifiedIdOf(namesake) : link.id) });
      if (other) links.get(other)?.push({ type: inverseOf(link.type), id: entry.bug.id });
    }
  }
  const toRelation = (link: Link): Relation => {
    const other = entries.get(link.id);
    const target = !other && referenceInUrl(link.url ?? '');
    const label = other?.label ?? (target ? labelOf(target) : labelOfId(link.id));
    return { ...link, entry: other, label };
  };
  return new Map(
    links.entries().map(([entry, all]) => [entry, distinctLinks(all).map(toRelation)]),
  );
}

/** Beyond this, a family is a template that people clone, and not one bug in several streams. */
const MAX_FAMILY = 30;

/** Joins clones and backports into families, also across a member that has no page here. */
export function formFamilies(entries: Entry[]): void {
  const families = new Map<string, Set<string>>();
  const familyOf = (id: string): Set<string> => families.get(id) ?? new Set([id]);
  for (const { bug, relations } of entries) {
    for (const { type, id } of relations) {
      if (!isCopyLink(type)) continue;
      const [small, large] = [familyOf(bug.id), familyOf(id)].toSorted(
        (a, b) => a.size - b.size,
      ) as [Set<string>, Set<string>];
      if (small === large) continue;
      for (const member of small) large.add(member);
      for (const member of [...small, bug.id, id]) families.set(member, large);
    }
  }
  for (const [family, members] of Map.groupBy(entries, ({ bug }) => families.get(bug.id))) {
    if (family && members.length > 1 && members.length <= MAX_FAMILY)
      for (const entry of members) entry.family = members;
  }
}

/** The bugs that a duplicate may stand for, of those that are here. */
function originalsOf({ relations, record }: Entry): Entry[] {
  const stated = relations.filter(({ type }) => type === 'duplicate-of');
  const here = stated.flatMap(({ entry }) => entry ?? []);
  if (!findTracker(record)?.hasUndirectedDuplicates || here.length < stated.length) return here;
  // The link may have been made from either side, so its direction is only a preference.
  const reversed = relations.flatMap(({ type, entry }) =>
    type === 'duplicated-by' && entry && entry.bug.state !== 'duplicate' ? entry : [],
  );
  return [...here, ...reversed];
}

/** Sets each duplicate's original, walking each chain once. */
export function findOriginals(entries: Entry[]): void {
  const ends = new Map<Entry, Entry>();
  for (const entry of entries) {
    const visited = new Set([entry]);
    let [current, hasLoop] = [entry, false];
    while (current.bug.state === 'duplicate') {
      const originals = originalsOf(current);
      const next = originals.find((other) => !visited.has(other));
      // Where a loop ends depends on where it was entered.
      hasLoop ||= next !== originals[0];
      if (!next) break;
      visited.add((current = (!hasLoop && ends.get(next)) || next));
    }
    if (!hasLoop) for (const each of visited) ends.set(each, current);
    entry.original = current === entry ? undefined : current;
  }
}
