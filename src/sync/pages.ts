import type { TrackerSettings } from '../settings/trackers.ts';
import { readHeader } from '../store/read.ts';
import { unlessInvalid } from '../problems/diagnostic.ts';
import { idOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import { PageStore } from '../store/page-store.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

/** What sync asks of the site's pages. They are read only if it asks, and once for all trackers. */
export class ExistingPages {
  readonly #site: SiteFolder;
  #store: PageStore | undefined;
  #bugs: { id: string; reference: Reference }[] | undefined;

  constructor(site: SiteFolder) {
    this.#site = site;
  }

  get #pages(): PageStore {
    return (this.#store ??= new PageStore(this.#site));
  }

  isRestricted(reference: Reference, { prefix }: TrackerSettings): boolean {
    return this.#pages.restrictions.has(idOf(reference, prefix));
  }

  /** The bugs of this kind of tracker that have a page under the id that it would give them. */
  bugsOf({ type, prefix }: TrackerSettings): Reference[] {
    this.#bugs ??= this.#pages.ids().flatMap((id) => {
      // Import reports a damaged page, or makes it anew.
      const record = unlessInvalid(() => readHeader(this.#pages.stored(id)))?.record;
      return record?.origin && !record.isFromNotes ? { id, reference: record } : [];
    });
    return this.#bugs
      .filter(({ id, reference }) => reference.tracker === type && idOf(reference, prefix) === id)
      .map(({ reference }) => reference);
  }
}
