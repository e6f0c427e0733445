import { mayShareTracker } from '../../reference.ts';
import type { Reference } from '../../../bug/reference.ts';
import type { ReadContext } from '../../../readers/context.ts';
import { fieldKey } from '../../../readers/field-bag.ts';
import { NAMES } from './fields.ts';

const RED_HAT: Reference = { tracker: 'jira', key: '', origin: 'https://issues.redhat.com' };

const RED_HAT_SERVER: Record<string, string> = {
  customfield_12317313: 'Release Note Text',
  customfield_12320850: 'Release Note Type',
  customfield_12319940: 'Target Version',
  customfield_12316142: 'Severity',
  customfield_12323641: 'Workaround',
  customfield_12321541: 'Errata Link',
  customfield_12318450: 'Fixed in Build',
};

const RED_HAT_CLOUD: Record<string, string> = {
  customfield_10783: 'Release Note Text',
  customfield_10785: 'Release Note Type',
  customfield_10855: 'Target Version',
  customfield_10840: 'Severity',
  customfield_10860: 'Embargo Status',
};

/**
 * The name of a field: from the source's settings, the export, or Red Hat's known ids.
 * Every Cloud site counts its ids from 10000, so elsewhere those ids are other fields.
 */
export function fieldName(
  id: string,
  exportedName: string | undefined,
  reference: Reference,
  { source }: ReadContext,
): string {
  const configured = source.fields?.[id] ?? (exportedName && source.fields?.[exportedName]);
  if (typeof configured === 'string') return configured;
  if (!id.startsWith('customfield_')) return id;
  if (exportedName) return customName(exportedName);
  const known =
    mayShareTracker(reference, RED_HAT) &&
    (RED_HAT_SERVER[id] ?? (reference.origin && RED_HAT_CLOUD[id]));
  return known || id;
}

const BUILT_IN = new Set(
  [
    ['key', 'summary', 'description', 'environment', 'comment', 'comments', 'attachment'],
    ['status', 'status category', 'resolution', 'priority', 'labels', 'reporter', 'assignee'],
    [NAMES.product, NAMES.type, NAMES.components, NAMES.versions, NAMES.fixVersions],
    [NAMES.created, NAMES.updated, NAMES.closed],
  ]
    .flat(2)
    .map(fieldKey),
);

/** A custom field called `Description` or `Version` must not be published as the built-in one. */
const customName = (name: string): string =>
  BUILT_IN.has(fieldKey(name)) ? `custom ${name}` : name;
