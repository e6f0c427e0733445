import type { Catalog } from './catalog/catalog.ts';
import { listBugs, type ListedBug, type ListFilters } from './catalog/filter.ts';
import { findUnanswered, type UnansweredBug } from './catalog/attention.ts';
import { assertImported, openCatalog } from './catalog/load.ts';
import { readLookup } from './catalog/cached-lookup.ts';
import type { Product } from './catalog/products.ts';
import { Cache } from './run/cache.ts';
import { isBuilt, recentKeyOfSources } from './site/freshness.ts';
import {
  type BugLookup,
  findEntry,
  findProduct,
  findRelease,
  lookUpEntry,
} from './catalog/look-up.ts';
import { answerFor, type BugVerdict } from './catalog/affected.ts';
import { releaseNotesOf } from './catalog/release-notes.ts';
import { findReleaseInHand } from './catalog/unshipped.ts';
import { reportUpgrade, type UpgradeReport } from './catalog/upgrade.ts';
import type { Bug } from './bug/bug.ts';
import { InputError, type Report } from './problems/diagnostic.ts';
import { productNamed } from './bug/product.ts';
import { typedVersion } from './versions/version.ts';
import { type SiteFolder, siteUrlOf } from './settings/site-folder.ts';
import type { NotesFormat } from './notes/write/write.ts';
import { type Found, type SearchOptions, searchSite } from './site/search.ts';
import { openLocalIndex } from './site/local-index.ts';
import type { LogInput } from './scan/read-logs.ts';
import { type Scan, scanLogs, type ScanOptions } from './scan/scan.ts';

export interface NotesOptions {
  /** Covers everything after this version. */
  from?: string;
  /** Lets a bug's title stand in for a missing note. */
  titles?: boolean;
  /** Leaves out everything but the known issues. */
  knownIssues?: boolean;
  /** The level of the title, from 1, for notes that go inside another document. */
  headingLevel?: number;
}

export interface Notes {
  /** The ids of the bugs that have an entry. */
  documented: string[];
  skipped: { id: string; reason: string }[];
  write: (format: NotesFormat) => string;
}

/** Answers from a site folder. Asking it changes nothing. */
export class Site {
  readonly #folder: SiteFolder;
  readonly #report: Report;
  #opened: ReturnType<typeof openCatalog> | undefined;
  #cachedLookup: BugLookup | undefined;

  /** Reads no more of the folder than each question needs, when it is asked. */
  constructor(folder: SiteFolder, report: Report) {
    assertImported(folder);
    [this.#folder, this.#report] = [folder, report];
  }

  /** Reads the folder at once, so that the answers are of it as it is now. */
  static async open(folder: SiteFolder, report: Report): Promise<Site> {
    const site = new Site(folder, report);
    await site.#open();
    return site;
  }

  #open(): ReturnType<typeof openCatalog> {
    return (this.#opened ??= openCatalog(this.#folder, this.#report));
  }

  async #catalog(): Promise<Catalog> {
    return (await this.#open()).catalog;
  }

  async #lookup(): Promise<BugLookup> {
    const folder = this.#folder;
    if (!this.#opened && !this.#cachedLookup && isBuilt(folder, recentKeyOfSources(folder)))
      this.#cachedLookup = readLookup(new Cache(folder, false));
    return this.#cachedLookup ?? this.#catalog();
  }

  async #product(name: string | undefined): Promise<Product> {
    return findProduct(await this.#catalog(), name, this.#folder.settings.products);
  }

  /** Every published bug, by latest activity, with what articles and release notes add. */
  async bugs(): Promise<Bug[]> {
    return (await this.#catalog()).entries.map(({ bug }) => structuredClone(bug));
  }

  /** The bug with an id, a key, a number, an alias or an address in its tracker. */
  async bug(id: string): Promise<Bug | undefined> {
    return structuredClone(lookUpEntry(await this.#lookup(), id)?.bug);
  }

  /** A bug's report and comments, as Markdown. */
  async text(id: string): Promise<string> {
    const entry = findEntry(await this.#lookup(), id);
    return (await import('./site/bug-text.ts')).bugText(this.#folder, entry);
  }

  /** Says whether a version has a bug, and why. */
  async affected(
    id: string,
    version: string,
    { product }: { product?: string } = {},
  ): Promise<BugVerdict> {
    const lookup = await this.#lookup();
    const named = product
      ? findProduct(lookup, product, this.#folder.settings.products)
      : undefined;
    return answerFor(lookup, findEntry(lookup, id), version.trim(), siteUrlOf(this.#folder), named);
  }

  /** The bugs that pass some filters, by latest activity, with their verdicts if a version is given. */
  async list(filters: ListFilters = {}): Promise<ListedBug[]> {
    const product =
      filters.product || filters.version ? await this.#product(filters.product) : undefined;
    return listBugs((product ?? (await this.#catalog())).entries, product, filters);
  }

  /** The search page's results, in its order. Unlike the other answers, these follow later imports. */
  search(query: string, options: SearchOptions = {}): Promise<Found> {
    return searchSite(this.#folder, query, options, this.#report);
  }

  /** The known bugs in some logs. Like `search`, it follows later imports. */
  async scan(inputs: LogInput | LogInput[], options: ScanOptions = {}): Promise<Scan> {
    const load = await openLocalIndex(this.#folder, this.#report);
    return scanLogs({ load, siteUrl: siteUrlOf(this.#folder) }, [inputs].flat(), options);
  }

  /** What to know before an upgrade, as the site's comparison shows it. With one product, it need not be named. */
  async upgrade(product: string | undefined, from: string, to: string): Promise<UpgradeReport> {
    return reportUpgrade(await this.#product(product), from, to, siteUrlOf(this.#folder));
  }

  /** The defects with no workaround, article or released fix, those with most duplicates and links first. */
  async unanswered({ product }: { product?: string } = {}): Promise<UnansweredBug[]> {
    const { entries } = product ? await this.#product(product) : await this.#catalog();
    return findUnanswered(entries);
  }

  /** Release notes that link into the site. */
  async notes(
    productName: string,
    version: string,
    { from, titles, knownIssues, headingLevel = 1 }: NotesOptions = {},
  ): Promise<Notes> {
    const [site, { catalog, restrictions }] = [this.#folder, await this.#open()];
    const product = await this.#product(productName);
    const wanted = typedVersion(version);
    const release = findReleaseInHand(product, wanted) ?? findRelease(product, wanted);
    if (from && product.timeline.compare(typedVersion(from), release.version) >= 0)
      throw new InputError({ message: `--from ${from} does not come before ${version}.` });

    if (![1, 2, 3, 4].includes(headingLevel))
      throw new InputError({ message: 'The heading level must be 1, 2, 3 or 4.' });

    const { name, aliases } = productNamed(product.name, site.settings.products);
    const notes = releaseNotesOf({
      product,
      release,
      from: from && typedVersion(from),
      usesTitles: titles,
      hasOnlyKnownIssues: knownIssues,
      isRestricted: catalog.isRestricted,
      withheldFixesIn: (versions) => restrictions.fixedIn([name, ...aliases], versions),
    });
    const { writeReleaseNotes } = await import('./notes/write/write.ts');
    return {
      documented: notes.documented.map(({ entry }) => entry.bug.id),
      skipped: notes.skipped,
      write: (format) =>
        writeReleaseNotes(notes, format, {
          directory: catalog.directory,
          siteUrl: siteUrlOf(site),
          headingLevel,
        }),
    };
  }
}
