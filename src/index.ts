import type { Catalog } from './catalog/catalog.ts';
import { listBugs, type ListedBug, type ListFilters } from './catalog/filter.ts';
import { findUnanswered, type UnansweredBug } from './catalog/attention.ts';
import { openCatalog } from './catalog/load.ts';
import { findEntry, findProduct, findRelease, lookUpEntry } from './catalog/look-up.ts';
import { answerFor, type BugVerdict } from './catalog/affected.ts';
import { releaseNotesOf } from './catalog/release-notes.ts';
import { findReleaseInHand } from './catalog/unshipped.ts';
import { reportUpgrade, type UpgradeBug, type UpgradeReport } from './catalog/upgrade.ts';
import { validate } from './schema/parse.ts';
import { addressSchema, type Settings } from './settings/settings.ts';
import type { Bug } from './bug/bug.ts';
import { InputError, type Report } from './problems/diagnostic.ts';
import { productNamed } from './bug/product.ts';
import { typedVersion } from './versions/version.ts';
import type { Restrictions } from './privacy/restrictions.ts';
import { openSiteFolder, type SiteFolder, siteUrlOf } from './settings/site-folder.ts';
import type { NotesFormat } from './notes/write/write.ts';
import { type Found, type FoundBug, type SearchOptions, searchSite } from './site/search.ts';
import { openLocalIndex } from './site/local-index.ts';
import type { LogInput } from './scan/read-logs.ts';
import { type Scan, scanLogs, type ScanMatch, type ScanOptions } from './scan/scan.ts';

export { InputError };
export type { LogInput, Scan, ScanMatch, ScanOptions };
export type { Found, FoundBug, SearchOptions };
export type { UpgradeBug, UpgradeReport };
export type { Bug, BugVerdict, ListedBug, ListFilters, UnansweredBug };
export type { Diagnostic } from './problems/diagnostic.ts';

export interface OpenOptions extends Pick<Settings, 'site' | 'base'> {
  /** Hears warnings and notices. Errors are thrown, as `InputError`. */
  report?: Report;
}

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

/** A site folder as it was when it was opened. Asking it changes nothing. */
class Site {
  readonly #folder: SiteFolder;
  readonly #catalog: Catalog;
  readonly #restrictions: Restrictions;
  readonly #report: Report;

  constructor(folder: SiteFolder, catalog: Catalog, restrictions: Restrictions, report: Report) {
    this.#report = report;
    [this.#folder, this.#catalog, this.#restrictions] = [folder, catalog, restrictions];
  }

  /** Every published bug, by latest activity, with what articles and release notes add. */
  async bugs(): Promise<Bug[]> {
    return this.#catalog.entries.map(({ bug }) => structuredClone(bug));
  }

  /** The bug with an id, a key, a number, an alias or an address in its tracker. */
  async bug(id: string): Promise<Bug | undefined> {
    return structuredClone(lookUpEntry(this.#catalog, id)?.bug);
  }

  /** A bug's report and comments, as Markdown. */
  async text(id: string): Promise<string> {
    const entry = findEntry(this.#catalog, id);
    return (await import('./site/bug-text.ts')).bugText(this.#folder, entry);
  }

  /** Says whether a version has a bug, and why. */
  async affected(
    id: string,
    version: string,
    { product }: { product?: string } = {},
  ): Promise<BugVerdict> {
    const named = product
      ? findProduct(this.#catalog, product, this.#folder.settings.products)
      : undefined;
    return answerFor(
      this.#catalog,
      findEntry(this.#catalog, id),
      version.trim(),
      siteUrlOf(this.#folder),
      named,
    );
  }

  /** The bugs that pass some filters, by latest activity, with their verdicts if a version is given. */
  async list(filters: ListFilters = {}): Promise<ListedBug[]> {
    const product =
      filters.product || filters.version
        ? findProduct(this.#catalog, filters.product, this.#folder.settings.products)
        : undefined;
    return listBugs((product ?? this.#catalog).entries, product, filters);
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
    const line = findProduct(this.#catalog, product, this.#folder.settings.products);
    return reportUpgrade(line, from, to, siteUrlOf(this.#folder));
  }

  /** The defects with no workaround, article or released fix, those with most duplicates and links first. */
  async unanswered({ product }: { product?: string } = {}): Promise<UnansweredBug[]> {
    const { entries } = product
      ? findProduct(this.#catalog, product, this.#folder.settings.products)
      : this.#catalog;
    return findUnanswered(entries);
  }

  /** Release notes that link into the site. */
  async notes(
    productName: string,
    version: string,
    { from, titles, knownIssues, headingLevel = 1 }: NotesOptions = {},
  ): Promise<Notes> {
    const [site, catalog] = [this.#folder, this.#catalog];
    const product = findProduct(catalog, productName, site.settings.products);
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
      withheldFixesIn: (versions) => this.#restrictions.fixedIn([name, ...aliases], versions),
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

export type { Site };

/** Opens a site folder that has been imported into. */
export async function openSite(
  dir: string,
  { report = () => {}, ...address }: OpenOptions = {},
): Promise<Site> {
  const site = openSiteFolder(dir, validate(address, addressSchema, 'openSite()'));
  const { catalog, restrictions } = await openCatalog(site, report);
  return new Site(site, catalog, restrictions, report);
}
