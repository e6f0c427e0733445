import { safeUrl } from '../../../markup/urls.ts';
import { RecordError } from '../../../problems/diagnostic.ts';
import { memoised, memoisedByIdentity } from '../../../text/memo.ts';
import { isPlaceholder } from '../../../bug/placeholder.ts';
import type { BugRecord, Discussion, Markup, Person, RecordLink } from '../../../bug/record.ts';
import { projectOf } from '../../reference.ts';
import type { Reference } from '../../../bug/reference.ts';
import type { Dated } from '../../../versions/timeline.ts';
import { isWildcard } from '../../../versions/version.ts';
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
import { type DateReader, dateReader, parseDate } from '../../../readers/dates.ts';
import { FieldBag, fieldKey, orNull } from '../../../readers/field-bag.ts';
import { versionInLabel } from '../../../readers/version-labels.ts';
import { fieldName } from './custom-fields.ts';
import { attachmentUrlOf, jiraRecord, jiraReference, markupFrom } from './fields.ts';
import { hasAllFields } from './full-export.ts';
import { jiraLink } from './links.ts';

export function isJiraJson(value: JsonObject): boolean {
  return (
    Array.isArray(value.issues) ||
    (isObject(value.fields) && ('key' in value || 'id' in value)) ||
    Array.isArray(value.errorMessages)
  );
}

/** What the issues of one reply share. */
interface SearchReply {
  names: JsonObject;
  /** Whether the request asked for the security level. */
  hasSecurity: boolean;
  /** Whether one of its issues has all fields. */
  isBesideFull: boolean;
}

/** One issue with the field shows that it was asked for, and is empty in the others. */
const someHasSecurity = memoisedByIdentity((issues: unknown[]) =>
  objectsOf(issues).some(({ fields }) => 'security' in objectOf(fields)),
);

const someIsFull = memoisedByIdentity((issues: unknown[]) =>
  objectsOf(issues).some(({ fields }) => hasAllFields(Object.keys(objectOf(fields)))),
);

/** Reads a search reply or an issue. `siblings` are all the values in its file. */
export function readJiraJson(
  value: JsonObject,
  context: ReadContext,
  siblings: unknown[],
): BugRecord[] {
  if (Array.isArray(value.errorMessages) && !value.issues)
    throw new RecordError('it is an error reply from Jira');
  const issues = Array.isArray(value.issues) ? value.issues : undefined;
  const read = (issue: JsonObject): BugRecord => {
    const names = objectOf(value.names ?? issue.names);
    const hasSecurity =
      context.source.isSynced || 'security' in names || someHasSecurity(issues ?? siblings);
    return readIssue(
      issue,
      { names, hasSecurity, isBesideFull: someIsFull(issues ?? siblings) },
      context,
    );
  };
  if (!issues) return [read(value)];
  context.notePage?.({
    tracker: 'jira',
    keys: objectsOf(issues).map(({ key, id }) => String(key ?? id)),
    total: countOf(value.total),
    start: countOf(value.startAt),
    isLast: typeof value.isLast === 'boolean' ? value.isLast : !value.nextPageToken,
  });
  return issues.flatMap((issue, index) =>
    readRecord(context, `issue ${index + 1} of the list`, () => [read(objectOf(issue))]),
  );
}

const isAdf = (value: unknown): boolean => isObject(value) && value.type === 'doc';

const markupOf = (body: unknown): Markup =>
  isAdf(body) ? { syntax: 'adf', source: body } : { syntax: 'wiki', source: stringOf(body) ?? '' };

/** The text of an ADF document that holds only a placeholder, as `N/A` or a bare template does. */
function placeholderIn(document: unknown): string | undefined {
  const nodes = objectsOf(objectOf(document).content).flatMap((block) =>
    block.type === 'paragraph' ? objectsOf(block.content) : [block],
  );
  if (!nodes.every(({ type }) => type === 'text' || type === 'hardBreak')) return undefined;
  const text = nodes.map((node) => stringOf(node.text) ?? '\n').join('');
  return isPlaceholder(text) ? text : undefined;
}

function personOf(user: unknown): Person | null | undefined {
  if (!isObject(user)) return user === undefined ? undefined : null;
  return { name: stringOf(user.displayName), login: stringOf(user.accountId ?? user.name) };
}

