import { z } from 'zod';
import { name } from '../schema/values.ts';

export const publishSchema = z.strictObject({
  require: z
    .array(z.enum(['error', 'workaround', 'cause', 'releaseNote']))
    .default([])
    .describe('Publishes only the bugs that have at least one of these.'),
  excludeLabels: z
    .array(name)
    .default([])
    .describe('Leaves out the bugs with any of these labels.'),
  discussion: z
    .boolean()
    .default(true)
    .describe('With `false`, a page has the report and the answer, without the thread.'),
});
