// Reads what a draft claims of the site's bugs, by the rules that an import reads notes by.
import type { Reference } from '../bug/reference.ts';
import type { ListingKind } from '../bug/shipment.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { textOf } from '../markup/nodes.ts';
import type { ReadContext } from '../readers/context.ts';
import { idOf, referenceInUrl, urlOf } from '../trackers/reference.ts';
import { urlsIn } from '../markup/transform.ts';
import { pageNamedBy } from './check-links.ts';
import { bugsInText, findHabits } from './read/bug-links.ts';
import { entriesOf } from './read/entries.ts';
import { listingOf } from './read/listings.ts';
import { readOutline, type Section } from './read/outline.ts';
import { homeOf, type NotesSyntax, parseNotes } from './read/read.ts';

export interface DraftClaim {
  entry: Entry;
  kind: ListingKind;
  line?: number;
}

export interface DraftRelease {
  version?: string;
  claims: DraftClaim[];
  /** Notes that hold only known issues leave every fix out on purpose. */
  listsFixes: boolean;
}

export interface NotesDraft {
  releases: DraftRelease[];
  /** The ids of the bugs that it names anywhere. */
  named: Set<string>;
}

/** Stands for the site in links to bugs that have no address in a tracker. It is never fetched. */
const STAND_IN_SITE = 'https://untracked.invalid/';

/** The reader knows a bug by its address in its tracker, and a draft links to its page in the site. */
function withTrackerLinks(text: string, pagePrefixes: string[], catalog: Catalog): string {
  return text.replaceAll(/(?:https?:\/)?\/[^\s()<>[\]]*[\w/]/g, (url) => {
    const entry = catalog.byId.get(
      catalog.directory.byId(pageNamedBy(url, pagePrefixes) ?? '') ?? '',
    );
    return entry ? (urlOf(entry.record) ?? STAND_IN_SITE + entry.bug.id) : url;
  });
}

/** Gives the line of each next mention of a bug. The syntax tree of AsciiDoc has no positions. */
function lineFinder(text: string): (entry: Entry) => number | undefined {
  const words = text
    .toLowerCase()
    .split('\n')
    .map((line) => new Set(line.match(/[a-z]\w*(?:-\w+)*|(?<=[#=/]|bug )\d+/g)));
  const last = new Map<Entry, number>();
  return (entry) => {
    const names = [entry.bug.id, entry.record.key.toLowerCase().replace(/^.*#/, '')];
    const after = last.get(entry) ?? 0;
    const index = words.findIndex((own, at) => at >= after && names.some((name) => own.has(name)));
    if (index >= 0) last.set(entry, index + 1);
    return last.get(entry);
  };
}

export async function readDraft(
  source: { text: string; syntax: NotesSyntax; context: ReadContext },
  pagePrefixes: string[],
  catalog: Catalog,
): Promise<NotesDraft> {
  const { syntax, context } = source;
  const text = withTrackerLinks(source.text, pagePrefixes, catalog);
  const blocks = await parseNotes(text, syntax, context);
  const habits = { home: homeOf(text, context.source), ...findHabits(blocks), onUnclear() {} };
  const tracked = (target: Reference | undefined): Entry[] => {
    const id = target && catalog.directory.byReference(target, idOf(target, context.source.prefix));
    return [catalog.byId.get(id ?? '') ?? []].flat();
  };
  const untracked = (url: string): Entry[] =>
    [catalog.byId.get(url.replace(STAND_IN_SITE, '')) ?? []].flat();

  const findLine = lineFinder(text);
  function claimsIn(section: Section): DraftClaim[] {
    const { kind } = section;
    const cited = entriesOf(section, habits)
      .flatMap((entry) => listingOf(entry, habits) ?? [])
      .filter(({ isRevert }) => !isRevert)
      .flatMap((listing) =>
        listing.targets.flatMap(tracked).map((entry) => ({ entry, kind: listing.kind })),
      );
    const linked =
      kind === 'fixed' || kind === 'known'
        ? urlsIn(section.blocks)
            .flatMap(untracked)
            .map((entry) => ({ entry, kind }))
        : [];
    return [...cited, ...linked].map((claim) => ({ ...claim, line: findLine(claim.entry) }));
  }

  const words = new Set(catalog.lines.flatMap((line) => line.words));
  // Outside any release, only a section such as `Bug fixes` claims anything.
  const sections = readOutline(blocks, { productWords: words }, {}).sections.filter(
    ({ release, kind }) => release ?? kind,
  );
  const releases = [...Map.groupBy(sections, ({ release }) => release)].map(([release, own]) => {
    const claims = own.flatMap(claimsIn);
    const listsFixes =
      own.some(({ kind }) => kind === 'fixed') || claims.some(({ kind }) => kind !== 'known');
    return { version: release?.version, claims, listsFixes };
  });
  const named = [
    ...urlsIn(blocks).flatMap((url) => [...tracked(referenceInUrl(url)), ...untracked(url)]),
    ...bugsInText(textOf(blocks), habits.home).flatMap(({ target }) => tracked(target)),
    ...releases.flatMap(({ claims }) => claims.map(({ entry }) => entry)),
  ];
  return { releases, named: new Set(named.map(({ bug }) => bug.id)) };
}
