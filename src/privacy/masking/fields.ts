import type { Facts } from '../../bug/bug.ts';
import type { RecordLink, Stated } from '../../bug/record.ts';
import { CHECKED_FACTS } from '../../bug/schema.ts';
import { cleanText } from '../../markup/clean.ts';
import type { Reference } from '../../bug/reference.ts';
import { isObject } from '../../readers/containers/json.ts';
import type { Masker } from './masker.ts';

/** A tracker on an internal host is not named. */
export function maskReference(reference: Reference, masker: Masker): Reference {
  return { ...reference, origin: masker.url(reference.origin) };
}

type Fields = Stated<
  Omit<Facts, 'links'> & { links: (RecordLink | NonNullable<Facts['links']>[number])[] }
>;

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]),
  );
}

/** Masks every field that is not known to be safe, so that a new field is masked by default. */
export function maskFields<Given extends Fields>(fields: Given, masker: Masker): Given {
  const { links, sourceUrl, changes, ...rest } = fields;
  const publicUrl = sourceUrl && masker.url(sourceUrl);
  const masked = Object.entries(rest).map(([name, value]) => [
    name,
    mapStrings(value, CHECKED_FACTS.has(name) ? cleanText : (text) => masker.text(text)),
  ]);
  return {
    ...Object.fromEntries(masked),
    ...(publicUrl && { sourceUrl: publicUrl }),
    ...(changes !== undefined && {
      changes: changes && changes.flatMap((url) => masker.url(url) ?? []),
    }),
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
