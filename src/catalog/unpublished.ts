// Chooses the bugs that articles and settings keep out of the site, and takes out every trace of them.
import type { Link } from '../bug/link.ts';
import type { Header } from '../bug/page.ts';
import type { Shipment } from '../bug/shipment.ts';
import type { Report } from '../problems/diagnostic.ts';
import type { Settings } from '../settings/settings.ts';
import { isAmong } from '../text/among.ts';
import { plural } from '../text/plural.ts';
import type { Point } from '../versions/history.ts';
import type { Directory } from './directory.ts';
import type { Entry } from './entry.ts';
import { ofUnwantedTypes } from './issue-types.ts';

interface Criteria {
  settings: Settings;
  shipments: Shipment[];
  directory: Directory;
}

const notedIds = (shipments: Shipment[], directory: Directory): Set<string | undefined> =>
  new Set(
    shipments
      .flatMap(({ listings }) => listings.flatMap(({ note, bugs }) => (note ? bugs : [])))
      .map((bug) => directory.byLink(bug)),
  );

/** The ids of the bugs to leave out. */
export function chooseUnpublished(
  entries: Entry[],
  { settings, shipments, directory }: Criteria,
  report: Report,
): Set<string> {
  const { require, excludeLabels } = settings.publish;
  const noted = require.includes('releaseNote') ? notedIds(shipments, directory) : new Set();
  const isFiltered = ({ bug }: Entry): boolean =>
    bug.labels?.some((label) => isAmong(excludeLabels, label)) ||
    (require.length > 0 && !require.some((fact) => bug[fact]) && !noted.has(bug.id));
  const filtered = new Set([
    ...ofUnwantedTypes(entries, settings.types, report),
    ...entries.filter(isFiltered),
  ]);
  for (const { bug, isFeatured } of filtered) {
    const message = `${bug.id} is featured, but \`types\` or \`publish\` leaves it out`;
    if (isFeatured) report({ severity: 'warning', file: 'content/site.yaml', message });
  }
  const hidden = entries.filter(({ isHidden }) => isHidden);
  const trimmed = entries.filter((each) => each.record.isTrimmed && !each.isHidden);
  const wanted = trimmed.filter((each) => !filtered.has(each));
  if (wanted[0])
    report({
      severity: 'warning',
      message: `${plural(wanted.length, 'bug')}, such as ${wanted[0].bug.id}, can be published only after another import`,
      hint: 'The text of a bug that is left out is not stored.',
    });
  return new Set([...filtered, ...hidden, ...trimmed].map(({ bug }) => bug.id));
}

/**
 * Adds the bugs whose versions may speak for the published ones. They count even if they are left out: without its
 * backport, a bug would be said to affect a release that has the fix.
 */
export function withLenders(
  published: Entry[],
  all: Entry[],
  { shipments, directory }: Criteria,
): Entry[] {
  // Any bug in a product's release notes may turn out to be another's twin.
  const noted = notedIds(shipments, directory);
  const products = new Set(published.map(({ bug }) => bug.product));
  const listed = all.filter(({ bug }) => noted.has(bug.id) && products.has(bug.product));
  const found = new Set([...published, ...listed]);
  // The loop also visits what it adds, since an original may borrow in its turn.
  for (const entry of found) {
    const { product } = entry.bug;
    for (const lender of [...entry.family, entry.original ?? entry])
      if (!product || lender.bug.product === product) found.add(lender);
  }
  return [...found];
}

/** Leaves a bug the facts that it borrowed from unpublished ones, and nothing that names those. */
export function forgetUnpublished(
  entry: Entry,
  isUnpublished: (link: Omit<Link, 'type'>) => boolean,
): void {
  const unnamed = <Fact extends Point>(fact: Fact): Fact =>
    fact.via?.id && isUnpublished({ id: fact.via.id })
      ? { ...fact, via: { label: 'a related bug' } }
      : fact;
  entry.bug = { ...entry.bug, links: entry.bug.links?.filter((link) => !isUnpublished(link)) };
  entry.relations = entry.relations.filter((relation) => !isUnpublished(relation));
  entry.family = entry.family.filter(({ bug }) => !isUnpublished(bug));
  entry.twins = entry.twins.filter(({ bug }) => !isUnpublished(bug));
  for (const [line, history] of entry.histories) {
    const [sightings, fixes] = [history.sightings.map(unnamed), history.fixes.map(unnamed)];
    entry.histories.set(line, { ...history, sightings, fixes });
  }
}

/** A page does not store which of its mentions are in its thread, so without the thread it has none. */
export function withoutMentions({ bug, record }: Header): Header {
  return { bug: { ...bug, links: bug.links?.filter(({ type }) => type !== 'mentions') }, record };
}
