import { unescape } from 'node:querystring';
import type { TrackerSettings } from '../settings/trackers.ts';
import { InputError } from '../problems/diagnostic.ts';
import { referenceInUrl } from '../trackers/reference.ts';
import { WHOLE_KEY } from '../trackers/jira/read/links.ts';
import { CREDENTIAL, PRESENTATION } from '../trackers/bugzilla/sync/query.ts';
import { apiUrlOf, GITHUB_API } from '../trackers/github/sync/api.ts';
import { queryOfSearch, REPOSITORY } from '../trackers/github/sync/query.ts';

export type SyncTarget = Pick<TrackerSettings, 'type' | 'url' | 'query'>;

function bugzillaAt(address: URL): SyncTarget | undefined {
  const [, base, page] =
    /^(.*?)\/+(show_bug\.cgi|buglist\.cgi|rest(?:\.cgi)?\/bug)$/.exec(address.pathname) ?? [];
  if (!page) {
    const { tracker, origin, key } = referenceInUrl(address.href) ?? {};
    return tracker === 'bugzilla' && origin
      ? { type: tracker, url: origin, query: `id=${key}` }
      : undefined;
  }
  const id = address.searchParams.getAll('id').join();
  const parameters =
    page === 'show_bug.cgi'
      ? [[/^[\d,]+$/.test(id) ? 'id' : 'alias', id]]
      : [...address.searchParams].filter(
          ([name]) => !CREDENTIAL.test(name) && !PRESENTATION.test(name),
        );
  return {
    type: 'bugzilla',
    url: address.origin + base,
    query: new URLSearchParams(parameters).toString(),
  };
}

function jiraAt({ origin, pathname, searchParams }: URL): SyncTarget | undefined {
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

function githubAt({ origin, hostname, pathname, searchParams }: URL): SyncTarget | undefined {
  const url = /^(?:www\.|api\.)?github\.com$/.test(hostname) ? GITHUB_API : `${origin}/api/v3`;
  const text = searchParams.get('q') ?? '';
  if (pathname === '/search' && hostname.includes('github'))
    return { type: 'github', url, query: queryOfSearch(text) };
  const path = hostname === 'api.github.com' ? pathname.replace(/^\/repos\//, '/') : pathname;
  const [, name, number, label] =
    new RegExp(
      String.raw`^/(${REPOSITORY})(?:/issues(?:/(\d+))?|/labels/([^/]+)|/(?:tree|blob)/.+)?/?$`,
    ).exec(path) ?? [];
  const repository = name?.replace(/\.git$/, '');
  if (!repository) return undefined;
  if (number) return { type: 'github', url, query: `${repository}#${number}` };
  const search = label ? `label:"${unescape(label)}" ${text}` : text;
  const parameters = /\/issues\/?$/.test(path) ? searchParams : [];
  return { type: 'github', url, query: queryOfSearch(search, repository, parameters) };
}

/** What to fetch for the address of a bug, a search or a repository, as a browser shows it. */
export function targetAt(typed: string): SyncTarget {
  const address = URL.parse(typed.trim());
  // The address is never quoted, since it may hold a key.
  if (address?.username || address?.password) {
    throw new InputError({
      message: 'The address must not hold a login or a password.',
      hint: 'For a login, list the tracker under `trackers` in content/site.yaml with a `tokenEnv`.',
    });
  }
  const readers = /(?:^|\.)github\./.test(address?.hostname ?? '')
    ? [githubAt]
    : [bugzillaAt, jiraAt, githubAt];
  for (const read of readers) {
    const target = address && /^https?:$/.test(address.protocol) && read(address);
    if (target) return target;
  }
  throw new InputError({
    message:
      'That is not the address of a bug, a search or a repository in Bugzilla, Jira or GitHub.',
    hint: 'Copy it whole from the browser and put it in quotes, or list the tracker under `trackers` in content/site.yaml.',
  });
}

/** An address in a configured tracker is read with that tracker's login and ids. */
export function trackerAt(address: string, configured: TrackerSettings[]): TrackerSettings {
  const target = targetAt(address);
  const known = configured.filter(
    ({ type, url }) =>
      type === target.type && new URL(apiUrlOf(url)).href === new URL(target.url).href,
  );
  return (
    known.find(({ query }) => query === target.query) ?? {
      ...(known[0] ?? target),
      query: target.query,
      // These were said of another query.
      product: undefined,
      publishPrivate: undefined,
      allowEmpty: undefined,
    }
  );
}
