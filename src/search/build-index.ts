import { hash } from 'node:crypto';
import type { Catalog } from '../catalog/catalog.ts';
import { type Entry, stateNameOf } from '../catalog/entry.ts';
import { compareNames, distinct } from '../model/name.ts';
import { FORMAT_VERSION } from '../model/page.ts';
import { paths } from '../model/paths.ts';
import { idOf } from '../model/reference.ts';
import { STATE_NAMES } from '../model/state.ts';
import { compareVersions, streamOf } from '../model/version.ts';
import { type Corpus, invert, type Vector } from './corpus.ts';
import { advisoryTerm, exactTermOf, idTerm, versionTerm } from './exact.ts';
import {
  type Facet,
  type Manifest,
  MAX_WEIGHT,
  type PageLink,
  type Row,
  ROWS_PER_FILE,
  searchPaths,
  type Shard,
  shardOf,
} from './index-format.ts';

/** About 15 kB once compressed, so that a pasted line of twenty words stays cheap. */
const POSTINGS_PER_SHARD = 8000;

/** BM25's usual parameters: how fast repeats stop counting, and how much length is held against a text. */
const SATURATION = 1.6;
const LENGTH_PENALTY = 0.6;

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** BM25's weight of each word, before its rarity, as a small whole number. */
function saturate(words: Vector[]): Vector[] {
  const lengths = words.map(({ weights }) => sum(weights));
  const average = sum(lengths) / words.length;
  return words.map(({ terms, weights }, bug) => {
    const norm =
      SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * (lengths[bug] ?? 0)) / average);
    return {
      terms,
      weights: weights.map((count) => Math.ceil((MAX_WEIGHT * count) / (count + norm))),
    };
  });
}

function exactTermsOf({ bug, record, formerIds }: Entry): Map<string, number> {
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
  return new Map([
    ...weighted(
      [bug.foundIn, bug.verifiedIn, bug.mergedIn].flatMap((versions) => versions?.map(versionTerm)),
      2,
    ),
    ...weighted(bug.fixedIn?.map(versionTerm), 3),
    ...weighted(bug.advisories?.map(advisoryTerm), 3),
    ...weighted(names.map(exactTermOf), 4),
    ...weighted(ids.map(idTerm), 1),
    [idTerm(bug.id), 2],
  ]);
}

function postingsOf(entries: Entry[], { vocabulary, words, marks }: Corpus): Map<string, number[]> {
  const [ofWords, ofMarks] = [
    invert(saturate(words), vocabulary.length),
    invert(marks, vocabulary.length),
  ];
  const postings = new Map(
    vocabulary.map((term, number) => [
      term,
      (ofWords[number]?.length ? ofWords : ofMarks)[number] ?? [],
    ]),
  );

  // What a bug's facts name outweighs what its text mentions.
  const named = entries.flatMap((entry, bug) =>
    [...exactTermsOf(entry)].map(([term, weight]) => ({ term, bug, weight })),
  );
  for (const [term, holders] of Map.groupBy(named, (each) => each.term)) {
    const list = postings.get(term) ?? [];
    const weights = new Map<number, number>();
    for (let index = 0; index < list.length; index += 2)
      weights.set(list[index] ?? 0, list[index + 1] ?? 0);
    for (const { bug, weight } of holders) weights.set(bug, weight);
    postings.set(term, [...weights].toSorted(([a], [b]) => a - b).flat());
  }

  for (const list of postings.values()) {
    for (let index = list.length - 2; index > 0; index -= 2)
      list[index] = (list[index] ?? 0) - (list[index - 2] ?? 0);
  }
  return postings;
}

function pageLinksOf({ products, advisories }: Catalog): [string, PageLink][] {
  return [
    ...products.flatMap(({ name, slug, releases }) =>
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

const FACET_VALUES: Record<Facet, (entry: Entry) => string[]> = {
  product: ({ histories }) => [...histories.keys()],
  version: ({ bug }) => [...(bug.foundIn ?? []), ...(bug.fixedIn ?? [])].map(streamOf),
  component: ({ bug }) => bug.components ?? [],
  state: ({ bug }) => [STATE_NAMES[bug.state]],
  severity: ({ bug }) => (bug.severity ? [bug.severity] : []),
};

function facetOf(facet: Facet, entries: Entry[]): Manifest['facets'][Facet] {
  const perBug = entries.map((entry) => distinct(FACET_VALUES[facet](entry)));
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

function rowOf(entry: Entry, showsProduct: boolean): Row {
  const { id, title, state, product, components = [], fixedIn = [] } = entry.bug;
  const details = [
    entry.label,
    showsProduct && product,
    components.join(', '),
    fixedIn.length > 0 && `fixed in ${fixedIn.join(', ')}`,
  ];
  return [id, title, state, stateNameOf(entry), details.filter(Boolean).join(' · ')];
}

/** The static files of what Pagefind lacks: exact names, error signatures, partial matches and filters. */
export function searchFiles(catalog: Catalog, corpus: Corpus): [path: string, content: string][] {
  const { entries, products, directory } = catalog;
  const postings = postingsOf(entries, corpus);
  const count = Math.ceil(
    (1 + sum(postings.values().map(({ length }) => length / 2 + 2))) / POSTINGS_PER_SHARD,
  );
  const shards = Array.from({ length: count }, (): Shard => ({
    terms: Object.create(null),
    pages: Object.create(null),
  }));
  for (const [term, list] of postings) (shards[shardOf(term, count)] as Shard).terms[term] = list;
  for (const [term, link] of pageLinksOf(catalog))
    ((shards[shardOf(term, count)] as Shard).pages[term] ??= []).push(link);

  const rows = entries.map((entry) => rowOf(entry, products.length > 1));
  const rowFiles = Array.from({ length: Math.ceil(rows.length / ROWS_PER_FILE) }, (_, file) =>
    JSON.stringify(rows.slice(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE)),
  );
  const shardFiles = shards.map((shard) => JSON.stringify(shard));
  const digest = hash(
    'sha256',
    [...shardFiles, ...rowFiles].map((content) => hash('sha256', content)).join(),
  ).slice(0, 10);
  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    folder: `search/${digest}/`,
    bugs: entries.length,
    shards: count,
    projects: [...directory.projects.keys()].map((project) => project.toLowerCase()),
    products: Object.fromEntries(products.map(({ name, slug }) => [name, slug])),
    facets: Object.fromEntries(
      Object.keys(FACET_VALUES).map((facet) => [facet, facetOf(facet as Facet, entries)]),
    ) as Manifest['facets'],
  };
  return [
    [searchPaths.manifest, JSON.stringify(manifest)],
    ...shardFiles.map((content, shard): [string, string] => [
      searchPaths.shard(manifest, shard),
      content,
    ]),
    ...rowFiles.map((content, file): [string, string] => [
      searchPaths.rows(manifest, file),
      content,
    ]),
  ];
}
