import { IANAZone } from 'luxon';
import { z } from 'zod';

export const name = z.string().trim().min(1, 'is empty');

export const webUrl = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with https:// or http://' })
  .refine((url) => !URL.parse(url)?.username, 'must not hold a login or a password');

export const trackerUrl = webUrl.transform((url) => url.replace(/\/+$/, ''));

const LOWER_CASE = 'must be lower-case letters, digits and hyphens';

export const id = z.string().regex(/^[a-z0-9][a-z0-9_-]{0,148}[a-z0-9]$/, LOWER_CASE);

export const idPrefix = z.string().regex(/^[a-z][a-z0-9-]{0,29}$/, LOWER_CASE);

export const timeZone = z
  .string()
  .refine(IANAZone.isValidZone, 'must be a zone such as Europe/Prague');

export const basePath = z
  .string()
  .regex(/^\/?(?:[\w~-][\w.~-]*(?:\/|$))*$/, 'must be a path such as /known-issues/')
  .transform((path) => `/${path}/`.replaceAll(/\/+/g, '/'));
