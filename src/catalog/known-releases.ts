import { type Bug, evidenceFor } from '../bug/bug.ts';
import { productNamed, type ProductNames, productWords, wordsOf } from '../bug/product.ts';
import type { Shipment } from '../bug/shipment.ts';
import { distinct } from '../text/distinct.ts';
import { projectOf } from '../trackers/reference.ts';
import type { TaggedFix, TaggedLine } from '../versions/tagged.ts';
import type { Dated } from '../versions/timeline.ts';
import { compareVersions, parseVersion, streamKey, versionKey } from '../versions/version.ts';
import type { Entry } from './entry.ts';
import { Lines } from './lines.ts';

/** Stands for the product of bugs whose records name none. */
export const NO_PRODUCT = 'Other';

/** With this many dated releases, a line's streams are taken to be known in full. */
const WELL_KNOWN = 10;

/** With this many bugs that name versions in prose, a stream that only one of them names is a misreading. */
const MANY_WITNESSES = 50;

/** Some bugs are closed long after their release, so it takes this many to show when it was made. */
const FEW_FIXES = 3;

/** What is known of one line of versions, apart from any one bug. */
export interface Line {
  name: string;
  /** The product that it belongs to, if it is not that product's main line. */
  parent?: string;
  /** The lower-case words of its names. */
  words: string[];
  releases: Map<string, Dated>;
  /** The keys of the streams that a release or one of the tracker's fields names. */
  streams: Set<string>;
  /** Nothing records its versions, so `streams` are those on which several bugs agree. */
  isFromProse?: boolean;
  fixesInGit: Map<string, TaggedFix>;
}

/** Every line of versions in the site, with the releases that notes, tags and trackers record. */
export class KnownReleases {
  /** The lines that git has tags for. */
  readonly linesInGit: Line[];
  readonly #lines = new Map<string, Line>();
  readonly #byProduct = new Map<string, Lines>();
  readonly #otherNames = new Map<string, string[]>();
  /** The days on which each release's fixes were closed. */
  readonly #closings = new Map<Dated, string[]>();
  /** The same, for the fixes that no earlier release has. */
  readonly #firstFixes = new Map<Dated, string[]>();

