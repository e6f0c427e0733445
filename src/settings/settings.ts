import { z } from 'zod';
import { maskingSchema } from './masking.ts';
import { publishSchema } from './publish.ts';
import { readingSchema, trackerSchema } from './trackers.ts';
import { basePath, id, name, timeZone, trackerUrl, webUrl } from '../schema/values.ts';

const sourceSchema = z.strictObject({
  path: name.describe('A file or a folder, relative to the site folder or absolute.'),
  ...readingSchema.shape,
  url: trackerUrl.optional().describe('The tracker, for records that do not name it.'),
  format: z
    .enum(['thread'])
    .optional()
    .describe('Reads text as a thread with one comment per line.'),
  id: id.optional().describe('The id of the one bug in this source.'),
  public: z
    .boolean()
    .optional()
    .describe('Says that nothing in this source is restricted unless it is marked so.'),
  dateOrder: z
    .enum(['day-first', 'month-first'])
    .optional()
    .describe('How to read a date such as 3/4/2026.'),
  timeZone: timeZone.optional().describe('The zone of times that name none.'),
});

const repositorySchema = z.strictObject({
  path: name.describe('A git clone, relative to the site folder or absolute. It may be bare.'),
  url: trackerUrl.optional().describe('Its address on the web. By default, a public remote.'),
  product: name.optional().describe('By default, that of the bugs that its commits name.'),
});

export const settingsSchema = z.strictObject({
  title: name.default('Known issues').describe('The name of the site.'),
  description: name.optional().describe('A sentence for the home page.'),
  site: webUrl.optional().describe('The address at which the site is published.'),
  base: basePath.optional().describe('The path under which the site is published.'),
  logo: name
    .regex(/\.(?:svg|png|jpe?g|webp|gif)$/i, 'must be an SVG, PNG, JPEG, WebP or GIF file')
    .optional()
    .describe('A picture for the header, relative to the site folder.'),
  accent: z
    .string('must be a colour in quotes, such as "#0f766e"')
    .regex(/^#(?:[\da-f]{3}){1,2}$/i, 'must be a colour such as "#0f766e"')
    .optional()
    .describe('The colour of links and buttons.'),
  css: z.array(name).default([]).describe('Stylesheets to add, relative to the site folder.'),
  links: z
    .array(
      z.strictObject({
        label: name,
        url: z
          .string()
          .regex(/^(?:https?:\/\/|mailto:|\/(?!\/))/, 'must start with https://, mailto: or /'),
      }),
    )
    .default([])
    .describe('More links for the header.'),
  types: z.array(name).optional().describe('The types of issue to publish. By default, all.'),
  publish: publishSchema.prefault({}).describe('Which bugs appear, and whether their threads do.'),
  sources: z
    .array(sourceSchema)
    .default([])
    .describe('What to import. By default, content/sources.'),
  repositories: z
    .array(repositorySchema)
    .optional()
    .describe(
      'Git clones, whose tags show which releases have each fix. By default, the one that the site is in.',
    ),
  products: z
    .array(z.strictObject({ name, aliases: z.array(name).default([]) }))
    .default([])
    .describe('Products that go by several names in trackers and in prose.'),
  masking: maskingSchema.prefault({}).describe('Additions and exceptions to what is masked.'),
  trackers: z.array(trackerSchema).default([]).describe('What `bugbook sync` fetches.'),
});

export const addressSchema = settingsSchema.pick({ site: true, base: true });

export type Settings = z.infer<typeof settingsSchema>;
export type Repository = z.infer<typeof repositorySchema>;
export type Source = z.infer<typeof sourceSchema> & {
  /** Set on a folder that `sync` fills. It always asks for the fields that restrict a bug. */
  isSynced?: boolean;
};
