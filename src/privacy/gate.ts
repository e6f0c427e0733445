import type { MaskingSettings } from '../settings/masking.ts';
import { cleanLine } from '../markup/clean.ts';
import type { MarkupContext } from '../markup/context.ts';
import type { Block } from '../markup/nodes.ts';
import { parseMarkup } from '../markup/parse.ts';
import { safeUrl } from '../markup/urls.ts';
import { RecordError } from '../problems/diagnostic.ts';
import type { Post } from '../bug/draft.ts';
import { MAX_RECORD_CHARACTERS } from '../problems/limits.ts';
import type {
  Attachment,
  BugRecord,
  Comment,
  Markup,
  RecordFields,
  Stated,
} from '../bug/record.ts';
import { urlOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import { commentsOf } from './learn.ts';
import { maskFields, maskReference } from './masking/fields.ts';
import { Masker } from './masking/masker.ts';
import { castOf, isProgram, speaksForProject } from './people.ts';
import { publicAttachments } from './traces.ts';
import type { Tally } from './tally.ts';

declare const admitted: unique symbol;

type TextFields = Omit<RecordFields, 'releaseNote' | 'workaround' | 'reporter' | 'assignee'> &
  Stated<{ reporter: string; assignee: string }>;

interface AdmittedParts extends Stated<
  Record<'description' | 'environment' | 'releaseNote' | 'workaround', Block[]>
> {
  reference: Reference;
  fields: TextFields;
  discussion?: { posts: Post[]; isWhole: boolean };
  attachments?: Attachment[];
  lineage?: string;
}

/** A record with nothing private left in it. Only `admit` makes one, and pages are made of nothing else. */
export type PublicRecord = AdmittedParts & { readonly [admitted]: true };

export interface GateRules {
  masking: MaskingSettings;
  /** Whether this comment is remembered as restricted. */
  isRestricted: (comment: Comment) => boolean;
  /** The maintainer has declared that everything restricted in this source is marked as such. */
  isDeclaredPublic: boolean;
}

const lengthOf = ({ body: { source } }: Comment): number =>
  typeof source === 'string' ? source.length : 0;

/** Withholds what is private, parses the rest, and masks it before anything is derived from it. */
export function admit(record: BugRecord, rules: GateRules): { record: PublicRecord; tally: Tally } {
  const comments = commentsOf(record);
  if (comments.reduce((sum, comment) => sum + lengthOf(comment), 0) > MAX_RECORD_CHARACTERS) {
    throw new RecordError(
      `its text is over the limit of ${MAX_RECORD_CHARACTERS.toLocaleString('en')} characters`,
    );
  }
  const { description, discussion } = record;
  const { releaseNote, workaround, reporter, assignee, ...fields } = record.fields;
  const privateFiles = new Set(
    record.attachments?.flatMap(({ key, isPrivate }) => (isPrivate && key) || []),
  );
  const isPublic = (comment: Comment): boolean =>
    !comment.isPrivate &&
    !privateFiles.has(comment.attachment ?? '') &&
    !rules.isRestricted(comment);
  const isTrusted = rules.isDeclaredPublic || !record.unmarked?.includes('comments');
  const hidden = comments.filter((comment) => !isPublic(comment));
  const isInDoubt = (comment: Comment): boolean =>
    !isTrusted || (!rules.isDeclaredPublic && comment.isUnmarked === true && isPublic(comment));
  const unmarked = discussion?.comments.filter(isInDoubt) ?? [];

  const cast = castOf(record, rules.masking.people);
  const versions = [fields.introducedIn, fields.foundIn, fields.fixedIn, fields.targets].flatMap(
    (list) => list ?? [],
  );
  const masker = new Masker(rules.masking, { logins: cast.logins, versions });
  const reference = maskReference(record.reference, masker);
  // The title goes first, so that its pseudonyms are the same from a thin export as from a full one.
  const publicFields = maskFields(
    {
      ...fields,
      reporter: reporter && cast.nameOf(reporter),
      assignee: assignee && cast.nameOf(assignee),
    },
    masker,
  );
  const attachments =
    record.attachments && publicAttachments(record.attachments, [...hidden, ...unmarked], comments);
  const context: MarkupContext = {
    sourceUrl: urlOf(reference),
    people: cast.names,
    hidesNames: rules.masking.people === 'roles',
    attachmentUrls: new Map(
      attachments?.flatMap(({ name, url }) => (url && masker.url(url) ? [[name, url]] : [])),
    ),
  };
  const parse = (markup: Markup | null | undefined): Block[] | null | undefined =>
    markup && masker.blocks(parseMarkup(markup, context));
  const postOf = (comment: Comment): Post => {
    const author = cast.labelOf(comment.author);
    return {
      number: comment.number,
      key: comment.key && cleanLine(comment.key),
      author: author && masker.text(author),
      created: comment.created,
      isNotice: comment.isBot || isProgram(comment.author),
      isMaintainer: speaksForProject(comment, record),
      blocks: parse(comment.body) ?? [],
    };
  };

  const contents: AdmittedParts = {
    reference,
    fields: publicFields,
    description: description && (isPublic(description) ? parse(description.body) : null),
    environment: parse(record.environment),
    discussion:
      discussion && isTrusted
        ? {
            posts: discussion.comments
              .filter((each) => isPublic(each) && !isInDoubt(each))
              .map(postOf),
            isWhole: discussion.isWhole && unmarked.length === 0,
          }
        : undefined,
    releaseNote: parse(releaseNote),
    workaround: parse(workaround),
    attachments: attachments?.map((file) => maskAttachment(file, masker)),
    lineage: record.lineage,
  };
  const withheld = {
    'private comment': hidden.length,
    'unmarked comment': unmarked.length,
    'private attachment': (record.attachments?.length ?? 0) - (attachments?.length ?? 0),
    'tracker address': Number(reference.origin !== record.reference.origin),
  };
  return { record: contents as PublicRecord, tally: { withheld, masked: masker.counts } };
}

function maskAttachment({ name, description, url }: Attachment, masker: Masker): Attachment {
  return {
    name: masker.text(cleanLine(name)) || 'attachment',
    description: description && masker.text(cleanLine(description)),
    url: masker.url(url && safeUrl(url)),
  };
}
