import type { Attachment, BugRecord, Comment, Person } from '../../../bug/record.ts';
import type { CsvTable } from '../../../readers/containers/csv.ts';
import type { ReadContext } from '../../../readers/context.ts';
import { type CsvRow, readRows } from '../../../readers/csv-rows.ts';
import { type DateOrder, dateReader, parseDate } from '../../../readers/dates.ts';
import { FieldBag, fieldKey, orNull, withHalfWidth } from '../../../readers/field-bag.ts';
import { fieldName } from './custom-fields.ts';
import { jiraRecord, jiraReference, markupFrom, NAMES } from './fields.ts';
import { hasAllFields } from './full-export.ts';
import { jiraLink } from './links.ts';

const KEY_NAMES = ['issue key', 'key', 'work item key'];
const ID_NAMES = ['issue id', 'work item id'];
const CUSTOM_COLUMN = /^custom field \((.+)\)$/i;
const LINK_COLUMN = /^(inward|outward) (?:issue|work item) link \((.+)\)$/i;

export function isJiraHeader(keys: Set<string>): boolean {
  return (
    (keys.has('summary') || keys.has('status')) &&
    [...KEY_NAMES, ...ID_NAMES].some((name) => keys.has(fieldKey(name)))
  );
}

export function readJiraCsv(table: CsvTable, context: ReadContext): Iterable<BugRecord> {
  return readRows(table, context, {
    isHeader: isJiraHeader,
    dates: [...NAMES.created, ...NAMES.updated, ...NAMES.closed],
    versions: [...NAMES.versions, ...NAMES.fixVersions, ...NAMES.targets, ...NAMES.builds],
    restricting: [...NAMES.security, ...NAMES.embargo],
    nameColumn(column) {
      const name = CUSTOM_COLUMN.exec(column)?.[1] ?? column;
      return context.source.fields?.[name] ?? name;
    },
    read: (row, order) => readRow(row, order, context),
  });
}

/** Server writes logins in these columns and Cloud writes names. */
function personOf(text: string | null | undefined): Person | null | undefined {
  return typeof text === 'string' ? { [text.includes(' ') ? 'name' : 'login']: text } : text;
}

function readRow(row: CsvRow, order: DateOrder | undefined, context: ReadContext): BugRecord {
  const bag = new FieldBag();
  const custom = row.flatMap(([column, value]) => {
    const name = CUSTOM_COLUMN.exec(column)?.[1];
    if (!name) bag.add(context.source.fields?.[column] ?? column, [value]);
    return name ? [{ name, value }] : [];
  });
  const reference = jiraReference(
    bag.text(...KEY_NAMES),
    bag.text(...ID_NAMES),
    context.source.url,
  );
  for (const { name, value } of custom)
    bag.add(fieldName('customfield_', name, reference, context), [value]);

  const readDate = dateReader(context, reference.key, { order });
  const record = jiraRecord(reference, withSplitLists(bag), {
    readDate,
    markup: markupFrom(bag, 'wiki'),
  });
  const links = row.flatMap(([column, key]) => {
    const [, direction, type] = LINK_COLUMN.exec(column) ?? [];
    return type
      ? [jiraLink(type, withHalfWidth(key), reference, direction?.toLowerCase() === 'inward')]
      : [];
  });
  const comments = bag.raw('comment', 'comments')?.map((cell, index): Comment => {
    const [date = '', author, ...text] = cell.split(';');
    const isStamped = text.length > 0 && parseDate(date, { order: 'day-first' }) !== undefined;
    return {
      number: index + 1,
      ...(isStamped && { author: personOf(author) ?? undefined, created: readDate(date) }),
      body: { syntax: 'wiki', source: isStamped ? text.join(';') : cell },
    };
  });
  const showsSecurity =
    bag.raw(...NAMES.security) !== undefined || hasAllFields(row.map(([column]) => column));

  return {
    ...record,
    fields: {
      ...record.fields,
      reporter: personOf(bag.text('reporter')),
      assignee: personOf(bag.text('assignee')),
      links: links.length > 0 ? orNull(links.flat()) : undefined,
    },
    discussion: comments ? { comments, isWhole: true } : undefined,
    attachments: bag.raw('attachment')?.flatMap(readAttachment),
    unmarked: showsSecurity ? ['comments'] : ['bug', 'comments'],
  };
}

/** An export of the current columns writes a list in one cell instead of repeating its column. */
function withSplitLists(bag: FieldBag): FieldBag {
  for (const names of [NAMES.versions, NAMES.fixVersions]) {
    const values = bag.split(/\s*[,;]\s*/, ...names);
    if (values) bag.replace(names, values);
  }
  return bag;
}

function readAttachment(cell: string): Attachment[] {
  const [, , name, url] = cell.split(';');
  return name ? [{ name, url }] : [];
}
