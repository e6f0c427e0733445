import { RecordError } from '../../../problems/diagnostic.ts';
import {
  type BugRecord,
  type Comment,
  type Person,
  splitThread,
  type TrackerRecord,
} from '../../../bug/record.ts';
import type { Reference } from '../../../bug/reference.ts';
import {
  countOf,
  isObject,
  type JsonObject,
  namesOf,
  objectOf,
  objectsOf,
  stringOf,
} from '../../../readers/containers/json.ts';
import { type ReadContext, readRecord } from '../../../readers/context.ts';
import { FieldBag, isSet } from '../../../readers/field-bag.ts';
import { commentSyntax, isFromMozilla } from './comment-syntax.ts';
import {
  attachmentUrlOf,
  bugzillaDates,
  bugzillaRecord,
  bugzillaReference,
  hasSpamTag,
  personIn,
} from './fields.ts';

/** Bugzilla's code for a bug that the account may not read. */
export const NOT_PERMITTED = 102;

const isBug = (value: JsonObject): boolean =>
  'id' in value &&
  'summary' in value &&
  !isObject(value.fields) &&
  ['product', 'status', 'creation_time', 'last_change_time'].some((name) => name in value);

const isErrorReply = (value: JsonObject): boolean =>
  Boolean(value.error) && 'code' in value && 'message' in value;

export function isBugzillaJson(value: JsonObject): boolean {
  return typeof value.bugs === 'object' || isErrorReply(value) || isBug(value);
}

export function readBugzillaJson(value: JsonObject, context: ReadContext): TrackerRecord[] {
  if (isErrorReply(value)) return [readFault(value.code, value.message, context)];
  if (!('bugs' in value)) return [readBug(value, context)];
  const faults = objectsOf(value.faults).flatMap((fault, index) =>
    readRecord(context, `fault ${index + 1}`, () => [
      readFault(fault.faultCode, `#${stringOf(fault.id)}`, context),
    ]),
  );
  if (isObject(value.bugs))
    return Object.entries(value.bugs).flatMap(([id, reply]) =>
      readCommentsReply(id, reply, context),
    );

  const bugs: unknown[] = Array.isArray(value.bugs) ? value.bugs : [];
  context.notePage?.({
    tracker: 'bugzilla',
    keys: objectsOf(bugs).map(({ id }) => String(id)),
    total: countOf(value.total_matches),
    start: countOf(value.offset),
  });
  // A history reply has the same wrapper, and nothing that a page shows.
  const isHistory = (bug: unknown): boolean =>
    isObject(bug) && 'history' in bug && !('summary' in bug);
  return bugs
    .flatMap((bug, index): TrackerRecord[] =>
      isHistory(bug)
        ? []
        : readRecord(context, `bug ${index + 1} of the list`, () => [
            readBug(objectOf(bug), context),
          ]),
    )
    .concat(faults);
}

function readFault(code: unknown, message: unknown, context: ReadContext): BugRecord {
  const id = /(?:#|\bbug )(\d+)/i.exec(String(message))?.[1];
  if (Number(code) !== NOT_PERMITTED || !id) {
    throw new RecordError(
      `Bugzilla answered with error ${Number(code)}${id ? ` for bug ${id}` : ''}`,
    );
  }
  return {
    kind: 'bug',
    reference: bugzillaReference(id, context.source.url),
    fields: {},
    restriction: 'not permitted',
  };
}

function readCommentsReply(id: string, reply: unknown, context: ReadContext): TrackerRecord[] {
  return readRecord(context, `bug ${id.slice(0, 20)}`, () => {
    const reference = bugzillaReference(id, context.source.url);
    const { comments } = objectOf(reply);
    if (!Array.isArray(comments)) return [];
    return [
      {
        kind: 'comments',
        reference,
        isWhole: true,
        comments: readComments(objectOf(reply), reference, context),
      },
    ];
  });
}

function readComments(owner: JsonObject, reference: Reference, context: ReadContext): Comment[] {
  const readDate = bugzillaDates(reference, context);
  const comments = objectsOf(owner.comments);
  const isMozilla = isFromMozilla(reference.origin, [owner, ...comments]);
  const syntaxOf = ({
    is_markdown: isMarkdown,
    creation_time,
    time,
  }: JsonObject): 'mozilla' | 'plain' => {
    if (isMarkdown === undefined) return commentSyntax(isMozilla, stringOf(creation_time ?? time));
    return isMarkdown ? 'mozilla' : 'plain';
  };
  return comments.map((comment, position) => {
    const isSpam = 'tags' in comment ? hasSpamTag(namesOf(comment.tags)) : undefined;
    return {
      number: Number.isInteger(comment.count) ? Number(comment.count) : position,
      author: personIn(stringOf(comment.creator ?? comment.author)),
      created: readDate(stringOf(comment.creation_time ?? comment.time)),
      body: {
        syntax: syntaxOf(comment),
        source: stringOf(comment.text ?? comment.raw_text) ?? '',
      },
      attachment: stringOf(comment.attachment_id),
      isPrivate: isSpam || isSet(comment.is_private) || namesOf(comment.private_groups).length > 0,
      isSpam,
    };
  });
}

const personOf = (detail: JsonObject): Person => ({
  name: stringOf(detail.real_name),
  login: stringOf(detail.name ?? detail.email),
});

function readBug(bug: JsonObject, context: ReadContext): BugRecord {
  const reference = bugzillaReference(stringOf(bug.id), context.source.url);
  const bag = new FieldBag();
  for (const [name, value] of Object.entries(bug)) {
    // A group may be a name, a number or an object; any of them restricts the bug.
    bag.add(name, name === 'groups' ? [value ?? []].flat().map(String) : namesOf(value));
  }
  const record = bugzillaRecord(reference, bag, bugzillaDates(reference, context));
  if (isObject(bug.creator_detail)) record.fields.reporter = personOf(bug.creator_detail);
  if (isObject(bug.assigned_to_detail)) record.fields.assignee = personOf(bug.assigned_to_detail);

  const attachments = objectsOf(bug.attachments);

  return {
    ...record,
    ...(Array.isArray(bug.comments)
      ? splitThread(readComments(bug, reference, context))
      : { awaitsComments: {} }),
    unmarked: 'groups' in bug ? [] : ['bug'],
    people: objectsOf(
      [bug.qa_contact_detail, bug.cc_detail, attachments.map((file) => file.creator_detail)].flat(),
    ).map(personOf),
    attachments:
      'attachments' in bug
        ? attachments.map((file) => ({
            key: stringOf(file.id),
            name: stringOf(file.file_name) ?? `attachment ${stringOf(file.id) ?? ''}`,
            description: stringOf(file.summary ?? file.description),
            url: attachmentUrlOf(reference, stringOf(file.id)),
            isPrivate: isSet(file.is_private),
          }))
        : undefined,
  };
}
