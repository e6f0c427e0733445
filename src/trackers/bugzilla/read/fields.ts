import { RecordError } from '../../../problems/diagnostic.ts';
import type { LinkType } from '../../../bug/link.ts';
import type { BugRecord, Person, RecordLink, RestrictionReason } from '../../../bug/record.ts';
import { referenceInUrl } from '../../reference.ts';
import type { Reference } from '../../../bug/reference.ts';
import { type State, stateOf } from '../../../bug/state.ts';
import type { ReadContext } from '../../../readers/context.ts';
import { type DateOrder, type DateReader, dateReader } from '../../../readers/dates.ts';
import { isEmbargoed, readEmbargoFlag } from '../../../readers/embargo.ts';
import { type FieldBag, joinStated } from '../../../readers/field-bag.ts';
import { readBuilds } from '../../../readers/field-rules.ts';
import { readVersions, VERSION_NAMES } from './versions.ts';

/** Each fact's names in XML, REST, both kinds of CSV header and page text. */
export const NAMES = {
  title: ['short_desc', 'summary', 'short_short_desc'],
  type: ['type', 'bug_type', 'cf_type'],
  component: ['component'],
  status: ['bug_status', 'status'],
  severity: ['bug_severity', 'severity', 'sev'],
  priority: ['priority', 'pri'],
  created: ['creation_ts', 'creation_time', 'opendate', 'opened', 'reported', 'created'],
  updated: ['delta_ts', 'last_change_time', 'changeddate', 'changed', 'updated', 'modified'],
  closed: ['cf_last_closed', 'last closed', 'cf_last_resolved', 'last resolved'],
  ...VERSION_NAMES,
  builds: ['cf_fixed_in', 'fixed in version'],
  releaseNote: ['cf_release_notes', 'doc text'],
  releaseNoteType: ['cf_doc_type', 'doc type'],
  groups: ['group', 'groups', 'bug_group'],
  embargo: ['cf_embargoed', 'embargoed'],
};

const LINK_NAMES: [LinkType, string[]][] = [
  ['duplicate-of', ['dup_id', 'dupe_of', 'duplicate of']],
  ['duplicated-by', ['duplicates']],
  ['clone-of', ['cf_clone_of', 'clone of']],
  ['cloned-to', ['clones']],
  ['depends-on', ['dependson', 'bug depends on']],
  ['blocks', ['blocked', 'blocks', 'bug blocks']],
  ['relates-to', ['regressed_by']],
  ['relates-to', ['regressions']],
];

export function bugzillaReference(id: string | undefined, origin: string | undefined): Reference {
  const key = /^\s*0*(\d{1,12})(?:\.0+)?\s*$/.exec(id ?? '')?.[1];
  if (!key) throw new RecordError('it has no bug number');
  return { tracker: 'bugzilla', key, origin };
}

/** Whether a comment's tags say that it is not fit to be shown. */
export const hasSpamTag = (tags: string[]): boolean =>
  tags.some((tag) => /^\s*(?:spam|abuse|abusive|nsfw)\s*$/i.test(tag));

export function bugzillaDates(
  reference: Reference,
  context: ReadContext,
  order?: DateOrder,
): DateReader {
  const isRedHat = reference.origin?.includes('//bugzilla.redhat.com');
  return dateReader(context, `bug ${reference.key}`, {
    order,
    zone: isRedHat ? 'America/New_York' : undefined,
  });
}

/** `Jo Doe <jdoe>` as page text writes it; a word on its own is a login. */
export function personIn<Missing extends null | undefined>(
  text: string | Missing,
): Person | Missing {
  if (typeof text !== 'string') return text;
  const [, name, login] = /^(.*?) ?<(.+)>$/.exec(text) ?? [];
  if (login) return { name, login };
  return text.includes(' ') ? { name: text } : { login: text };
}

export function bugzillaRecord(
  reference: Reference,
  bag: FieldBag,
  readDate: DateReader,
): BugRecord {
  const product = bag.text('product');
  const status = bag.text(...NAMES.status);
  const resolution = bag.text('resolution');
  const state = stateIn(status, resolution);
  const note = bag.prose(...NAMES.releaseNote);
  return {
    kind: 'bug',
    reference,
    restriction: restrictionOf(bag),
    hasEmbargoFlag: readEmbargoFlag(bag, NAMES.embargo),
    fields: {
      title: bag.title(...NAMES.title),
      product,
      type: bag.text(...NAMES.type),
      components: bag.list(...NAMES.component),
      state,
      status,
      resolution,
      severity: bag.text(...NAMES.severity),
      priority: bag.text(...NAMES.priority),
      created: readDate(bag.text(...NAMES.created)),
      updated: readDate(bag.text(...NAMES.updated)),
      closed: readDate(bag.text(...NAMES.closed)),
      reporter: personIn(
        bag.text('reporter_realname', 'reporter real name', 'reporter', 'creator'),
      ),
      assignee: personIn(
        bag.text('assigned_to_realname', 'assignee real name', 'assigned_to', 'assignee'),
      ),
      labels: bag.split(/[, ]+/, 'keywords'),
      aliases: bag.split(/[, ]+/, 'alias'),
      ...readVersions(bag, product ?? '', state),
      fixedInBuilds: readBuilds(bag, NAMES.builds),
      releaseNoteType: bag.text(...NAMES.releaseNoteType),
      releaseNote: typeof note === 'string' ? { syntax: 'plain', source: note } : note,
      hasPlaceholderNote: bag.holdsPlaceholder(...NAMES.releaseNote),
      links: linksIn(bag, reference),
    },
  };
}

/** In Bugzilla a bug is open exactly when it has no resolution, whatever its status is called. */
function stateIn(
  status: string | null | undefined,
  resolution: string | null | undefined,
): State | undefined {
  if (status === undefined && resolution === undefined) return undefined;
  return stateOf({
    status,
    resolution,
    isOpen: resolution === undefined ? undefined : resolution === null,
  });
}

function restrictionOf(bag: FieldBag): RestrictionReason | undefined {
  if (isEmbargoed(bag, { flags: NAMES.embargo, titles: NAMES.title, labels: ['keywords'] }))
    return 'embargoed';
  return bag.raw(...NAMES.groups) ? 'restricted' : undefined;
}

function linksIn(bag: FieldBag, own: Reference): RecordLink[] | null | undefined {
  const numbered = LINK_NAMES.map(([type, names]) => {
    const keys = bag.split(/[\s,]+/, ...names);
    return (
      keys &&
      keys.filter((key) => /^\d{1,12}$/.test(key)).map((key) => ({ type, target: { ...own, key } }))
    );
  });
  const urls = bag.split(/\s+/, 'see_also');
  const related = urls
    ?.flatMap((url) => referenceInUrl(url) ?? [])
    .map((target) => ({ type: 'relates-to' as const, target }));
  return joinStated<RecordLink>(...numbered, related);
}

export function attachmentUrlOf({ origin }: Reference, id: string | undefined): string | undefined {
  return origin && id && /^\d+$/.test(id) ? `${origin}/attachment.cgi?id=${id}` : undefined;
}