function readIssue(
  issue: JsonObject,
  { names, hasSecurity, isBesideFull }: SearchReply,
  context: ReadContext,
): BugRecord {
  const origin =
    safeUrl(/^(.+?)\/rest\/(?:api|agile)\//.exec(stringOf(issue.self) ?? '')?.[1] ?? '') ??
    context.source.url;
  const reference = jiraReference(stringOf(issue.key), stringOf(issue.id), origin);
  const { fields } = issue;
  if (!isObject(fields)) throw new RecordError(`${reference.key} has no fields`);

  const bag = new FieldBag();
  const documents = new Map<string, Markup>();
  for (const [id, value] of Object.entries(fields)) {
    const name = fieldName(id, stringOf(names[id]), reference, context);
    if (isAdf(value)) {
      const placeholder = placeholderIn(value);
      if (placeholder === undefined) documents.set(fieldKey(name), markupOf(value));
      else bag.add(name, [placeholder]);
    } else if (id === 'security' && value) {
      // A security level restricts the issue even if the export gives only its id.
      bag.add(name, [namesOf(value)[0] ?? 'a level']);
    } else bag.add(name, namesOf(value));
  }
  bag.add('status category', namesOf(objectOf(objectOf(fields.status).statusCategory).key));
  const isFull = hasAllFields(Object.keys(fields), { isBesideFull });
  // Some tools drop empty fields, and a description that was cleared must not stay on its page.
  if (isFull) for (const name of ['description', 'environment']) bag.add(name, []);

  const readDate = dateReader(context, reference.key);
  const wiki = markupFrom(bag, 'wiki');
  const record = jiraRecord(reference, bag, {
    readDate,
    markup: (...wanted) =>
      wanted.map((name) => documents.get(fieldKey(name))).find(Boolean) ?? wiki(...wanted),
    hasReleasedFix: objectsOf(fields.fixVersions).some(({ released }) => released === true),
    unreleased: new Set(
      namesOf(objectsOf(fields.fixVersions).filter(({ released }) => released === false)),
    ),
  });
  const formerKeys = objectsOf(objectOf(issue.changelog).histories)
    .flatMap(({ items }) => objectsOf(items))
    .flatMap((change) => (change.field === 'Key' ? (stringOf(change.fromString) ?? []) : []));

  return {
    ...record,
    fields: {
      ...record.fields,
      reporter: personOf(fields.reporter),
      assignee: personOf(fields.assignee),
      releaseDates: readReleaseDates(fields, [
        record.fields.product ?? '',
        projectOf(reference) ?? '',
      ]),
      aliases: orNull(formerKeys) ?? undefined,
      links: 'issuelinks' in fields ? orNull(readLinks(fields, reference)) : undefined,
    },
    unmarked: hasSecurity || isFull ? [] : ['bug'],
    discussion: isObject(fields.comment)
      ? readDiscussion(fields.comment, readDate, isServiceDesk(fields))
      : undefined,
    attachments:
      'attachment' in fields
        ? objectsOf(fields.attachment).map((file) => ({
            name: stringOf(file.filename) ?? 'attachment',
            url:
              stringOf(file.content) ??
              attachmentUrlOf(reference, stringOf(file.id), stringOf(file.filename)),
          }))
        : undefined,
  };
}

const releaseDayOf = memoised((written) => parseDate(written)?.slice(0, 10));

function readReleaseDates(fields: JsonObject, products: string[]): Dated[] | undefined {
  const dated = objectsOf([fields.versions, fields.fixVersions].flat()).flatMap(
    ({ name, released, releaseDate }) => {
      const version = released === true && versionInLabel(stringOf(name) ?? '', products);
      const date = releaseDayOf(stringOf(releaseDate) ?? '');
      return version && date && !isWildcard(version) ? [[version, { version, date }] as const] : [];
    },
  );
  return dated.length > 0 ? [...new Map(dated).values()] : undefined;
}

function readLinks(fields: JsonObject, own: Reference): RecordLink[] {
  const linked = objectsOf(fields.issuelinks).flatMap((link) => {
    const type = objectOf(link.type);
    const direction = link.outwardIssue ? 'outward' : 'inward';
    const key = stringOf(objectOf(link[`${direction}Issue`]).key);
    const phrase = stringOf(type[direction]);
    return jiraLink(
      phrase ?? stringOf(type.name) ?? '',
      key,
      own,
      !phrase && direction === 'inward',
    );
  });
  const family = objectsOf([fields.parent, fields.subtasks].flat());
  return [...linked, ...family.flatMap(({ key }) => jiraLink('', stringOf(key), own))];
}

/** Older servers give no type of project, but only a service desk's issues have a request type. */
function isServiceDesk(fields: JsonObject): boolean {
  const { projectTypeKey } = objectOf(fields.project);
  return projectTypeKey
    ? projectTypeKey === 'service_desk'
    : Object.values(fields).some((value) => isObject(value) && 'requestType' in value);
}

/** Whether a service desk keeps the comment from its customers, if the export says. */
function isInternal({ jsdPublic, properties }: JsonObject): boolean | undefined {
  const property = objectsOf(properties).find(({ key }) => key === 'sd.public.comment');
  const [shown, internal] = [String(jsdPublic), String(objectOf(property?.value).internal)];
  if (shown === 'false' || internal === 'true') return true;
  return shown === 'true' || internal === 'false' ? false : undefined;
}

function readDiscussion(page: JsonObject, readDate: DateReader, isDesk: boolean): Discussion {
  const comments = objectsOf(page.comments);
  return {
    isWhole: comments.length >= Number(page.total ?? 0),
    comments: comments.map((comment, index) => ({
      number: (Number(page.startAt) || 0) + index + 1,
      key: stringOf(comment.id),
      author: personOf(comment.author) ?? undefined,
      created: readDate(stringOf(comment.created)),
      body: markupOf(comment.body),
      isBot: objectOf(comment.author).accountType === 'app',
      isPrivate: Boolean(comment.visibility) || isInternal(comment) === true,
      isUnmarked: isDesk && isInternal(comment) === undefined,
    })),
  };
}
