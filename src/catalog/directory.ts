import type { Link } from '../bug/link.ts';
import { slugOf } from '../text/slug.ts';
import { projectOf, mayShareTracker, referenceInUrl } from '../trackers/reference.ts';
import { findTracker } from '../trackers/table.ts';
import type { Reference } from '../bug/reference.ts';

/** What it takes to tell which bug a link means. */
export interface Address {
  id: string;
  reference: Reference;
  /** Former ids and the tracker's aliases. */
  otherNames: string[];
}

const keyOf = ({ tracker, key }: Reference): string => `${tracker} ${key.toLowerCase()}`;

/** Finds the page of a bug from any of the ways in which it is named. */
export class Directory {
  /** The projects that have a bug here, with their origins. */
  readonly projects = new Map<string, string | undefined>();
  /** Other names, as ids, with the id that each stands for. */
  readonly redirects = new Map<string, string>();
  readonly #byId: Map<string, Address>;
  readonly #byKey: Map<string, Address[]>;

  constructor(addresses: Address[]) {
    this.#byId = new Map(addresses.map((address) => [address.id, address]));
    this.#byKey = Map.groupBy(addresses, ({ reference }) => keyOf(reference));
    for (const { id, reference, otherNames } of addresses) {
      const project = projectOf(reference);
      if (project && !this.projects.get(project)) this.projects.set(project, reference.origin);
      for (const name of otherNames.map((other) =>
        /^[\w-]{2,150}$/.test(other) ? other.toLowerCase() : slugOf(other),
      )) {
        if (name && !this.#byId.has(name) && !this.redirects.has(name))
          this.redirects.set(name, id);
      }
    }
  }

  /** The page with this id, or that has it as another name. */
  byId(id: string): string | undefined {
    return this.#byId.has(id) ? id : this.redirects.get(id);
  }

  /** The page that `#12` means, if all the trackers' bugs here are of one repository or project. */
  byNumber(number: string): string | undefined {
    const tracked = [...this.#byId.values()].filter(({ reference }) => findTracker(reference));
    const starts = new Set(tracked.map(({ reference }) => keyOf(reference).replace(/\d+$/, '')));
    const found = starts.size === 1 ? this.#byKey.get([...starts, number].join('')) : undefined;
    return found?.length === 1 ? found[0]?.id : undefined;
  }

  /** The page of a tracker's bug. `usualId` is the id that it would have without any setting. */
  byReference(target: Reference, usualId: string): string | undefined {
    const candidates = this.#byKey
      .get(keyOf(target))
      ?.filter(({ reference }) => mayShareTracker(reference, target));
    const exact =
      candidates?.find(({ reference }) => reference.origin && target.origin) ??
      candidates?.find(({ id }) => id === usualId) ??
      candidates?.[0];
    if (exact) return exact.id;
    // A corrected thread, an article or a moved issue has the id without the key.
    const holder = this.#byId.get(this.byId(usualId) ?? '');
    const isOtherTracker =
      holder?.reference.tracker === target.tracker && !mayShareTracker(holder.reference, target);
    return isOtherTracker ? undefined : holder?.id;
  }

  byLink({ id, url }: Omit<Link, 'type'>): string | undefined {
    const target = url ? referenceInUrl(url) : undefined;
    return target ? this.byReference(target, id) : this.byId(id);
  }
}
