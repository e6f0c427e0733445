import { z } from 'zod';
import { name, trackerUrl } from './values.ts';

export const trackerSchema = z.strictObject({
  type: z.enum(['bugzilla', 'jira', 'github']),
  url: trackerUrl,
  query: name,
  tokenEnv: name.optional(),
});
