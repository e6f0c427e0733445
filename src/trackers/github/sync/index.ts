import { unescape } from 'node:querystring';
import type { Connector, SyncTarget } from '../../../sync/adapter.ts';
import { apiUrlOf, GITHUB_API } from './api.ts';
import { queryOfSearch, REPOSITORY } from './query.ts';
import { githubAdapter } from './adapter.ts';

function parseAddress({ origin, hostname, pathname, searchParams }: URL): SyncTarget | undefined {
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

export const connector: Connector = {
  createAdapter: githubAdapter,
  parseAddress,
  host: /(?:^|\.)github\./,
  apiUrl: apiUrlOf,
};
