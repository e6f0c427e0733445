import type { Neighbours } from '../catalog/bug-view.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { type Entry, rowOf } from '../catalog/entry.ts';
import { datedOf, type Product, type Release, soleProductOf } from '../catalog/products.ts';
import { type ChosenNote, knownIssueNote, noteChooser } from '../catalog/note-text.ts';
import { comparableEntries } from '../catalog/upgrade.ts';
import { compact } from '../bug/compact.ts';
import { API_VERSION } from '../addresses/api-data.ts';
import { paths } from '../addresses/paths.ts';
import type { ProductBugs, ProductReleases, SiteData } from '../addresses/api-data.ts';
import { streamOf } from '../versions/version.ts';

export type OutputFile = [path: string, content: string];

function bugData({ bug }: Entry, { relations, similar }: Neighbours): unknown {
  const { id, title, product, type, components, state, ...rest } = bug;
  const links = relations.map((relation) => ({ type: relation.type, id: relation.id }));
  return compact({
    id,
    title,
    product,
    type,
    components,
    state,
    ...rest,
    links,
    similar,
    formatVersion: API_VERSION,
  });
}

export const bugsFile = ({ entries }: Catalog, neighbours: Neighbours[]): OutputFile => [
  'api/bugs.jsonl',
  entries
    .map(
      (entry, position) =>
        `${JSON.stringify(bugData(entry, neighbours[position] as Neighbours))}\n`,
    )
    .join(''),
];

function releaseData(product: Product, release: Release, siteUrl: string): unknown {
  const noteOf = noteChooser([release]);
  const summary = ({ bug }: Entry, { text: releaseNote }: ChosenNote): unknown => {
    const { id, title, type, components, severity } = bug;
    const url = siteUrl + paths.bug(id);
    return compact({ id, url, title, type, components, severity, releaseNote });
  };
  const { version, date, advisories, fixes, knownIssues } = release;
  return {
    formatVersion: API_VERSION,
    product: product.name,
    stream: streamOf(version),
    version,
    date,
    isYanked: release.isYanked,
    advisories,
    fixes: fixes.map((entry) => summary(entry, noteOf(entry))),
    knownIssues: knownIssues.map((entry) =>
      summary(entry, knownIssueNote(entry, product, version)),
    ),
  };
}

/** The rest of the JSON under `/api/`. `siteUrl` is the base, with its origin when that is known. */
export function* apiFiles(catalog: Catalog, siteUrl: string): Generator<OutputFile> {
  const site: SiteData = { formatVersion: API_VERSION, asOf: catalog.asOf };
  yield [paths.site, JSON.stringify(site)];
  if (!soleProductOf(catalog.products))
    yield [paths.rows, JSON.stringify(catalog.entries.map(rowOf))];
  yield* versionFiles(catalog);
  for (const product of catalog.lines) {
    for (const release of product.releases) {
      yield [
        paths.releaseData(product.slug, release.version),
        JSON.stringify(releaseData(product, release, siteUrl)),
      ];
    }
  }
}

/** The files from which verdicts are worked out. */
export function* versionFiles(catalog: Catalog): Generator<OutputFile> {
  const positions = new Map(catalog.entries.map((entry, position) => [entry, position]));
  for (const product of catalog.lines) {
    const timeline: ProductReleases = {
      formatVersion: API_VERSION,
      name: product.name,
      words: product.words,
      releases: product.releases.map(datedOf),
    };
    const bugs: ProductBugs = {
      ...timeline,
      product: product.name,
      bugs: comparableEntries(product).map(({ entry, ...comparable }) => ({
        ...rowOf(entry),
        ...comparable,
        position: positions.get(entry) ?? 0,
      })),
    };
    yield [paths.timeline(product.slug), JSON.stringify(timeline)];
    yield [paths.histories(product.slug), JSON.stringify(bugs)];
  }
}
