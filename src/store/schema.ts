import { z } from 'zod';
import { id } from '../schema/values.ts';
import { FACTS_IN_PROSE } from '../bug/bug.ts';
import { LINK_TYPES } from '../bug/link.ts';
import { storedFormatVersion } from '../schema/format-version.ts';
import type { Header } from '../bug/page.ts';
import { TRACKERS } from '../trackers/reference.ts';
import { STATES } from '../bug/state.ts';

const text = z.string().optional();
const list = z.array(z.string()).optional();
export const storedUrl = z.string().regex(/^https?:\/\/[^/]/i, 'is not a web address');
const url = storedUrl.optional();
const date = z.iso.datetime().optional();

/** A bug's facts, in the order in which a page lists them. */
const factsSchema = z.strictObject({
  id,
  title: z.string(),
  product: text,
  type: text,
  components: list,
  state: z.enum(STATES),
  status: text,
  resolution: text,
  severity: text,
  priority: text,
  created: date,
  updated: date,
  closed: date,
  reporter: text,
  assignee: text,
  labels: list,
  aliases: list,
  error: text,
  foundIn: list,
  reportedAgainst: list,
  targets: list,
  mergedIn: list,
  verifiedIn: list,
  fixedIn: list,
  releaseDates: z
    .array(z.strictObject({ version: z.string(), date: z.iso.date().optional() }))
    .optional(),
  fixedInBuilds: list,
  advisories: list,
  releaseNoteType: text,
  releaseNote: text,
  hasPlaceholderNote: z.literal(true).optional(),
  workaround: text,
  links: z.array(z.strictObject({ type: z.enum(LINK_TYPES), id: z.string(), url: url })).optional(),
  sourceUrl: url,
  evidence: z
    .array(z.strictObject({ fact: z.enum(FACTS_IN_PROSE), value: text, comment: z.int() }))
    .optional(),
});

const partName = z.enum([
  ...factsSchema.omit({ id: true, evidence: true }).keyof().options,
  'report',
  'attachments',
  'discussion',
]);

const frontmatter = factsSchema.extend({
  record: z.strictObject({
    tracker: z.enum(TRACKERS),
    key: z.string(),
    origin: url,
    number: text,
    comments: z.enum(['some', 'none']).optional(),
    blank: z.array(partName).optional(),
    dates: z.partialRecord(partName, z.string()).optional(),
    lineage: text,
    isFromNotes: z.boolean().optional(),
  }),
  formatVersion: storedFormatVersion,
  checksum: text,
});

export const frontmatterSchema = z.compile(frontmatter, { strict: true });

export function headerOf(data: z.infer<typeof frontmatter>): Header {
  const { record, formatVersion: _version, checksum: _checksum, ...bug } = data;
  return { bug, record };
}
