// Settles what takes all the releases of a file to tell: their products, dates, and which have shipped.
import { wordsOf } from '../../bug/product.ts';
import type { NotesRecord, NotesShipment } from '../../bug/record.ts';
import { unlessInvalid } from '../../problems/diagnostic.ts';
import type { ReadContext } from '../../readers/context.ts';
import { dateOrderOf, parseDate } from '../../readers/dates.ts';
import { commonest } from '../../text/commonest.ts';
import { compareVersions, streamOf, versionKey } from '../../versions/version.ts';
import { type Announcement, announcesRelease, namesIn, readHeading } from './headings.ts';
import type { NotedRelease } from './outline.ts';

/** The name that most headings with a version put before it, as in `Kettle 2.4.1`. */
export function nameOfReleases(headings: Announcement[]): string | undefined {
  const versioned = headings.filter(
    ({ version, advisories }) => version && advisories.length === 0,
  );
  const names = versioned.map(({ lead }) => namesIn(lead).join(' '));
  const name = commonest(names);
  return (
    (name &&
      (versioned.some(({ day }) => day) || names.indexOf(name) !== names.lastIndexOf(name)) &&
      name) ||
    undefined
  );
}

/** Notes of a single release may show it only in their file's name or their link to the full changelog. */
export function releaseOfFile(
  fileName: string,
  text: string,
  productWords: Set<string>,
): NotedRelease | undefined {
  const compared = /Full Changelog\W+https:\S+\/compare\/\S+\.\.\.([^\s)>]+)/.exec(text)?.[1];
  for (const heading of [compared ?? '', fileName]) {
    const announcement = readHeading(heading);
    const { version, tagged } = announcement;
    const isOwn =
      heading === compared || wordsOf(tagged ?? '').every((word) => productWords.has(word));
    if (version && isOwn && announcesRelease(announcement, productWords))
      return {
        heading,
        version,
        stream: streamOf(version),
        name: tagged,
        advisories: [],
        isUnreleased: false,
        isYanked: false,
      };
  }
  return undefined;
}

interface Settled {
  shipped: Map<NotedRelease, Omit<NotesShipment, 'listings'>>;
  unreleased: NotedRelease[];
  /** Shipped releases whose date was not understood. */
  undated: NotedRelease[];
}

export function settleReleases(releases: NotedRelease[], context: ReadContext): Settled {
  const days = releases.flatMap(({ day }) => day ?? []);
  // The releases are worth having without their dates, which are then reported.
  const order = unlessInvalid(() => dateOrderOf(days, context));
  const dates = new Map(
    releases.map((each) => [each, parseDate(each.day ?? '', { order })?.slice(0, 10)]),
  );
  // Yetus writes `Unreleased (as of DAY)` on the eve of a release, and leaves it there for good.
  const isOvertaken = (release: NotedRelease): boolean =>
    /\bas of\b/.test(release.heading) &&
    releases.some(
      (other) =>
        compareVersions(other.version ?? '', release.version ?? '') > 0 &&
        (dates.get(other) ?? '') > (dates.get(release) ?? '9'),
    );
  const marked = new Set(releases.filter((each) => each.isUnreleased && !isOvertaken(each)));
  const keyOf = ({ version = '' }: NotedRelease): string => versionKey(version);
  const pending = new Set(
    marked
      .values()
      .filter(({ version }) => version)
      .map(keyOf),
  );

  const settled: Settled = { shipped: new Map(), unreleased: [], undated: [] };
  for (const release of releases) {
    const { stream, version, advisories, day, heading } = release;
    // The heading over a stream's releases names the first of them, whether or not that is out.
    if (!stream || marked.has(release) || (!day && pending.has(keyOf(release)))) {
      settled.unreleased.push(release);
      continue;
    }
    const date = release.isUnreleased ? undefined : dates.get(release);
    settled.shipped.set(release, {
      stream,
      version,
      date,
      advisories,
      isYanked: release.isYanked || undefined,
    });
    if (
      !dates.get(release) &&
      (day || (advisories.length === 0 && /[ (](?:19|20)\d\d\b(?!\.)/.test(heading)))
    )
      settled.undated.push(release);
  }
  return settled;
}

type Naming = Pick<NotesRecord, 'product' | 'isProductGuessed'> & { releases: NotedRelease[] };

/** Each package of a monorepo has versions of its own, so it is a product of its own. */
export function productsOfReleases(
  releases: NotedRelease[],
  product: string,
  isSet: boolean,
): Naming[] {
  const own = new Set(wordsOf(product));
  const isPackage = (name = ''): boolean =>
    !wordsOf(name).every((word) => own.has(word)) && wordsOf(name).join('') !== [...own].join('');
  const byName = Map.groupBy(releases, ({ name }) =>
    isPackage(name) ? name?.toLowerCase() : undefined,
  );
  const isMonorepo =
    [...byName.keys()].filter(Boolean).length > 1 ||
    (byName.size > 1 && releases.some(({ name }) => name && !isPackage(name)));
  if (!isMonorepo) {
    const tagged = releases.find(({ name }) => isPackage(name))?.name;
    const isAllTagged = releases.every(({ name, version }) => name || !version);
    if (isSet || !tagged || isAllTagged)
      return [
        { product: isSet ? product : (tagged ?? product), isProductGuessed: !isSet, releases },
      ];
  }
  return [...byName].map(([key, group]) => {
    const name = key && group[0]?.name;
    if (!name) return { product, isProductGuessed: !isSet, releases: group };
    const isQualified = name.startsWith('@') || wordsOf(name).some((word) => own.has(word));
    return {
      product: isQualified ? name : `${product} ${name}`,
      isProductGuessed: false,
      releases: group,
    };
  });
}
