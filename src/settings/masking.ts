import { z } from 'zod';
import { name } from '../schema/values.ts';

function isPattern(source: string): boolean {
  try {
    return !new RegExp(source).test('');
  } catch {
    return false;
  }
}

export const maskingSchema = z.strictObject({
  domains: z
    .array(
      name
        .transform((domain) => domain.replace(/^\*?\./, ''))
        .pipe(
          z.string().regex(/^[a-z\d-]+(?:\.[a-z\d-]+)*$/i, 'must be a domain such as example.net'),
        ),
    )
    .default([])
    .describe('Internal domains. They and the hosts under them are masked.'),
  patterns: z
    .array(z.string().refine(isPattern, 'must be a regular expression that matches some text'))
    .default([])
    .describe('Regular expressions for more text to mask.'),
  keep: z
    .array(name)
    .default([])
    .describe('Whole values that are never masked, such as a support address.'),
  people: z
    .enum(['names', 'roles'])
    .default('names')
    .describe('Whether people appear by display name or by role.'),
});

export type MaskingSettings = z.infer<typeof maskingSchema>;
