import { z } from 'zod';
import type { Header } from '../bug/page.ts';
import { bugSchema, FACT_NAMES, storedUrl } from '../bug/schema.ts';
import { storedFormatVersion } from '../schema/format-version.ts';
import { TRACKER_NAMES } from '../trackers/table.ts';

const text = z.string().optional();
const partName = z.enum([...FACT_NAMES, 'report', 'attachments', 'discussion']);

const frontmatter = bugSchema.extend({
  record: z.strictObject({
    tracker: z.enum(TRACKER_NAMES),
    key: z.string(),
    origin: storedUrl.optional(),
    number: text,
    comments: z.enum(['some', 'none']).optional(),
    blank: z.array(partName).optional(),
    dates: z.partialRecord(partName, z.string()).optional(),
    lineage: text,
    isFromNotes: z.boolean().optional(),
    isTrimmed: z.boolean().optional(),
  }),
  formatVersion: storedFormatVersion,
  checksum: text,
});

export const frontmatterSchema = z.compile(frontmatter, { strict: true });

export function headerOf(data: z.infer<typeof frontmatter>): Header {
  const { record, formatVersion: _version, checksum: _checksum, ...bug } = data;
  return { bug, record };
}
