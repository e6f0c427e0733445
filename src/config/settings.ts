import { IANAZone } from 'luxon';
import { z } from 'zod';
import { ID_PATTERN } from '../model/reference.ts';

export const name = z.string().trim().min(1);

export const webUrl = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with https:// or http://' })
  .refine((url) => !URL.parse(url)?.username, 'must not hold a login or a password');

export const id = z.string().regex(ID_PATTERN, 'must be lower-case letters, digits and hyphens');

export const basePath = z
  .string()
  .regex(/^\/?(?:[\w~-][\w.~-]*(?:\/|$))*$/, 'must be a path such as /known-issues/')
  .transform((path) => `/${path}/`.replaceAll(/\/+/g, '/'));

const source = z.strictObject({
  path: name,
  product: name.optional(),
  url: webUrl.transform((url) => url.replace(/\/+$/, '')).optional(),
  format: z.enum(['thread']).optional(),
  prefix: z
    .string()
    .regex(/^[a-z][a-z0-9-]{0,29}$/, 'must be lower-case letters, digits and hyphens')
    .optional(),
  id: id.optional(),
  public: z.boolean().optional(),
  dateOrder: z.enum(['day-first', 'month-first']).optional(),
  timeZone: z
    .string()
    .refine(IANAZone.isValidZone, 'must be a zone such as Europe/Prague')
    .optional(),
  fields: z.record(z.string(), name).optional(),
  attributes: z.record(z.string(), z.string()).optional(),
});

export const settingsSchema = z.strictObject({
  title: name.default('Known issues'),
  description: name.optional(),
  site: webUrl.optional(),
  base: basePath.optional(),
  sources: z.array(source).default([]),
  products: z.array(z.strictObject({ name, aliases: z.array(name).default([]) })).default([]),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Source = z.infer<typeof source>;
