import type { Settings } from '../settings/settings.ts';
import { draftOf } from '../enrich/draft.ts';
import { mergeDrafts } from '../enrich/merge.ts';
import { pageOf } from '../enrich/page.ts';
import { draftOfPage } from '../enrich/reopen.ts';
import { fillAttributes } from '../markup/attributes.ts';
import { isEdited } from '../store/checksum.ts';
import { readPage, type StoredPage } from '../store/read.ts';
import { writePage } from '../store/write.ts';
import {
  type Diagnostic,
  InputError,
  NewerFormatError,
  RecordError,
  skipped,
  undefinedAttributes,
} from '../problems/diagnostic.ts';
import type { Draft } from '../bug/draft.ts';
import type { Header } from '../bug/page.ts';
import { type BugRecord, dateOf } from '../bug/record.ts';
import { labelOf } from '../trackers/reference.ts';
import { admit } from '../privacy/gate.ts';
import { commentKey } from '../privacy/restrictions.ts';
import { type Tally, tallyOfBug } from '../privacy/tally.ts';
import { checkCollisions, type Identity } from './collisions.ts';
import type { Sourced } from './read-inputs.ts';

/** All that one bug's page depends on, besides the settings. */
export interface PageJob {
  id: string;
  records: Sourced<BugRecord>[];
  stored?: StoredPage;
  isRestricted: boolean;
  restrictedComments: string[];
}

export interface PageResult {
  /** The page as it should now be, or nothing if the bug is to have none. */
  page?: { text: string; header?: Header };
  tally: Tally;
  diagnostics: Diagnostic[];
}

/** Merges a bug's records with its stored page. It touches no file, so any thread can run it. */
export function makePage(job: PageJob, settings: Settings): PageResult {
  const { id, records, restrictedComments } = job;
  const stored = job.stored && storedDraft(job.stored);
  checkCollisions(id, [
    ...(stored ? [identityOf(job.stored?.file ?? '', stored, stored.parts)] : []),
    ...records.map(({ record, file }) => identityOf(file, record, record.fields)),
  ]);
  if (job.isRestricted) return { tally: tallyOfWithheld(records), diagnostics: [] };
  if (isRemoved(records, stored)) return { tally: {}, diagnostics: [] };

  const isRestricted = (comment: { number: number; key?: string }): boolean =>
    restrictedComments.includes(commentKey(comment));
  const tallies: Tally[] = [];
  const diagnostics: Diagnostic[] = [];
  const unlessOdd = <Result>(
    { file, record }: Sourced,
    attempt: () => Result,
  ): Result | undefined => {
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      diagnostics.push({ file, ...skipped(labelOf(record.reference), error) });
      return undefined;
    }
  };
  const draftFrom = ({ record, source, file }: Sourced<BugRecord>): Draft => {
    const fields = { ...record.fields, product: source.product ?? record.fields.product };
    const admitted = admit(
      { ...record, fields },
      { masking: settings.masking, isRestricted, isDeclaredPublic: source.public === true },
    );
    tallies.push(admitted.tally);
    const note =
      admitted.record.releaseNote &&
      fillAttributes(admitted.record.releaseNote, source.attributes ?? {});
    if (note?.missing.length) diagnostics.push({ file, ...undefinedAttributes(note.missing) });
    return draftOf(id, note ? { ...admitted.record, releaseNote: note.blocks } : admitted.record);
  };

  const usable = records.filter(
    ({ record }) => !record.restriction && !record.isRemoved && !record.isReturned,
  );
  const merged = mergeDrafts(
    usable.flatMap((input) => unlessOdd(input, () => draftFrom(input)) ?? []),
    stored && withoutDoubtedThread(stored, usable),
  );
  const write = (): PageResult['page'] =>
    merged && writePage(pageOf(withoutComments(merged, isRestricted), settings.products));
  const page = usable[0] ? unlessOdd(usable[0], write) : write();
  return { page: page ?? job.stored, tally: tallyOfBug(tallies), diagnostics };
}

function identityOf(
  file: string,
  { reference, lineage }: Draft | BugRecord,
  { created, title }: Pick<Identity, 'created' | 'title'>,
): Identity {
  return { file, reference, lineage, created, title };
}

function tallyOfWithheld(records: Sourced<BugRecord>[]): Tally {
  // With no record, this is another name of a bug that is counted already.
  if (records.length === 0) return {};
  const reason =
    records.find(({ record }) => record.restriction)?.record.restriction ?? 'restricted';
  return { withheld: { [`${reason} bug`]: 1 } };
}

/**
 * Drops the stored comments if a newer record has some that may be internal. The merge would
 * otherwise prefer the stored, complete thread, and keep publishing them.
 */
function withoutDoubtedThread(stored: Draft, records: Sourced<BugRecord>[]): Draft {
  const isDoubted = records.some(
    ({ record, source }) =>
      !source.public &&
      dateOf(record.fields) >= (stored.dates.discussion ?? '') &&
      record.discussion?.comments.some(({ isUnmarked, isPrivate }) => isUnmarked && !isPrivate),
  );
  return isDoubted ? { ...stored, parts: { ...stored.parts, discussion: undefined } } : stored;
}

/** Whether sync confirmed that the bug is gone, and no record or stored page is newer than that. */
function isRemoved(records: Sourced<BugRecord>[], stored: Draft | undefined): boolean {
  const dates = [
    dateOf(stored?.parts ?? {}),
    ...records.flatMap(({ record }) => (record.isRemoved ? [] : dateOf(record.fields))),
  ];
  return records.some(
    ({ record }) => record.isRemoved && dates.every((date) => date <= dateOf(record.fields)),
  );
}

function storedDraft({ text, file }: StoredPage): Draft | undefined {
  try {
    const page = readPage({ text, file });
    return page.record.isFromNotes ? undefined : { ...draftOfPage(page), isEdited: isEdited(text) };
  } catch (error) {
    // If a hand edit broke the page, ignore it: it is backed up and regenerated like any edited page.
    if (error instanceof InputError && !(error instanceof NewerFormatError) && isEdited(text))
      return undefined;
    throw error;
  }
}

/** Removes restricted comments that the merge took over from the stored page. */
function withoutComments(
  draft: Draft,
  isRestricted: (comment: { number: number; key?: string }) => boolean,
): Draft {
  const { report, discussion } = draft.parts;
  const parts = {
    ...draft.parts,
    report: report && (isRestricted({ number: 0 }) ? [] : report),
    discussion: discussion && {
      ...discussion,
      posts: discussion.posts.filter((post) => !isRestricted(post)),
    },
  };
  return { ...draft, parts };
}

export const makePageTask = { module: import.meta.url, run: makePage };
