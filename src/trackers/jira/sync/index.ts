import { InputError } from '../../../problems/diagnostic.ts';
import type { Connector, SyncTarget } from '../../../sync/adapter.ts';
import { WHOLE_KEY } from '../read/links.ts';
import { jiraAdapter } from './adapter.ts';

function parseAddress({ origin, pathname, searchParams }: URL): SyncTarget | undefined {
  const [, base, rest = ''] =
    /^(.*?)\/(?:jira\/(?:software|core|servicedesk)\/(?:c\/)?)?((?:browse|projects|issues|secure)(?:\/.*)?)$/.exec(
      pathname,
    ) ?? [];
  if (base === undefined) return undefined;
  const key = [...rest.split('/').slice(1), searchParams.get('selectedIssue') ?? '']
    .map((part) => part.toUpperCase())
    .find((part) => WHOLE_KEY.test(part));
  const filter = searchParams.get('filter') ?? searchParams.get('requestId') ?? 'allissues';
  const project = /^(?:browse|projects)\/([A-Z][A-Z\d_]+)(?:\/|$)/.exec(rest)?.[1];
  const query =
    (key && `key = ${key}`) ||
    searchParams.get('jql')?.trim() ||
    searchParams.get('jqlQuery')?.trim() ||
    (/^\d+$/.test(filter) && `filter = ${filter}`) ||
    (project && filter === 'allissues' && `project = "${project}"`);
  if (query) return { type: 'jira', url: origin + base, query };
  if (!project) return undefined;
  // Dropping the filter would publish too much.
  throw new InputError({
    message: "The address has one of Jira's built-in filters, which sync cannot ask for.",
    hint: 'Open the search as JQL and copy that address, or remove `filter=` for the whole project.',
  });
}

export const connector: Connector = { createAdapter: jiraAdapter, parseAddress };
