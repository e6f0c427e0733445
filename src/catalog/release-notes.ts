import { isFeature, isSecurityFix } from '../bug/bug.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';
import { type Judged, judgeAll } from '../versions/judge-all.ts';
import { isAnnounced, planUpgrade } from '../versions/upgrade.ts';
import type { Entry } from './entry.ts';
import { type ChosenNote, knownIssueNote, needsNoNote, noteChooser } from './note-text.ts';
import type { Product, Release } from './products.ts';
import { onceShipped, type ReleaseInHand } from './unshipped.ts';
import { type ComparableEntry, comparableEntries } from './upgrade.ts';

export const NOTE_TYPES = [
  'Security fixes',
  'New features and enhancements',
  'Bug fixes',
  'Known issues',
] as const;

type SkipReason =
  | 'no text'
  | 'placeholder'
  | 'not required'
  | 'still open'
  | 'copy'
  | 'already fixed'
  | 'unproven'
  | 'withheld';

export interface DocumentedBug {
  entry: Entry;
  type: (typeof NOTE_TYPES)[number];
  /** Markdown. Absent when the title stands in for it. */
  note?: string;
  /** Markdown, for a known issue whose note does not give it. */
  workaround?: string;
}

export interface ReleaseNotes {
  product: Product;
  release: ReleaseInHand;
  from?: string;
  documented: DocumentedBug[];
  skipped: { id: string; reason: SkipReason }[];
}

export interface NotesRequest {
  product: Product;
  release: ReleaseInHand;
  /** Covers everything after this version. */
  from?: string;
  /** Lets a bug's title stand in for a missing note. */
  usesTitles?: boolean;
  hasOnlyKnownIssues?: boolean;
  isRestricted: (id: string) => boolean;
  /** The withheld bugs whose records named one of these versions as their fix. */
  withheldFixesIn: (versions: string[]) => string[];
}

/** One bug under all its ids, with the one to cite first. */
type Ids = Entry[];

interface Contents {
  fixes: Ids[];
  knownIssues: Ids[];
  skipped: ReleaseNotes['skipped'];
}

const idsOf = ({ bug, copies }: Judged<ComparableEntry>): Ids => [
  bug.entry,
  ...copies.map((copy) => copy.bug.entry),
];

const skip = (entries: Entry[], reason: SkipReason): Contents['skipped'] =>
  entries.map(({ bug }) => ({ id: bug.id, reason }));

/** An article of its own, or one that adds to an imported bug. */
const hasArticle = ({ pageId, article, corrected }: Entry): boolean =>
  !pageId || article.length + corrected.length > 0;

/** The bugs that notes cover, whether or not they have text. */
function chooseContents(request: NotesRequest, releases: Release[]): Contents {
  const { product, release, from, hasOnlyKnownIssues } = request;
  const [{ timeline }, { version, pending }] = [product, release];
  const unshipped = new Set(pending && release.fixes);
  const bugs = comparableEntries(product).map((bug) =>
    unshipped.has(bug.entry) ? { ...bug, history: onceShipped(bug.history, version) } : bug,
  );
  const plan = from ? planUpgrade(bugs, { from, to: version }, timeline) : undefined;
  const fixes = plan
    ? [...plan.fixes, ...plan.features].map(idsOf)
    : release.fixes.map((entry) => [entry]);

  const fixed = new Set(fixes.flat());
  const listed = new Set(releases.flatMap(({ knownIssues }) => knownIssues));
  const isKnownIssue = (row: Judged<ComparableEntry>): boolean => {
    const [{ answer }, { history, isFeature: isWish }, ids] = [row, row.bug, idsOf(row)];
    if (ids.some((entry) => fixed.has(entry))) return false;
    if (!from && ids.some((entry) => listed.has(entry))) return true;
    const isOpen = history.standing === 'open' && !isWish;
    // An open bug that names no version is in whatever ships next.
    if (answer === 'unknown' && pending) return isOpen && history.sightings.length === 0;
    if (answer !== 'affected') return false;
    // The notes of an update do not repeat the known issues that its stream has published.
    if (hasOnlyKnownIssues && isAnnounced(history, version, timeline)) return true;
    return isOpen || ids.some((entry) => listed.has(entry) || hasArticle(entry));
  };
  const knownIssues = judgeAll(bugs, version, timeline).filter(isKnownIssue).map(idsOf);
  if (hasOnlyKnownIssues) return { fixes: [], knownIssues, skipped: [] };

  const shipped = new Set(releases.flatMap((each) => each.fixes));
  const shippedAmong = (rows: Judged<ComparableEntry>[] = []): Entry[] =>
    rows.flatMap(idsOf).filter((entry) => shipped.has(entry));
  return {
    fixes,
    knownIssues,
    skipped: [
      ...skip(pending ?? [], 'still open'),
      ...skip(shippedAmong(plan?.alreadyFixed), 'already fixed'),
      ...skip(shippedAmong(plan?.unknown), 'unproven'),
    ],
  };
}