  constructor(
    entries: Entry[],
    shipments: Shipment[],
    tagged: TaggedLine[],
    names: ProductNames[],
  ) {
    const byProduct = Map.groupBy(entries, ({ bug }) => bug.product ?? NO_PRODUCT);
    for (const product of new Set([
      ...byProduct.keys(),
      ...[...shipments, ...tagged].map((each) => each.product),
    ])) {
      const own = byProduct.get(product) ?? [];
      const otherNames = [
        ...productNamed(product, names).aliases,
        ...new Set(own.flatMap(({ record }) => projectOf(record) ?? [])),
      ];
      const fromTracker = own.filter(({ pageId }) => pageId).map(({ bug }) => bug);
      this.#otherNames.set(product, otherNames);
      this.#byProduct.set(product, new Lines(product, otherNames, fromTracker));
    }

    // The first date given for a release stands, so the more exact sources come first.
    for (const { product, stream, version, date, isPrerelease, isYanked } of shipments) {
      this.line(product).streams.add(streamKey(stream));
      if (version)
        this.#add(this.line(product), {
          version,
          date,
          isYanked,
          isUnfit: isYanked ?? isPrerelease,
        });
    }
    const inGit = new Set(tagged.map((each) => this.#addTags(each, tagged)));
    this.linesInGit = this.lines.filter((line) => inGit.has(line));
    for (const entry of entries) this.#addFields(entry);
    for (const [release, days] of this.#closings)
      if (!release.date && days.length >= FEW_FIXES)
        release.workedOn = days.toSorted()[Math.floor((days.length - 1) / 2)];
    for (const line of this.lines) this.#estimateBranchings(line);
    for (const [product, own] of byProduct) this.#addAgreedStreams(this.line(product), own);
  }

  /**
   * A release with no tag had all the work that was done until the first fix went to a later release
   * alone. That takes some fixes of its own, and some of a later stream, to show.
   */
  #estimateBranchings({ releases }: Line): void {
    const newestFirst = [...releases.values()].toSorted((a, b) =>
      compareVersions(b.version, a.version),
    );
    let firstMissed = '9';
    let lastStream: string | undefined;
    for (const release of newestFirst) {
      const days = this.#firstFixes.get(release) ?? [];
      const stream = streamKey(release.version);
      if (days.length >= FEW_FIXES && (lastStream ??= stream) !== stream && release.date)
        release.branchedOn ??= firstMissed < release.date ? firstMissed : release.date;
      for (const day of days) if (day < firstMissed) firstMissed = day;
    }
  }

  #addAgreedStreams(line: Line, entries: Entry[]): void {
    if (line.streams.size > 0) return;
    const witnesses = entries
      .map(({ bug }) => bug.foundIn ?? [])
      .filter(({ length }) => length > 0);
    if (witnesses.length < MANY_WITNESSES) return;
    const named = witnesses.flatMap((versions) => distinct(versions.map(streamKey)));
    for (const [key, { length }] of Map.groupBy(named, String))
      if (length > 1) line.streams.add(key);
    line.isFromProse = true;
  }

  #add(line: Line, { version, date, branchedOn, isTagged, isUnfit, isYanked }: Dated): Dated {
    const release = line.releases.get(versionKey(version)) ?? { version };
    line.releases.set(versionKey(version), release);
    line.streams.add(streamKey(version));
    release.date ??= date;
    release.branchedOn ??= branchedOn;
    release.isTagged ??= isTagged;
    release.isUnfit ||= isUnfit;
    release.isYanked ??= isYanked;
    return release;
  }

  #addTags({ product, prefix, releases, fixes }: TaggedLine, all: TaggedLine[]): Line {
    const lines = this.#byProduct.get(product) as Lines;
    const isOnly = all.every((other) => other.product !== product || other.prefix === prefix);
    const line = this.line(isOnly || !prefix ? product : lines.named(prefix), product);
    for (const { version, date, branchedOn, isPrerelease } of releases)
      this.#add(line, { version, date, branchedOn, isTagged: true, isUnfit: isPrerelease });
    for (const [id, fix] of Object.entries(fixes)) line.fixesInGit.set(id, fix);
    return line;
  }

  #addFields(entry: Entry): void {
    const { bug } = entry;
    const stated = (fact: 'foundIn' | 'fixedIn'): string[] =>
      (bug[fact] ?? []).filter((label) => !evidenceFor(bug, fact, label));
    for (const { version: label, date } of bug.releaseDates ?? []) {
      const [line, version] = this.place(entry, 'releaseDates', label);
      this.#add(line, { version, date });
    }
    const fixes = stated('fixedIn').map((label) => this.place(entry, 'fixedIn', label));
    for (const [line, version] of fixes) {
      const release = this.#add(line, { version });
      if (!bug.closed) continue;
      const day = bug.closed.slice(0, 10);
      this.#closings.getOrInsert(release, []).push(day);
      if (fixes.every(([other, each]) => other !== line || compareVersions(each, version) >= 0))
        this.#firstFixes.getOrInsert(release, []).push(day);
    }
    for (const label of stated('foundIn')) {
      const [line, version] = this.place(entry, 'foundIn', label);
      line.streams.add(streamKey(version));
    }
  }

  /** The line with a name. It belongs to `product`, which by default is the product of that name. */
  line(name: string, product = name): Line {
    const line = this.#lines.get(name) ?? {
      name,
      parent: name === product ? undefined : product,
      words:
        name === product
          ? [...productWords([name, ...(this.#otherNames.get(name) ?? [])])]
          : wordsOf(name.slice(product.length)),
      releases: new Map(),
      streams: new Set(),
      fixesInGit: new Map(),
    };
    this.#lines.set(name, line);
    return line;
  }

  get lines(): Line[] {
    return [...this.#lines.values()];
  }

  /** The line and the version of one value of a bug's fact. Prose and articles speak of the main line. */
  place({ bug, corrected, pageId }: Entry, fact: keyof Bug, label: string): [Line, string] {
    const product = bug.product ?? NO_PRODUCT;
    const isField =
      pageId &&
      !corrected.includes(fact) &&
      !bug.evidence?.some((each) => each.fact === fact && each.value === label);
    const { line, version } = (isField && this.#byProduct.get(product)?.place(label)) || {
      line: product,
      version: label,
    };
    const placed = this.line(line, product);
    return [
      (placed.releases.size === 0 && this.#onlyPackageWith(placed, version)) || placed,
      version,
    ];
  }

  /** A monorepo has no releases of its own, so a plain number is that of the package that has it. */
  #onlyPackageWith({ name }: Line, version: string): Line | undefined {
    const [only, other] = this.linesInGit.filter(
      ({ parent, releases }) => parent === name && releases.get(versionKey(version))?.isTagged,
    );
    return other ? undefined : only;
  }

  /** The same for a label that may name no version at all, such as a sprint's. It adds no line. */
  placeTarget({ bug }: Entry, label: string): [Line, string] | undefined {
    const product = bug.product ?? NO_PRODUCT;
    const { line, version = '' } = this.#byProduct.get(product)?.place(label) ?? {};
    const isKnown = line === product || this.#lines.has(line ?? '');
    return line && isKnown && parseVersion(version) ? [this.line(line), version] : undefined;
  }
}

/** Whether a number that was read from prose can be a version of a line. */
export function fitsLine(version: string, { streams, releases, isFromProse }: Line): boolean {
  if (streams.size === 0 || streams.has(streamKey(version))) return true;
  const [major = 0, minor = 0] = parseVersion(version)?.numbers ?? [];
  const known = [...streams]
    .toSorted(compareVersions)
    .map((key) => parseVersion(key)?.numbers ?? []);
  const [lastMajor = 0, lastMinor = 0] = known.at(-1) ?? [];
  const isNext =
    major === lastMajor ? minor === lastMinor + 1 : major === lastMajor + 1 && minor === 0;
  const isWellKnown =
    isFromProse || [...releases.values()].filter(({ date }) => date).length >= WELL_KNOWN;
  return isNext || (!isWellKnown && known.some(([each = 0]) => Math.abs(each - major) <= 1));
}
