// The one definition of a bug's facts. Their types, a page's frontmatter, an article's keys and what
// is masked are all derived from it, so a new fact needs only its line here, a reader and a component.
import { z } from 'zod';
import { id, name, webUrl } from '../schema/values.ts';
import { parseVersion, typedVersion } from '../versions/version.ts';
import { LINK_TYPES } from './link.ts';
import { STATES } from './state.ts';

interface Field<Value> {
  /** As a page stores it. */
  stored: z.ZodType<Value>;
  /** As a person may write it. */
  written?: z.ZodType<Value>;
  /** It has a checked shape and no free text. Masking skips it, as a version may look like an address. */
  isChecked?: boolean;
  /** An article may set it. */
  isEditable?: boolean;
}

const editable = <Value>(field: Field<Value>): Field<Value> => ({ ...field, isEditable: true });

/** In an article, one value may stand for a list of one. */
const listOf = <Value>({ stored, written = stored, isChecked }: Field<Value>): Field<Value[]> => ({
  stored: z.array(stored),
  written: z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(written)),
  isChecked,
});

export const storedUrl = z.string().regex(/^https?:\/\/[^/]/i, 'is not a web address');
export const anyCaseId = z.string().trim().toLowerCase().pipe(id);

const text: Field<string> = { stored: z.string(), written: name };
const texts = listOf(text);
const versions = listOf({
  stored: z.string(),
  written: name.transform(typedVersion).refine(parseVersion, 'must be a version such as 3.5.2'),
  isChecked: true,
});
const moment: Field<string> = {
  stored: z.iso.datetime(),
  written: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], 'must be a date such as 2026-03-01')
    .transform((date) => new Date(date).toISOString().replace('.000', '')),
  isChecked: true,
};
const link = z.strictObject({
  type: z.enum(LINK_TYPES),
  id: z.string(),
  url: storedUrl.optional(),
});
const comment = z.int();
const day = z.iso.date().optional();
const buildMentions = listOf({ stored: z.strictObject({ build: z.string(), comment, date: day }) });
const update = z.strictObject({
  builds: z.array(z.string()).optional(),
  /** The distribution's release, as builds are tagged for it: `fc26`. */
  release: z.string().optional(),
  status: z.enum(['submitted', 'testing', 'stable', 'withdrawn']),
  advisory: z.string().optional(),
  /** The last notice about it. */
  comment,
  date: day,
});

/** In the order in which a page lists them. */
const FIELDS = {
  title: editable(text),
  product: editable(text),
  type: editable(text),
  components: editable(texts),
  state: editable({ stored: z.enum(STATES), isChecked: true }),
  status: editable(text),
  resolution: editable(text),
  /** Why it was closed without a fix, by its last comments: it is no defect, or it has grown old. */
  closedAs: { stored: z.enum(['intended', 'outdated']), isChecked: true },
  severity: editable(text),
  priority: editable(text),
  created: editable(moment),
  updated: editable(moment),
  closed: editable(moment),
  reporter: text,
  assignee: text,
  labels: texts,
  aliases: editable(texts),
  error: editable(text),
  /** The releases that first had the bug, where that is recorded. A first sighting is not one. */
  introducedIn: editable(versions),
  foundIn: editable(versions),
  /** Versions that lack it: older than every sighting by the report, or newer by a comment. */
  absentIn: versions,
  /** What the tracker's version field holds that is no version of the product: `rawhide`. */
  reportedAgainst: texts,
  /** Where the fix is planned, as the tracker spells it. A plan is never evidence of a fix. */
  targets: texts,
  mergedIn: versions,
  /** The streams to whose branches a comment says that the fix was taken, such as `2.1`. */
  backportedTo: versions,
  verifiedIn: editable(versions),
  fixedIn: editable(versions),
  /** The dates that the tracker gives for the releases named here. */
  releaseDates: listOf({
    stored: z.strictObject({ version: z.string(), date: z.iso.date().optional() }),
    isChecked: true,
  }),
  /** Package builds that hold the fix. They are not versions of the product. */
  fixedInBuilds: texts,
  /** Builds of the bug's own package in which someone saw it. */
  seenInBuilds: buildMentions,
  /** Builds of the bug's own package that a comment says have the fix. */
  claimedInBuilds: buildMentions,
  /** The distribution's releases that a comment says have the fix: `fc26`, or `rawhide` alone. */
  claimedInReleases: listOf({ stored: z.strictObject({ release: z.string(), comment }) }),
  /** The comment that says, after the closing and the last update, that the bug is still there. */
  disputedIn: { stored: comment, isChecked: true },
  /** The package updates that notices in the thread announce. */
  updates: listOf({ stored: update }),
  /** The addresses of the pull requests and commits that fixed it. */
  changes: editable(listOf({ stored: storedUrl, written: webUrl })),
  advisories: editable(texts),
  releaseNoteType: text,
  releaseNote: editable(text),
  /** The tracker's field for the note holds only its template or a placeholder. */
  hasPlaceholderNote: { stored: z.literal(true) },
  workaround: editable(text),
  /** Why it happens. Like the workaround, it is Markdown. */
  cause: editable(text),
  links: editable({
    stored: z.array(link),
    written: z.array(link.extend({ id: anyCaseId, url: webUrl.optional() })),
  }),
  sourceUrl: editable({ stored: storedUrl, written: webUrl }),
};

/** What is known about a bug. A fact that no record states is absent. */
export type Facts = { [Name in keyof typeof FIELDS]?: z.output<(typeof FIELDS)[Name]['stored']> };

type Shape = {
  [Name in keyof Required<Facts>]: z.ZodOptional<z.ZodType<NonNullable<Facts[Name]>>>;
};

const fields = Object.entries<Field<unknown>>(FIELDS);

const facts = z.strictObject(
  Object.fromEntries(fields.map(([key, { stored }]) => [key, stored.optional()])) as Shape,
);

export const FACT_NAMES = facts.keyof().options;

/** The facts that masking may skip. */
export const CHECKED_FACTS = new Set(
  fields.flatMap(([key, { isChecked }]) => (isChecked ? key : [])),
);

/** The facts that an article may set, as a person writes them. */
export const editableFacts = z.strictObject(
  Object.fromEntries(
    fields.flatMap(([key, { stored, written = stored, isEditable }]) =>
      isEditable ? [[key, written.optional()]] : [],
    ),
  ) as Shape,
);

/** Says that a fact was read from prose, and from which comment. The description is comment 0. */
const evidence = z.strictObject({
  fact: facts.keyof(),
  /** Which item, when the fact is a list. */
  value: z.string().optional(),
  comment: z.int(),
});

export const bugSchema = z.strictObject({
  id,
  ...facts.required({ title: true, state: true }).shape,
  evidence: z.array(evidence).optional(),
});

export type Bug = z.output<typeof bugSchema>;
export type Evidence = z.output<typeof evidence>;
