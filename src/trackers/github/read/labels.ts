import type { RecordFields } from '../../../bug/record.ts';
import { stateOf } from '../../../bug/state.ts';
import { orNull } from '../../../readers/field-bag.ts';
import { divideLabels } from '../../../readers/version-labels.ts';

/** `area/router`, `component: Router` and `found-in: 1.2` are each a group and a value. */
const GROUPED = /^\W*([\w -]+?)\s*(?:\/|::?)\s*(.+)$/;

const TYPE_GROUP = /^(?:kind|type|t|category|issue[ -]?type)$/i;
const COMPONENT_GROUP = /^(?:area|component|comp|module|package|pkg|scope|subsystem)$/i;

const FOUND =
  /^(?:affect(?:s|ed)(?:[ _-]versions?)?|(?:found|seen|reported)[ _-]in(?:[ _-](?:release|version))?|version)[\s/:_-]+(.+)$/i;

/** `regression-1.2` names the release that regressed. `regression-from-1.2` names the last good one. */
const INTRODUCED =
  /^(?:regress(?:ion|ed)(?:[ _-](?:in|since))?|(?:introduced|broken)[ _-]in)[\s/:_-]+(v?\d.*)$/i;

const QUESTION =
  /^(?:(?:support|usage|user)[ -])?(?:question|discussion|support|q ?& ?a)(?:[ -]request)?s?$/i;

/** A title that asks for help. `Why does it crash?` may well be a bug. */
const ASKS_HOW = /^\W*(?:question ?[:\]]|how (?:to|(?:do|can|should) (?:I|we|you))\b)/i;

const TYPES: [string, RegExp][] = [
  ['Bug', /(?<!\bno[nt][ -](?:a[ -])?)\b(bug|defect|regression|crash)\b/i],
  ['Enhancement', /\b(enhancement|feature)\b/i],
  ['Question', QUESTION],
  ['Documentation', /\b(documentation|docs)\b/i],
];

const OUTCOME =
  /^(?:duplicate|won['’]?t[ -]?(?:fix|do)|invalid|not[ -](?:a[ -]bug|planned|reproducible)|(?:can['’]?t|cannot)[ -]reproduce|works[ -]as[ -](?:intended|designed)|by[ -]design|stale)$/i;

/** Drops the pictures with which projects decorate their labels. */
const undecorated = (label: string): string =>
  label.replaceAll(/(?<!\w):[\w+-]+:|\p{Extended_Pictographic}|\uFE0F/gu, '').trim();

function splitLabel(label: string): { group: string; value: string } {
  const [, group = '', value = label] = GROUPED.exec(label) ?? [];
  return { group, value };
}

interface Labelled {
  title: string | null | undefined;
  labels: string[] | null | undefined;
  /** GitHub's own issue type. */
  type: string | null | undefined;
  status: string | null | undefined;
  reason: string | null | undefined;
  product: string | undefined;
}

/** GitHub has few fields, so projects keep the other facts in labels. */
export function readLabels(issue: Labelled): RecordFields {
  const labels = issue.labels?.map(undecorated) ?? [];
  const { components = [], others = [] } = Object.groupBy(labels.map(splitLabel), ({ group }) =>
    COMPONENT_GROUP.test(group) ? 'components' : 'others',
  );
  const versionsAfter = (lead: RegExp): string[] | null | undefined =>
    divideLabels(
      labels.flatMap((label) => lead.exec(label)?.[1] ?? []),
      [issue.product?.split('/')[1] ?? ''],
    ).versions;
  const type =
    issue.type ?? findType(others) ?? (ASKS_HOW.test(issue.title ?? '') ? 'Question' : undefined);
  // GitHub's default reason is `completed`, so a label that says otherwise counts for more.
  const outcome = others.find(({ value }) => OUTCOME.test(value))?.value;
  return {
    type,
    ...readOutcome(issue, type, outcome),
    ...(issue.labels !== undefined && {
      components: orNull(components.map(({ value }) => value)),
      foundIn: versionsAfter(FOUND),
      introducedIn: versionsAfter(INTRODUCED),
    }),
  };
}

function findType(labels: { group: string; value: string }[]): string | undefined {
  const typeAmong = (names: string[]): string | undefined =>
    TYPES.find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0];
  const stated = labels.flatMap(({ group, value }) => (TYPE_GROUP.test(group) ? value : []));
  // The group stays in the name, since `needs: discussion` and `team/support` are not questions.
  return (
    typeAmong(stated) ?? typeAmong(labels.map(({ group, value }) => `${group} ${value}`.trim()))
  );
}

function readOutcome(
  { status, reason }: Labelled,
  type: string | undefined,
  outcome: string | undefined,
): Pick<RecordFields, 'state' | 'resolution'> {
  if (!status || /^open$/i.test(status))
    return { state: status ? 'open' : undefined, resolution: reason };
  const resolution = outcome ?? reason;
  const state = stateOf({ status, resolution });
  const isAnswered = QUESTION.test(type ?? '') && state !== 'duplicate';
  return isAnswered ? { state: 'closed', resolution: reason } : { state, resolution };
}
