import { fillAttributes } from '../markup/attributes.ts';
import { draftOf } from '../enrich/draft.ts';
import { mergeDrafts } from '../enrich/merge.ts';
import { pageOf } from '../enrich/page.ts';
import { draftOfPage } from '../enrich/reopen.ts';
import type { Settings } from '../config/settings.ts';
import {
  InputError,
  NewerFormatError,
  RecordError,
  type Report,
  skipped,
  undefinedAttributes,
} from '../model/diagnostic.ts';
import type { Draft } from '../model/draft.ts';
import { type BugRecord, dateOf } from '../model/record.ts';
import { labelOf } from '../model/reference.ts';
import { isEdited } from '../mdx/checksum.ts';
import { readPage } from '../mdx/read.ts';
import { writePage } from '../mdx/write.ts';
import { admit } from '../privacy/gate.ts';
import { learnRestrictions } from '../privacy/learn.ts';
import { commentName, type Restrictions } from '../privacy/restrictions.ts';
import type { Tally } from '../privacy/tally.ts';
import { checkCollisions } from './collisions.ts';
import { joinComments } from './join-comments.ts';
import type { PageStore } from './page-store.ts';
import type { Sourced } from './read-inputs.ts';

export interface ImportRun {
  settings: Settings;
  store: PageStore;
  tally: Tally;
  report: Report;
  now: Date;
}

/** Brings one bug's page up to date with all of this run's records of it. */
export function importBug(id: string, inputs: Sourced[], run: ImportRun): void {
  const { store, tally } = run;
  const replies = inputs.flatMap(({ record }) => (record.kind === 'comments' ? record : []));
  const records = inputs.flatMap((input): Sourced<BugRecord>[] =>
    input.record.kind === 'bug' ? [{ ...input, record: joinComments(input.record, replies) }] : [],
  );
  const stored = storedDraft(id, store);
  checkCollisions(
    id,
    [
      ...(stored ? [{ ...stored.parts, ...stored, file: store.fileOf(id) }] : []),
      ...records.map(({ record, file }) => ({ ...record.fields, ...record, file })),
    ].map(({ file, reference, created, title, lineage }) => ({
      file,
      reference,
      created,
      title,
      lineage,
    })),
  );

  const isJoined = records.some(({ record }) => record.awaitsComments);
  learnRestrictions(
    id,
    [...records.map(({ record }) => record), ...(isJoined ? [] : replies)],
    store.restrictions,
    run.now,
  );
  if (store.restrictions.has(id)) {
    tally.withhold(
      id,
      `${records.find(({ record }) => record.restriction)?.record.restriction ?? 'restricted'} bug`,
    );
    const [fixed] = records.filter(({ record }) => record.fields.fixedIn);
    if (fixed)
      Object.assign(tally.of(id), {
        product: fixed.source.product ?? fixed.record.fields.product,
        fixedIn: fixed.record.fields.fixedIn,
      });
    return store.delete(id);
  }
  if (isRemoved(records, stored)) return store.delete(id);
  if (!isJoined)
    tally.withhold(id, 'orphaned comment', replies.flatMap(({ comments }) => comments).length);

  const drafts = records.flatMap((input) =>
    input.record.restriction || input.record.isRemoved
      ? []
      : orSkip(input, run, () => [admitAndDraft(id, input, run)]),
  );
  const merged = mergeDrafts(drafts, stored);
  const [first] = inputs;
  if (!merged || !first) return;
  orSkip(first, run, () => {
    store.set(
      id,
      writePage(pageOf(withoutRestricted(merged, store.restrictions), run.settings.products)),
    );
    return [];
  });
}

/** A confirmed removal holds unless some record, or the stored page, is from after it. */
function isRemoved(records: Sourced<BugRecord>[], stored: Draft | undefined): boolean {
  const dates = [
    dateOf(stored?.parts ?? {}),
    ...records.flatMap(({ record }) => (record.isRemoved ? [] : dateOf(record.fields))),
  ];
  return records.some(
    ({ record }) => record.isRemoved && dates.every((date) => date <= dateOf(record.fields)),
  );
}

function orSkip<Result>(
  { file, record }: Sourced,
  { report }: ImportRun,
  attempt: () => Result[],
): Result[] {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    report({ file, ...skipped(labelOf(record.reference), error) });
    return [];
  }
}

function admitAndDraft(
  id: string,
  { record, source, file }: Sourced<BugRecord>,
  { store, tally, report }: ImportRun,
): Draft {
  const fields = { ...record.fields, product: source.product ?? record.fields.product };
  const admitted = admit(
    { ...record, fields },
    {
      isRestricted: (comment) => store.restrictions.has(commentName(id, comment)),
      isDeclaredPublic: source.public === true,
      onWithheld: (kind, count) => tally.withhold(id, kind, count),
    },
  );
  const note =
    admitted.releaseNote && fillAttributes(admitted.releaseNote, source.attributes ?? {});
  if (note?.missing.length) report({ file, ...undefinedAttributes(note.missing) });
  return draftOf(id, note ? { ...admitted, releaseNote: note.blocks } : admitted);
}

function storedDraft(id: string, store: PageStore): Draft | undefined {
  const source = store.get(id);
  if (source === undefined) return undefined;
  try {
    const page = readPage(source, store.fileOf(id));
    return page.record.isFromNotes ? undefined : draftOfPage(page);
  } catch (error) {
    // A page that an edit broke is set aside like any edited page, and made anew.
    if (error instanceof InputError && isEdited(source) && !(error instanceof NewerFormatError))
      return undefined;
    throw error;
  }
}

/** The stored page may hold a comment that a record without a whole thread has since restricted. */
function withoutRestricted(draft: Draft, restrictions: Restrictions): Draft {
  const { report, discussion } = draft.parts;
  const isPublic = (comment: { number: number; key?: string }): boolean =>
    !restrictions.has(commentName(draft.id, comment));
  const parts = {
    ...draft.parts,
    report: report && (isPublic({ number: 0 }) ? report : []),
    discussion: discussion && { ...discussion, posts: discussion.posts.filter(isPublic) },
  };
  return { ...draft, parts };
}
