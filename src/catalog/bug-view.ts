import { advisoryKey } from '../versions/advisory.ts';
import type { Bug } from '../bug/bug.ts';
import type { History } from '../versions/history.ts';
import type { LinkType } from '../bug/link.ts';
import { paths } from '../addresses/paths.ts';
import type { Question } from '../addresses/api-data.ts';
import type { State } from '../bug/state.ts';
import { isWildcard } from '../versions/version.ts';
import type { Catalog } from './catalog.ts';
import { type Entry, type Relation, stateNameOf } from './entry.ts';
import { exampleVersionOf, historyIn, type Product } from './products.ts';
import { type StreamRow, streamRowsOf } from './stream-rows.ts';

/** The bugs around one bug, with those that only its text shows: mentioned and similar ones. */
export interface Neighbours {
  relations: Omit<Relation, 'entry'>[];
  /** Their ids. */
  similar: string[];
}

/** Another bug, as a page names it. */
interface Named {
  label: string;
  /** In its tracker. */
  url?: string;
  /** When it has a page here. */
  page?: { path: string; title: string; state: State; stateName: string };
}

interface Versions {
  rows: StreamRow[];
  isOfSeveralProducts: boolean;
  /** Those that no row names. */
  otherAdvisories: string[];
  /** One for each line of versions in which a verdict may be known. */
  questions: Question[];
}

/** All the facts that a bug's page shows, as plain data: while these stay the same, so does the page. */
export interface BugView {
  bug: Bug;
  label: string;
  stateName: string;
  isFromNotes: boolean;
  lacksComments: boolean;
  /** The withdrawn releases that have its fix. */
  yankedFixes: string[];
  product?: { name: string; slug: string };
  components: { name: string; path?: string }[];
  /** The bug that this one is a duplicate of. */
  original?: Named;
  related: { kind: LinkType | 'twin' | 'similar'; bugs: Named[] }[];
  versions: Versions;
}

function named({ label, url, entry }: Pick<Relation, 'label' | 'url' | 'entry'>): Named {
  if (!entry) return { label, url };
  const { id, title, state } = entry.bug;
  return { label, page: { path: paths.bug(id), title, state, stateName: stateNameOf(entry) } };
}

const namedEntry = (entry: Entry): Named => named({ label: entry.label, entry });

function originalOf(entry: Entry): Named | undefined {
  if (entry.bug.state !== 'duplicate') return undefined;
  if (entry.original) return namedEntry(entry.original);
  const link = entry.relations.find(({ type }) => type === 'duplicate-of');
  return link && { label: link.label, url: link.url };
}

function relatedTo(
  { twins }: Entry,
  { relations, similar }: Neighbours,
  byId: Catalog['byId'],
): BugView['related'] {
  const linked = new Set([...relations, ...twins.map(({ bug }) => bug)].map(({ id }) => id));
  const alike = similar
    .filter((id) => !linked.has(id))
    .map((id) => namedEntry(byId.get(id) as Entry));
  const groups = [...Map.groupBy(relations, ({ type }) => type)].map(([kind, members]) => ({
    kind,
    bugs: members.map((member) => named({ ...member, entry: byId.get(member.id) })),
  }));
  const inferred: BugView['related'] = [
    { kind: 'twin', bugs: twins.map(namedEntry) },
    { kind: 'similar', bugs: alike },
  ];
  return [...groups, ...inferred.filter(({ bugs }) => bugs.length > 0)];
}

const exampleFor = ({ sightings, fixes }: History): string | undefined =>
  [...sightings, ...fixes].find(({ version }) => version && !isWildcard(version))?.version;

function versionsOf(entry: Entry, products: Map<string, Product>): Versions {
  const rows = streamRowsOf(entry, products);
  const canAnswer = ([name, history]: [string, History]): boolean =>
    rows.some(({ product }) => product === name) ||
    history.packages !== undefined ||
    (history.standing === 'fixed' &&
      history.closedOn !== undefined &&
      Boolean(products.get(name)?.releases.length));
  const asked = [...entry.histories]
    .filter(canAnswer)
    .flatMap(([name]) => products.get(name) ?? []);
  const shown = new Set(
    rows.flatMap(({ fixes }) => fixes.map(({ advisory = '' }) => advisoryKey(advisory))),
  );
  return {
    rows,
    isOfSeveralProducts: asked.some(({ name }) => name !== entry.histories.keys().next().value),
    otherAdvisories: entry.bug.advisories?.filter((name) => !shown.has(advisoryKey(name))) ?? [],
    questions: asked.map((product) => ({
      id: entry.bug.id,
      sourceUrl: entry.bug.sourceUrl,
      product: product.slug,
      name: product.name,
      example: exampleFor(historyIn(entry, product)) ?? exampleVersionOf(product),
      history: historyIn(entry, product),
    })),
  };
}

export function bugViewOf(
  entry: Entry,
  neighbours: Neighbours,
  { productsByName: products, byId }: Catalog,
): BugView {
  const { bug, label, record } = entry;
  const product = products.get(bug.product ?? '');
  return {
    bug,
    label,
    stateName: stateNameOf(entry),
    isFromNotes: record.isFromNotes === true,
    yankedFixes:
      bug.fixedIn?.filter((version) => product?.timeline.release(version)?.isYanked) ?? [],
    lacksComments: record.comments !== undefined && !record.isFromNotes,
    product: product && { name: product.name, slug: product.slug },
    components: (bug.components ?? []).map((name) => {
      const slug = product?.componentSlugs.get(name);
      return { name, path: product && slug && paths.component(product.slug, slug) };
    }),
    original: originalOf(entry),
    related: relatedTo(entry, neighbours, byId),
    versions: versionsOf(entry, products),
  };
}

export function describeState({ bug, stateName }: BugView): string {
  return bug.state === 'fixed' && bug.fixedIn?.length
    ? `${stateName} in ${bug.fixedIn.join(', ')}`
    : stateName;
}