function typeOfFix({ bug }: Entry): DocumentedBug['type'] {
  if (isSecurityFix(bug)) return 'Security fixes';
  return isFeature(bug) ? 'New features and enhancements' : 'Bug fixes';
}

function withheldIn(request: NotesRequest, releases: Release[]): Contents['skipped'] {
  const listed = releases.flatMap(({ shipments }) =>
    shipments.flatMap(({ listings }) =>
      listings
        .filter(({ kind }) => kind === 'known' || !request.hasOnlyKnownIssues)
        .flatMap(({ bugs }) => bugs.map(({ id }) => id)),
    ),
  );
  const named = request.hasOnlyKnownIssues
    ? []
    : request.withheldFixesIn(releases.map(({ version }) => version));
  return distinct([...listed, ...named.toSorted(compareNames)])
    .filter(request.isRestricted)
    .map((id) => ({ id, reason: 'withheld' }));
}

export function releaseNotesOf(request: NotesRequest): ReleaseNotes {
  const { product, release, from, usesTitles } = request;
  const { compare } = product.timeline;
  const earlier = product.releases.filter(
    ({ version }) => from && compare(from, version) < 0 && compare(version, release.version) < 0,
  );
  const releases = [...earlier, release];
  const contents = chooseContents(request, releases);
  const [documented, skipped]: [DocumentedBug[], Contents['skipped']] = [[], []];

  function add(ids: Ids, noteOf: (entry: Entry) => ChosenNote, isKnownIssue: boolean): void {
    const entry = (ids.find((each) => noteOf(each).text) ?? ids[0]) as Entry;
    const { hasPlaceholderNote } = entry.bug;
    const { text: note, isEdited } = noteOf(entry);
    // A published note stays as it was written.
    const isWhole = note && (isEdited || /work.?around/i.test(note)) && !hasArticle(entry);
    const workaround =
      isKnownIssue && !isWhole && !note?.includes(entry.bug.workaround ?? '')
        ? entry.bug.workaround
        : undefined;
    if (!isEdited && needsNoNote(entry.bug)) skipped.push(...skip([entry], 'not required'));
    else if (note || workaround || usesTitles || (isKnownIssue && hasArticle(entry)))
      documented.push({
        entry,
        type: isKnownIssue ? 'Known issues' : typeOfFix(entry),
        note,
        workaround,
      });
    else skipped.push(...skip([entry], hasPlaceholderNote ? 'placeholder' : 'no text'));
    const copies = ids.filter((each) => each !== entry);
    skipped.push(...skip(copies, 'copy'));
  }
  const noteOfFix = noteChooser(releases);
  for (const ids of contents.fixes) add(ids, noteOfFix, false);
  for (const ids of contents.knownIssues)
    add(ids, (entry) => knownIssueNote(entry, product, release.version), true);

  // An open bug that was meant for the release may also be a known issue, and is reported once.
  const isReported = new Set(contents.skipped.map(({ id }) => id));
  const isDocumented = new Set(documented.map(({ entry }) => entry.bug.id));
  return {
    product,
    release,
    from,
    documented,
    skipped: [
      ...skipped.filter(({ id }) => !isReported.has(id)),
      ...contents.skipped.filter(({ id }) => !isDocumented.has(id)),
      ...withheldIn(request, releases),
    ],
  };
}
