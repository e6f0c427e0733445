import { cleanLine } from '../markup/clean.ts';
import type { MarkupContext } from '../markup/context.ts';
import type { Block } from '../markup/nodes.ts';
import { parseMarkup } from '../markup/parse.ts';
import { safeUrl } from '../markup/urls.ts';
import { RecordError } from '../model/diagnostic.ts';
import type { Post } from '../model/draft.ts';
import { MAX_RECORD_CHARACTERS } from '../model/limits.ts';
import type {
  Attachment,
  BugRecord,
  Comment,
  Markup,
  RecordFields,
  Stated,
} from '../model/record.ts';
import { type Reference, urlOf } from '../model/reference.ts';
import { commentsOf } from './learn.ts';
import { castOf, isProgram } from './people.ts';
import type { WithheldKind } from './tally.ts';

declare const admitted: unique symbol;

type TextFields = Omit<RecordFields, 'releaseNote' | 'workaround' | 'reporter' | 'assignee'> &
  Stated<{ reporter: string; assignee: string }>;

/** A record with nothing private left in it. Only `admit` makes one, and pages are made of nothing else. */
export interface PublicRecord extends Stated<
  Record<'description' | 'environment' | 'releaseNote' | 'workaround', Block[]>
> {
  readonly [admitted]?: never;
  reference: Reference;
  fields: TextFields;
  discussion?: { posts: Post[]; isWhole: boolean };
  attachments?: Attachment[];
  lineage?: string;
}

export interface GateRules {
  /** Whether this comment is remembered as restricted. */
  isRestricted: (comment: Comment) => boolean;
  /** The maintainer's word that the source holds nothing restricted that it does not mark. */
  isDeclaredPublic: boolean;
  onWithheld: (kind: WithheldKind, count: number) => void;
}

const sourceOf = ({ source }: Markup): string => (typeof source === 'string' ? source : '');

export function admit(record: BugRecord, rules: GateRules): PublicRecord {
  const comments = commentsOf(record);
  if (comments.reduce((sum, { body }) => sum + sourceOf(body).length, 0) > MAX_RECORD_CHARACTERS) {
    throw new RecordError(
      `its text is over the limit of ${MAX_RECORD_CHARACTERS.toLocaleString('en')} characters`,
    );
  }
  const isPublic = (comment: Comment): boolean =>
    !comment.isPrivate && !rules.isRestricted(comment);
  const isTrusted = rules.isDeclaredPublic || !record.unmarked?.includes('comments');
  const hidden = comments.filter((comment) => !isPublic(comment));
  rules.onWithheld('private comment', hidden.length);
  if (!isTrusted) rules.onWithheld('unmarked comment', record.discussion?.comments.length ?? 0);

  const withheld = isTrusted ? hidden : (record.discussion?.comments ?? []);
  const attachments = record.attachments && publicAttachments(record.attachments, withheld);
  rules.onWithheld(
    'private attachment',
    (record.attachments?.length ?? 0) - (attachments?.length ?? 0),
  );

  const cast = castOf(record);
  const context: MarkupContext = {
    sourceUrl: urlOf(record.reference),
    people: cast.names,
    attachmentUrls: new Map(attachments?.flatMap(({ name, url }) => (url ? [[name, url]] : []))),
  };
  const parse = (markup: Markup | null | undefined): Block[] | null | undefined =>
    markup && parseMarkup(markup, context);
  const postOf = (comment: Comment): Post => ({
    number: comment.number,
    key: comment.key && cleanLine(comment.key),
    author: cast.labelOf(comment.author),
    created: comment.created,
    isNotice: comment.isBot || isProgram(comment.author),
    blocks: parseMarkup(comment.body, context),
  });

  const { description, discussion } = record;
  const { releaseNote, workaround, reporter, assignee, ...fields } = record.fields;
  return {
    reference: record.reference,
    fields: {
      ...fields,
      reporter: reporter && cast.nameOf(reporter),
      assignee: assignee && cast.nameOf(assignee),
    },
    releaseNote: parse(releaseNote),
    workaround: parse(workaround),
    description: description && (isPublic(description) ? parse(description.body) : null),
    environment: parse(record.environment),
    discussion:
      discussion && isTrusted
        ? { posts: discussion.comments.filter(isPublic).map(postOf), isWhole: discussion.isWhole }
        : undefined,
    attachments,
    lineage: record.lineage,
  };
}

/** Jira marks no attachment as private, so one that a withheld comment shows is withheld with it. */
function publicAttachments(attachments: Attachment[], withheld: Comment[]): Attachment[] {
  const withheldText = withheld
    .map(({ body }) => (body.syntax === 'plain' ? '' : JSON.stringify(body.source)))
    .join('\n');
  return attachments
    .filter(
      ({ name, isPrivate }) =>
        !isPrivate && !withheldText.includes(JSON.stringify(name).slice(1, -1)),
    )
    .map(({ name, description, url }) => ({
      name: cleanLine(name) || 'attachment',
      description: description && cleanLine(description),
      url: url && safeUrl(url),
    }));
}
