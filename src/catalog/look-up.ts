import { InputError } from '../problems/diagnostic.ts';
import { slugOf } from '../text/slug.ts';
import { productNamed, type ProductNames } from '../bug/product.ts';
import { idOf, referenceInUrl } from '../trackers/reference.ts';
import { idsMeantBy, numberMeantBy } from '../trackers/typed-id.ts';
import { versionKey } from '../versions/version.ts';
import type { Directory } from './directory.ts';
import type { Entry } from './entry.ts';
import { type Product, type Release, soleProductOf } from './products.ts';

/** What it takes to answer about one bug. The catalog has it, and so does a much smaller cache. */
export interface BugLookup<Found = BugEntry, Line extends ProductLine = ProductLine> {
  byId: { get: (id: string) => Found | undefined };
  directory: Directory;
  products: Line[];
  lines: Line[];
}

export type BugEntry = Pick<Entry, 'bug' | 'histories' | 'pageId' | 'record' | 'article'>;
export type ProductLine = Pick<Product, 'name' | 'slug' | 'parent' | 'timeline'>;

/** The bug that someone means by an id, a key, a number, an alias or a tracker's address. */
export function lookUpEntry<Found>(
  { byId, directory }: BugLookup<Found>,
  typed: string,
): Found | undefined {
  const target = referenceInUrl(typed);
  const id = target
    ? directory.byReference(target, idOf(target))
    : idsMeantBy(typed)
        .map((each) => directory.byId(each))
        .find(Boolean);
  const number = numberMeantBy(typed);
  return byId.get(id ?? (number && directory.byNumber(number)) ?? '');
}

export function findEntry<Found>(catalog: BugLookup<Found>, typed: string): Found {
  const entry = lookUpEntry(catalog, typed);
  if (entry) return entry;
  throw new InputError({
    message: `There is no page for ${typed}.`,
    hint: `It has not been imported, or it is withheld, hidden or left out by the settings.${
      numberMeantBy(typed) ? ' With several projects, give its whole id.' : ''
    }`,
  });
}

/** The product that someone means by a name, or the only one if they name none. */
export function findProduct<Line extends ProductLine>(
  { products, lines }: BugLookup<unknown, Line>,
  typed: string | undefined,
  known: ProductNames[],
): Line {
  const { name } = productNamed(typed ?? soleProductOf(products)?.name ?? '', known);
  const product =
    lines.find((each) => each.name === name || each.slug === name) ??
    lines.find(({ slug }) => slug === slugOf(name));
  if (product) return product;
  throw new InputError({
    message: typed ? `There is no product called ${typed}.` : 'Name a product.',
    hint: `The products are: ${
      lines
        .slice(0, 20)
        .map((each) => each.name)
        .join(', ') || 'none'
    }.`,
  });
}

export function findRelease({ name, releases, timeline }: Product, version: string): Release {
  const release = releases.find((each) => versionKey(each.version) === versionKey(version));
  if (release) return release;
  const next = releases.findIndex((each) => timeline.compare(each.version, version) > 0);
  const around = next < 0 ? releases.slice(-4) : releases.slice(Math.max(0, next - 2), next + 2);
  throw new InputError({
    message: `${name} has no known release ${version}.`,
    hint:
      around.length > 0
        ? `The nearest are ${around.map((each) => each.version).join(', ')}.`
        : 'Releases come from release notes, and from the fix versions of fixed bugs.',
  });
}
