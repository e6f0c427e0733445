import type { Facts } from '../../bug/bug.ts';
import type { RecordLink, Stated } from '../../bug/record.ts';
import { CHECKED_FACTS } from '../../bug/schema.ts';
import type { Reference } from '../../trackers/reference.ts';
import type { Masker } from './masker.ts';

/** A tracker on an internal host is not named. */
export function maskReference(reference: Reference, masker: Masker): Reference {
  return { ...reference, origin: masker.url(reference.origin) };
}

type Fields = Stated<
  Omit<Facts, 'links'> & { links: (RecordLink | NonNullable<Facts['links']>[number])[] }
>;

/** Masks every field that is not known to be safe, so that a new field is masked by default. */
export function maskFields<Given extends Fields>(fields: Given, masker: Masker): Given {
  const mask = (value: unknown): unknown => {
    if (typeof value === 'string') return masker.text(value);
    return Array.isArray(value) ? value.map(mask) : value;
  };
  const { links, sourceUrl, changes, ...rest } = fields;
  const masked = Object.entries(rest).map(([name, value]) => [
    name,
    CHECKED_FACTS.has(name) ? value : mask(value),
  ]);
  return {
    ...Object.fromEntries(masked),
    ...(sourceUrl && masker.url(sourceUrl) && { sourceUrl }),
    ...(changes !== undefined && { changes: changes && changes.filter((url) => masker.url(url)) }),
    ...(links !== undefined && {
      links:
        links &&
        links.map((link) =>
          'target' in link
            ? { ...link, target: maskReference(link.target, masker) }
            : { ...link, url: masker.url(link.url) },
        ),
    }),
  } as Given;
}
