import { RecordError } from '../../../problems/diagnostic.ts';
import type {
  BugRecord,
  Comment,
  CommentsRecord,
  ExportedRecord,
  Person,
  RestrictionReason,
} from '../../../bug/record.ts';
import { withChanges } from '../../../bug/closing.ts';
import {
  countOf,
  type JsonObject,
  namesOf,
  objectOf,
  objectsOf,
  stringOf,
} from '../../../readers/containers/json.ts';
import { type ReadContext, readRecord } from '../../../readers/context.ts';
import { type DateReader, dateReader } from '../../../readers/dates.ts';
import { isEmbargoed } from '../../../readers/embargo.ts';
import { FieldBag } from '../../../readers/field-bag.ts';
import { repositoryNamedBy } from '../../../bug/reference.ts';
import { issueReference } from './address.ts';
import { changesInIssue, closingsByEvent, closingsByPull, isEvent } from './closings.ts';
import { readLabels } from './labels.ts';
import { isRelease, readRelease } from './releases.ts';

const isIssue = (value: JsonObject): boolean => 'number' in value && 'title' in value;
const isComment = (value: JsonObject): boolean => 'issue_url' in value && 'body' in value;
const isSearchReply = (value: JsonObject): boolean =>
  'total_count' in value && Array.isArray(value.items);
const isErrorReply = (value: JsonObject): boolean =>
  'message' in value && 'documentation_url' in value;

export function isGithubJson(value: JsonObject): boolean {
  return [isIssue, isComment, isEvent, isRelease, isSearchReply, isErrorReply].some((is) =>
    is(value),
  );
}

export function readGithubJson(
  value: JsonObject,
  context: ReadContext,
  siblings: unknown[] = [],
): ExportedRecord[] {
  if (isErrorReply(value)) throw new RecordError('it is an error reply from GitHub');
  if (isSearchReply(value)) {
    context.notePage?.({
      tracker: 'github',
      keys: objectsOf(value.items).map((item) => String(item.html_url ?? item.url ?? item.number)),
      total: countOf(value.total_count),
      isCutShort: value.incomplete_results === true,
    });
    return objectsOf(value.items).flatMap((item, index) =>
      readRecord(context, `item ${index + 1}`, () => readGithubJson(item, context)),
    );
  }
  if (isRelease(value)) return readRelease(value, context);
  if (isEvent(value) && !isComment(value)) {
    const needsNumber = value.event === 'closed' && !value.issue;
    return closingsByEvent(value, needsNumber ? findTimelineNumber(siblings, context) : undefined);
  }
  const isPullRequest =
    Boolean(value.pull_request ?? value.isPullRequest) ||
    'headRefName' in value ||
    /\/pull\/\d+(#|$)/.test(stringOf(value.html_url ?? value.url) ?? '');
  if (isPullRequest) return closingsByPull(value);
  return [isComment(value) ? readLoneComment(value, context) : readIssue(value, context)];
}

/** An issue's events do not name it. The comments among them do, and failing that the file's name. */
function findTimelineNumber(items: unknown[], { path }: ReadContext): string | undefined {
  const urls = new Set(objectsOf(items).flatMap(({ issue_url }) => stringOf(issue_url) ?? []));
  if (urls.size > 1) return undefined;
  const [place = path.split(/[\\/]/).slice(-2).join('/')] = urls;
  return /(\d+)\D*$/.exec(place)?.[1];
}

function personOf(user: unknown): Person | undefined {
  const login = stringOf(objectOf(user).login);
  return login ? { name: stringOf(objectOf(user).name), login } : undefined;
}

function readComment(comment: JsonObject, number: number, readDate: DateReader): Comment {
  const user = objectOf(comment.user ?? comment.author);
  const association = stringOf(comment.author_association ?? comment.authorAssociation);
  return {
    number,
    key:
      /#issuecomment-(\d+)/.exec(stringOf(comment.html_url ?? comment.url) ?? '')?.[1] ??
      stringOf(comment.id),
    author: personOf(user),
    created: readDate(stringOf(comment.created_at ?? comment.createdAt)),
    body: { syntax: 'markdown', source: stringOf(comment.body) ?? '' },
    isBot: user.type === 'Bot' || user.is_bot === true,
    isMaintainer: /^(?:OWNER|MEMBER|COLLABORATOR)$/.test(association ?? ''),
    // A maintainer hid it. `gh` says so in the first field, and the REST API in the second.
    isPrivate:
      'isMinimized' in comment || 'minimized' in comment
        ? Boolean(comment.isMinimized || comment.minimized)
        : undefined,
  };
}

function readLoneComment(comment: JsonObject, context: ReadContext): CommentsRecord {
  const reference = issueReference(stringOf(comment.issue_url), undefined, context);
  const readDate = dateReader(context, reference.key);
  const comments = [readComment(comment, 1, readDate)];
  return {
    kind: 'comments',
    reference,
    comments,
    isWhole: false,
    edited: readDate(stringOf(comment.updated_at)),
  };
}

/** `gh issue list` stops at this many comments, and does not say so. */
const GH_LIST_COMMENTS = 100;

function restrictionIn(issue: JsonObject, bag: FieldBag): RestrictionReason | undefined {
  if (isEmbargoed(bag, { flags: [], titles: ['title'], labels: ['labels'] })) return 'embargoed';
  const repository = objectOf(issue.repository);
  return repository.private === true || repository.isPrivate === true ? 'restricted' : undefined;
}

function readIssue(issue: JsonObject, context: ReadContext): BugRecord {
  const reference = issueReference(stringOf(issue.html_url ?? issue.url), issue.number, context);
  const bag = new FieldBag();
  for (const [name, value] of Object.entries(issue))
    bag.add(name, namesOf(name === 'milestone' ? objectOf(value).title : value));
  const readDate = dateReader(context, reference.key);
  const [status, reason, labels] = [
    bag.text('state'),
    bag.text('state_reason'),
    bag.list('labels'),
  ];
  const product = repositoryNamedBy(reference);
  const count = typeof issue.comments === 'number' ? issue.comments : undefined;
  const comments = objectsOf(issue.comments).map((comment, index) =>
    readComment(comment, index + 1, readDate),
  );
  const title = bag.title('title');
  const fields = {
    title,
    product,
    ...readLabels({ title, labels, type: bag.text('type', 'issueType'), status, reason, product }),
    status: /^open reopened$/i.test(`${status} ${reason}`) ? reason : status,
    created: readDate(bag.text('created_at')),
    updated: readDate(bag.text('updated_at')),
    closed: readDate(bag.text('closed_at')),
    reporter: personOf(issue.user ?? issue.author),
    assignee: 'assignees' in issue ? (personOf(objectsOf(issue.assignees)[0]) ?? null) : undefined,
    labels,
    targets: bag.list('milestone'),
    changes: 'closing_changes' in issue ? null : undefined,
  };
  // Only REST's shape has `html_url`, and `sync` stores whole threads in it.
  const isWhole = 'html_url' in issue || comments.length !== GH_LIST_COMMENTS;

  return {
    kind: 'bug',
    reference,
    restriction: restrictionIn(issue, bag),
    fields: withChanges(fields, changesInIssue(issue, product)),
    description:
      'body' in issue
        ? { number: 0, body: { syntax: 'markdown', source: stringOf(issue.body) ?? '' } }
        : undefined,
    ...(Array.isArray(issue.comments) || count === 0
      ? { discussion: { comments, isWhole } }
      : { awaitsComments: { count } }),
  };
}
