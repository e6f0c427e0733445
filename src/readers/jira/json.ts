import { safeUrl } from '../../markup/urls.ts';
import { RecordError } from '../../model/diagnostic.ts';
import { memoised } from '../../model/memo.ts';
import { isPlaceholder } from '../../model/placeholder.ts';
import type { BugRecord, Discussion, Markup, Person, RecordLink } from '../../model/record.ts';
import { jiraProjectOf, type Reference } from '../../model/reference.ts';
import type { Dated } from '../../model/timeline.ts';
import { isWildcard } from '../../model/version.ts';
import {
  isObject,
  type JsonObject,
  namesOf,
  objectOf,
  objectsOf,
  stringOf,
} from '../containers/json.ts';
import { type ReadContext, readRecord } from '../context.ts';
import { type DateReader, dateReader, parseDate } from '../dates.ts';
import { FieldBag, fieldKey, orNull } from '../field-bag.ts';
import { versionInLabel } from '../version-labels.ts';
import { fieldName } from './custom-fields.ts';
import { attachmentUrlOf, jiraRecord, jiraReference, markupFrom } from './fields.ts';
import { jiraLink } from './links.ts';

export function isJiraJson(value: JsonObject): boolean {
  return (
    Array.isArray(value.issues) ||
    (isObject(value.fields) && ('key' in value || 'id' in value)) ||
    Array.isArray(value.errorMessages)
  );
}

export function readJiraJson(value: JsonObject, context: ReadContext): BugRecord[] {
  if (Array.isArray(value.errorMessages) && !value.issues)
    throw new RecordError('it is an error reply from Jira');
  if (!Array.isArray(value.issues)) return [readIssue(value, objectOf(value.names), context)];
  return value.issues.flatMap((issue, index) =>
    readRecord(context, `issue ${index + 1} of the list`, () => [
      readIssue(objectOf(issue), objectOf(value.names ?? objectOf(issue).names), context),
    ]),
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

function readIssue(issue: JsonObject, names: JsonObject, context: ReadContext): BugRecord {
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

  const readDate = dateReader(context, reference.key);
  const wiki = markupFrom(bag, 'wiki');
  const record = jiraRecord(reference, bag, {
    readDate,
    markup: (...wanted) =>
      wanted.map((name) => documents.get(fieldKey(name))).find(Boolean) ?? wiki(...wanted),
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
        jiraProjectOf(reference) ?? '',
      ]),
      aliases: orNull(formerKeys) ?? undefined,
      links: 'issuelinks' in fields ? orNull(readLinks(fields, reference)) : undefined,
    },
    // Jira leaves an empty security level out, so only an export of chosen fields is in doubt.
    unmarked: 'security' in fields || 'comment' in fields ? [] : ['bug'],
    discussion: isObject(fields.comment) ? readDiscussion(fields.comment, readDate) : undefined,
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

function isRestricted(comment: JsonObject): boolean {
  const isInternal = ({ key, value }: JsonObject): boolean =>
    key === 'sd.public.comment' && String(objectOf(value).internal) === 'true';
  return (
    Boolean(comment.visibility) ||
    String(comment.jsdPublic) === 'false' ||
    objectsOf(comment.properties).some(isInternal)
  );
}

function readDiscussion(page: JsonObject, readDate: DateReader): Discussion {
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
      isPrivate: isRestricted(comment),
    })),
  };
}
