import { isCopyLink, type Link } from '../../bug/link.ts';

/** Which bugs were cloned from which. */
export class Families {
  readonly #parents = new Map<string, Set<string>>();
  readonly #children = new Map<string, Set<string>>();
  readonly #createdOn: (id: string) => string | undefined;

  constructor(createdOn: (id: string) => string | undefined) {
    this.#createdOn = createdOn;
  }

  /**
   * Sites differ in which way their clone links point, so creation dates decide which bug is the
   * parent.
   */
  add(id: string, { type, id: other }: Link): void {
    if (!isCopyLink(type) || id === other) return;
    let [parent, clone] = type.endsWith('-of') ? [other, id] : [id, other];
    const cloned = this.#createdOn(clone);
    if (cloned && cloned < (this.#createdOn(parent) ?? '')) [parent, clone] = [clone, parent];
    this.#parents.getOrInsert(clone, new Set()).add(parent);
    this.#children.getOrInsert(parent, new Set()).add(clone);
  }

  /** The nearest first. */
  ancestors(id: string): string[] {
    return [...reach([id], this.#parents, MAX_ANCESTORS)].slice(1);
  }

  /** These bugs, and all that were cloned from them. */
  withDescendants(ids: Iterable<string>): Set<string> {
    return reach(ids, this.#children, Infinity);
  }
}

/** Keeps the work linear in a chain where each bug is cloned from the last. */
const MAX_ANCESTORS = 30;

function reach(ids: Iterable<string>, next: Map<string, Set<string>>, limit: number): Set<string> {
  const reached = new Set(ids);
  for (const id of reached) {
    if (reached.size > limit) break;
    for (const other of next.get(id) ?? []) reached.add(other);
  }
  return reached;
}
