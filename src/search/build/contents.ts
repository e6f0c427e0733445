import type { Catalog } from '../../catalog/catalog.ts';
import { type Entry, rowOf } from '../../catalog/entry.ts';
import { type Product, type Stream, soleProductOf } from '../../catalog/products.ts';
import { distinct } from '../../text/distinct.ts';
import { compareNames } from '../../text/order.ts';
import { paths } from '../../addresses/paths.ts';
import { idOf } from '../../trackers/reference.ts';
import { detailsOf } from '../../addresses/row.ts';
import { STATE_NAMES } from '../../bug/state.ts';
import { answerOf } from '../../versions/verdict.ts';
import { compareVersions, sortVersions, streamKey, streamOf } from '../../versions/version.ts';
import { advisoryTerm, exactTermOf, idTerm, versionTerm } from '../exact.ts';
import { FACET_NAMES } from '../facets.ts';
import type { Facet, Manifest, PageLink, Row } from '../index-format.ts';
import type { BugAnswer } from '../known-lines.ts';
import { termMatrixOf } from './corpus.ts';
import type { TermMatrix } from './matrix.ts';
import type { Weighted } from './term-counts.ts';

/** What the search index takes from the catalog, as plain data that can go to another thread. */
export interface IndexContents extends Pick<Manifest, 'projects' | 'products' | 'facets'> {
  rows: Row[];
  answers: BugAnswer[];
  /** For each bug, the terms of the ids, versions and advisories among its facts, with their weights. */
  names: TermMatrix;
  pages: [term: string, link: PageLink][];
}

function exactTermsOf({ bug, record, formerIds }: Entry): Weighted {
  const names = [...formerIds, ...(bug.aliases ?? [])];
  const ids = [
    bug.id,
    idOf(record),
    ...names.map((name) => name.toLowerCase().replaceAll(/[^\w-]/g, '-')),
  ];
  const weighted = (
    terms: (string | undefined)[] | undefined,
    weight: number,
  ): [string, number][] => (terms ?? []).flatMap((term) => (term ? [[term, weight]] : []));
  const weights = new Map([
    ...weighted(
      [bug.foundIn, bug.verifiedIn, bug.mergedIn].flatMap((versions) => versions?.map(versionTerm)),
      2,
    ),
    ...weighted(bug.fixedIn?.map(versionTerm), 3),
    ...weighted(bug.advisories?.map(advisoryTerm), 3),
    ...weighted(names.map(exactTermOf), 4),
    ...weighted(ids.map(idTerm), 1),
    ...weighted(/(?<=^|[-#])\d+$/.exec(record.key)?.map(idTerm), 2),
    [idTerm(bug.id), 2],
  ]);
  return { terms: [...weights.keys()], weights: [...weights.values()] };
}

function pageLinksOf({ lines, advisories }: Catalog): [string, PageLink][] {
  return [
    ...lines.flatMap(({ name, slug, releases }) =>
      releases.map(({ version }): [string, PageLink] => [
        versionTerm(version),
        { label: `${name} ${version}`, path: paths.release(slug, version) },
      ]),
    ),
    ...advisories.map(({ names: [name = ''] }): [string, PageLink] => [
      advisoryTerm(name),
      { label: name, path: paths.advisory(name) },
    ]),
  ];
}

/** The streams that a bug's versions are of, and those that it affects without naming them. */
function streamsOf({ bug, histories }: Entry, { productsByName }: Catalog): string[] {
  const affected = [...histories].flatMap(([product, history]) => {
    const { streams, timeline } = productsByName.get(product) as Product;
    const { sightings, fixes } = history;
    const named = new Set(sightings.map(({ version }) => streamKey(version)));
    const [first] = sortVersions([...named]);
    const last = sortVersions([...named, ...fixes.map(({ stream }) => stream)]).at(-1) ?? '';
    // Asking for every verdict would be slow. No bug affects a stream before it was seen, and none
    // comes back after the last stream that it names.
    const affects = ({ name, releases }: Stream): boolean =>
      answerOf(history, releases[0]?.version ?? name, timeline) === 'affected';
    const found: string[] = [];
    let affectsNewest: boolean | undefined;
    for (const stream of first ? streams : []) {
      if (affectsNewest) found.push(stream.name);
      else if (compareVersions(stream.key, first as string) < 0) continue;
      else if (compareVersions(stream.key, last) <= 0) {
        if (named.has(stream.key) || affects(stream)) found.push(stream.name);
      } else if (affects(stream)) {
        found.push(stream.name);
        affectsNewest ??= affects(streams.at(-1) as Stream);
      } else break;
    }
    return found;
  });
  return [...[...(bug.foundIn ?? []), ...(bug.fixedIn ?? [])].map(streamOf), ...affected];
}

const FACET_VALUES: Record<Facet, (entry: Entry, catalog: Catalog) => string[]> = {
  product: ({ histories }, { productsByName }) =>
    [...histories.keys()].filter((name) => !productsByName.get(name)?.parent),
  version: streamsOf,
  component: ({ bug }) => bug.components ?? [],
  state: ({ bug }) => [STATE_NAMES[bug.state]],
  severity: ({ bug }) => (bug.severity ? [bug.severity] : []),
};

function facetOf(facet: Facet, catalog: Catalog): Manifest['facets'][Facet] {
  const perBug = catalog.entries.map((entry) => distinct(FACET_VALUES[facet](entry, catalog)));
  const values = distinct(perBug.flat()).toSorted(
    facet === 'version' ? (a, b) => compareVersions(b, a) : compareNames,
  );
  const positions = new Map(values.map((value, index) => [value, index]));
  const written = perBug.map((own) => JSON.stringify(own.map((value) => positions.get(value))));
  const combinations = new Map(distinct(written).map((combination, index) => [combination, index]));
  return {
    values,
    combinations: [...combinations.keys()].map((each) => JSON.parse(each)),
    bugs: written.map((each) => combinations.get(each) ?? 0),
  };
}

export function contentsOf(catalog: Catalog): IndexContents {
  const { entries, products, directory } = catalog;
  const within = soleProductOf(products)?.name;
  return {
    rows: entries
      .map(rowOf)
      .map((row) => [row.id, row.title, row.state, row.stateName, detailsOf(row, within)]),
    answers: entries.map(({ bug: { id, title, state, fixedIn, workaround, cause } }) => ({
      id,
      title,
      state,
      fixedIn,
      workaround,
      cause,
    })),
    names: termMatrixOf(entries.map(exactTermsOf)),
    pages: pageLinksOf(catalog),
    projects: [...directory.projects.keys()].map((project) => project.toLowerCase()),
    products: Object.fromEntries(products.map(({ name, slug }) => [name, slug])),
    facets: Object.fromEntries(
      FACET_NAMES.map((facet) => [facet, facetOf(facet, catalog)]),
    ) as Manifest['facets'],
  };
}
