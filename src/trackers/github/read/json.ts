import { RecordError } from '../../../problems/diagnostic.ts';
import type {
  BugRecord,
  Comment,
  CommentsRecord,
  Person,
  RestrictionReason,
  TrackerRecord,
} from '../../../bug/record.ts';
import type { Reference } from '../../../bug/reference.ts';
import { type State, stateOf } from '../../../bug/state.ts';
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

const isIssue = (value: JsonObject): boolean => 'number' in value && 'title' in value;
const isComment = (value: JsonObject): boolean => 'issue_url' in value && 'body' in value;
const isSearchReply = (value: JsonObject): boolean =>
  'total_count' in value && Array.isArray(value.items);
const isErrorReply = (value: JsonObject): boolean =>
  'message' in value && 'documentation_url' in value;

export function isGithubJson(value: JsonObject): boolean {
  return isIssue(value) || isComment(value) || isSearchReply(value) || isErrorReply(value);
}

export function readGithubJson(value: JsonObject, context: ReadContext): TrackerRecord[] {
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
  const isPullRequest =
    Boolean(value.pull_request ?? value.isPullRequest) ||
    'headRefName' in value ||
    /\/pull\/\d+(#|$)/.test(stringOf(value.html_url ?? value.url) ?? '');
  if (isPullRequest) return [];
  return [isComment(value) ? readLoneComment(value, context) : readIssue(value, context)];
}

/** `https://api.github.com/repos/o/r` and `https://HOST/api/v3/repos/o/r` as the web has them. */
function webUrlOf(apiUrl: string): string {
  return apiUrl.replace('//api.github.com/repos/', '//github.com/').replace('/api/v3/repos/', '/');
}

function referenceOf(url: string | undefined, number: unknown, context: ReadContext): Reference {
  const key = stringOf(number) ?? url?.split('/').at(-1) ?? '';
  if (!/^\d{1,9}$/.test(key)) throw new RecordError('it has no issue number');
  const address = webUrlOf(url ?? `${context.source.url}/issues/${key}`);
  const [, origin, repository] =
    /^(https?:\/\/[^/]+)\/([\w.-]+\/[\w.-]+)\/issues\/\d+/.exec(address) ?? [];
  // `gh issue list` names the repository only when asked for `url`.
  return { tracker: 'github', key: repository ? `${repository}#${key}` : key, origin };
}

function personOf(user: unknown): Person | undefined {
  const login = stringOf(objectOf(user).login);
  return login ? { name: stringOf(objectOf(user).name), login } : undefined;
}

function readComment(comment: JsonObject, number: number, readDate: DateReader): Comment {
  const user = objectOf(comment.user ?? comment.author);
  return {
    number,
    key:
      /#issuecomment-(\d+)/.exec(stringOf(comment.html_url ?? comment.url) ?? '')?.[1] ??
      stringOf(comment.id),
    author: personOf(user),
    created: readDate(stringOf(comment.created_at ?? comment.createdAt)),
    body: { syntax: 'markdown', source: stringOf(comment.body) ?? '' },
    isBot: user.type === 'Bot' || user.is_bot === true,
    // A maintainer hid it. `gh` says so in the first field, and the REST API in the second.
    isPrivate:
      'isMinimized' in comment || 'minimized' in comment
        ? Boolean(comment.isMinimized || comment.minimized)
        : undefined,
  };
}

function readLoneComment(comment: JsonObject, context: ReadContext): CommentsRecord {
  const reference = referenceOf(stringOf(comment.issue_url), undefined, context);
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

const LABEL_TYPES: [string, RegExp][] = [
  ['Bug', /(?<!\bno[nt][ -](?:a[ -])?)\b(bug|defect|regression|crash)\b/i],
  ['Enhancement', /\b(enhancement|feature)\b/i],
  ['Question', /\bquestion\b/i],
  ['Documentation', /\b(documentation|docs)\b/i],
];

/** The outcome may follow a group, as in `resolution/wontfix`. */
const OUTCOME_LABEL = /(?<=^|[:/] ?)(?:duplicate|won'?t[ -]?fix|invalid|not[ -]a[ -]bug)$|^stale$/i;

function stateIn(status: string, reason: string | null | undefined, labels: string[]): State {
  if (/^open$/i.test(status)) return 'open';
  // GitHub's default reason is `completed`, so a label that says otherwise counts for more.
  const [outcome] = labels.flatMap((label) => OUTCOME_LABEL.exec(label)?.[0] ?? []);
  return stateOf({ status, resolution: outcome ?? reason });
}

function restrictionIn(issue: JsonObject, bag: FieldBag): RestrictionReason | undefined {
  if (isEmbargoed(bag, { flags: [], titles: ['title'], labels: ['labels'] })) return 'embargoed';
  const repository = objectOf(issue.repository);
  return repository.private === true || repository.isPrivate === true ? 'restricted' : undefined;
}

function readIssue(issue: JsonObject, context: ReadContext): BugRecord {
  const reference = referenceOf(stringOf(issue.html_url ?? issue.url), issue.number, context);
  const bag = new FieldBag();
  for (const [name, value] of Object.entries(issue))
    bag.add(name, namesOf(name === 'milestone' ? objectOf(value).title : value));
  const readDate = dateReader(context, reference.key);
  const [status, reason, labels] = [
    bag.text('state'),
    bag.text('state_reason'),
    bag.list('labels'),
  ];
  const count = typeof issue.comments === 'number' ? issue.comments : undefined;
  const comments = objectsOf(issue.comments).map((comment, index) =>
    readComment(comment, index + 1, readDate),
  );

  return {
    kind: 'bug',
    reference,
    restriction: restrictionIn(issue, bag),
    fields: {
      title: bag.title('title'),
      product: /^(.+)#/.exec(reference.key)?.[1],
      type:
        bag.text('type', 'issueType') ??
        LABEL_TYPES.find(([, pattern]) => labels?.some((label) => pattern.test(label)))?.[0],
      state: status ? stateIn(status, reason, labels ?? []) : undefined,
      status,
      resolution: reason,
      created: readDate(bag.text('created_at')),
      updated: readDate(bag.text('updated_at')),
      closed: readDate(bag.text('closed_at')),
      reporter: personOf(issue.user ?? issue.author),
      assignee:
        'assignees' in issue ? (personOf(objectsOf(issue.assignees)[0]) ?? null) : undefined,
      labels,
      targets: bag.list('milestone'),
    },
    description:
      'body' in issue
        ? { number: 0, body: { syntax: 'markdown', source: stringOf(issue.body) ?? '' } }
        : undefined,
    ...(Array.isArray(issue.comments) || count === 0
      ? { discussion: { comments, isWhole: comments.length !== GH_LIST_COMMENTS } }
      : { awaitsComments: { count } }),
  };
}
