import { z } from 'zod';
import { LINK_TYPES } from '../bug/link.ts';
import { STATES } from '../bug/state.ts';
import { parseVersion, typedVersion } from '../versions/version.ts';
import { id, name, webUrl } from '../schema/values.ts';

/** One value may stand for a list of one. */
const listOf = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));

const anyCaseId = z.string().trim().toLowerCase().pipe(id);
const version = name
  .transform(typedVersion)
  .refine(parseVersion, 'must be a version such as 3.5.2');
const date = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], 'must be a date such as 2026-03-01')
  .transform((text) => new Date(text).toISOString().replace('.000', ''));

const facts = z
  .strictObject({
    title: name,
    product: name,
    type: name,
    components: listOf(name),
    state: z.enum(STATES),
    status: name,
    resolution: name,
    severity: name,
    priority: name,
    created: date,
    updated: date,
    closed: date,
    aliases: listOf(name),
    error: name,
    foundIn: listOf(version),
    verifiedIn: listOf(version),
    fixedIn: listOf(version),
    advisories: listOf(name),
    releaseNote: name,
    workaround: name,
    links: z.array(
      z.strictObject({ type: z.enum(LINK_TYPES), id: anyCaseId, url: webUrl.optional() }),
    ),
    sourceUrl: webUrl,
  })
  .partial();

export const articleSchema = facts
  .extend({ corrects: anyCaseId.optional(), id: anyCaseId.optional() })
  .superRefine((article, context) => {
    const require = (key: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [key], message });
    if (article.corrects) return;
    if (!article.id)
      require('id', 'is missing: an article needs `corrects: ID` or an `id` of its own');
    else if (!article.title) require('title', 'is missing: a page of its own needs one');
  });

export type ArticleHeader = z.infer<typeof articleSchema>;
