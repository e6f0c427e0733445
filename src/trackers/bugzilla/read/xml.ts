import { RecordError } from '../../../problems/diagnostic.ts';
import { type BugRecord, type Comment, type Person, splitThread } from '../../../bug/record.ts';
import { safeUrl } from '../../../markup/urls.ts';
import {
  childNamed,
  childrenNamed,
  childText,
  type XmlElement,
  xmlRecords,
} from '../../../readers/containers/xml.ts';
import { type ReadContext, readRecord } from '../../../readers/context.ts';
import { FieldBag, isSet } from '../../../readers/field-bag.ts';
import { commentSyntax, isFromMozilla } from './comment-syntax.ts';
import { attachmentUrlOf, bugzillaDates, bugzillaRecord, bugzillaReference } from './fields.ts';

/** XML leaves these out when they are empty, so their absence is a statement. */
const OMITTED_WHEN_EMPTY = ['resolution', 'alias', 'dependson', 'blocked', 'dup_id'];

/** Every bug has these, so an export without one was limited with `field=`. */
const ALWAYS_WRITTEN = ['creation_ts', 'short_desc', 'product', 'bug_status'];

/** Seldom all chosen with `field=`. Beside them, the lack of comments shows that all are hidden. */
const ALSO_WRITTEN = ['delta_ts', 'component', 'reporter'];

export function* readBugzillaXml(text: string, context: ReadContext): Generator<BugRecord> {
  for (const { record, root } of xmlRecords(text, ['bug'], context.file)) {
    const origin =
      safeUrl(root.attributes.urlbase ?? '')?.replace(/\/+$/, '') ?? context.source.url;
    yield* readRecord(context, `line ${record.line}`, () => [readBug(record, origin, context)]);
  }
}

const personOf = (element: XmlElement | undefined): Person | undefined =>
  element && { name: element.attributes.name, login: element.text.trim() };

const isPrivate = (element: XmlElement): boolean => isSet(element.attributes.isprivate);

function readBug(bug: XmlElement, origin: string | undefined, context: ReadContext): BugRecord {
  const reference = bugzillaReference(childText(bug, 'bug_id'), origin);
  const { error } = bug.attributes;
  if (error === 'NotPermitted')
    return { kind: 'bug', reference, fields: {}, restriction: 'not permitted' };
  if (error) throw new RecordError(`Bugzilla answered ${error} for bug ${reference.key}`);

  const bag = new FieldBag();
  const isWhole = ALWAYS_WRITTEN.every((name) => childNamed(bug, name));
  if (isWhole) for (const name of OMITTED_WHEN_EMPTY) bag.add(name, []);
  for (const { name, text } of bug.children) bag.add(name, [name === 'group' ? 'a group' : text]);
  const readDate = bugzillaDates(reference, context);
  const record = bugzillaRecord(reference, bag, readDate);

  const attachments = childrenNamed(bug, 'attachment').map((file) => ({
    key: childText(file, 'attachid'),
    name: childText(file, 'filename') ?? 'attachment',
    description: childText(file, 'desc'),
    url: attachmentUrlOf(reference, childText(file, 'attachid')),
    isPrivate: isPrivate(file),
  }));
  const isMozilla = isFromMozilla(origin);
  const thread = childrenNamed(bug, 'long_desc').map((comment, position): Comment => ({
    number: Number(/^\d+$/.exec(childText(comment, 'comment_count') ?? '') ?? position),
    author: personOf(childNamed(comment, 'who')),
    created: readDate(childText(comment, 'bug_when')),
    body: {
      syntax: commentSyntax(isMozilla, childText(comment, 'bug_when')),
      source: childNamed(comment, 'thetext')?.text ?? '',
    },
    attachment: childText(comment, 'attachid'),
    isPrivate: isPrivate(comment),
  }));
  const showsThread =
    thread.length > 0 || (isWhole && ALSO_WRITTEN.every((name) => childNamed(bug, name)));

  return {
    ...record,
    ...(showsThread && splitThread(thread)),
    fields: {
      ...record.fields,
      reporter: personOf(childNamed(bug, 'reporter')),
      assignee: personOf(childNamed(bug, 'assigned_to')),
    },
    people: [...childrenNamed(bug, 'cc'), ...childrenNamed(bug, 'qa_contact')].flatMap(
      (each) => personOf(each) ?? [],
    ),
    attachments: isWhole || attachments.length > 0 ? attachments : undefined,
    unmarked: isWhole ? [] : ['bug'],
  };
}
