import { expect, test } from 'vitest';
import { trackerSchema } from '../settings/trackers.ts';
import { targetAt, trackerAt } from './address.ts';

const HOST = 'https://bugs.example.com';
const API = 'https://api.github.com';

test.each([
  [`${HOST}/bz/show_bug.cgi?id=12#c3`, 'bugzilla', `${HOST}/bz`, 'id=12'],
  [`${HOST}/show_bug.cgi?id=CVE-2026-1`, 'bugzilla', HOST, 'alias=CVE-2026-1'],
  ['https://bugzilla.example.com/12', 'bugzilla', 'https://bugzilla.example.com', 'id=12'],
  [
    `${HOST}/buglist.cgi?product=A%26B&list_id=7&Bugzilla_api_key=abc`,
    'bugzilla',
    HOST,
    'product=A%26B',
  ],
  [`${HOST}/jira/browse/lantern-3?jql=x`, 'jira', `${HOST}/jira`, 'key = LANTERN-3'],
  [`${HOST}/browse/LANTERN`, 'jira', HOST, 'project = "LANTERN"'],
  [`${HOST}/issues/?jql=project%20%3D%20A`, 'jira', HOST, 'project = A'],
  [`${HOST}/issues/?filter=123`, 'jira', HOST, 'filter = 123'],
  [
    `${HOST}/projects/LANTERN/issues/LANTERN-3?filter=allopenissues`,
    'jira',
    HOST,
    'key = LANTERN-3',
  ],
  [
    `${HOST}/jira/software/c/projects/LANTERN/boards/1?selectedIssue=LANTERN-3`,
    'jira',
    HOST,
    'key = LANTERN-3',
  ],
  [`${HOST}/jira/software/c/projects/LANTERN/issues`, 'jira', HOST, 'project = "LANTERN"'],
  ['https://github.com/deep/lantern.git', 'github', API, 'deep/lantern'],
  ['https://github.com/deep/projects/issues/12#issuecomment-1', 'github', API, 'deep/projects#12'],
  [
    'https://github.com/deep/lantern/labels/help%20wanted',
    'github',
    API,
    'deep/lantern?labels=help+wanted',
  ],
  [
    'https://github.com/deep/lantern/issues?q=is%3Aissue+state%3Aopen+label%3A"a+b"+label%3Ac',
    'github',
    API,
    'deep/lantern?state=open&labels=a+b%2Cc',
  ],
  [
    'https://github.com/search?q=repo%3Adeep%2Flantern+is%3Aclosed&type=issues',
    'github',
    API,
    'deep/lantern?state=closed',
  ],
  [
    `${API}/repos/deep/lantern/issues?labels=bug&state=open&per_page=100`,
    'github',
    API,
    'deep/lantern?labels=bug&state=open',
  ],
  ['https://github.com/deep/lantern?tab=readme-ov-file', 'github', API, 'deep/lantern'],
  [`${HOST}/deep/lantern/issues/12`, 'github', `${HOST}/api/v3`, 'deep/lantern#12'],
])('%s', (address, type, url, query) => {
  expect(targetAt(address)).toEqual({ type, url, query });
});

test.each([
  ['deep/lantern', 'not the address of a bug'],
  [`${HOST}/projects/LANTERN/issues?filter=allopenissues`, 'built-in filters'],
  [HOST, 'not the address of a bug'],
  ['ftp://bugs.example.com/browse/LANTERN-1', 'not the address of a bug'],
  ['https://team:secret@bugs.example.com/browse/LANTERN-1', 'must not hold a login'],
  [
    'https://github.com/deep/lantern/issues?q=-label:internal',
    'cannot be filtered by -label:internal',
  ],
])('%s is refused', (address, message) => {
  expect(() => targetAt(address)).toThrow(message);
});

test.each([
  ['github', API, 'https://github.com/deep/lantern/issues/12', 'deep/lantern#12'],
  ['github', 'https://github.com', 'https://github.com/deep/lantern/issues/12', 'deep/lantern#12'],
  ['jira', 'https://Bugs.example.com:443', `${HOST}/browse/LANTERN-3`, 'key = LANTERN-3'],
])('an address in the %s at %s takes its login and prefix', (type, url, address, query) => {
  const shared = { type, url, tokenEnv: 'TRACKER_TOKEN', prefix: 'lab' };
  const configured = { ...shared, query: 'other', publishPrivate: true };
  expect(trackerAt(address, [configured])).toEqual({ ...shared, query });
});

test('an address at another origin takes no login', () => {
  const configured = { type: 'jira', url: HOST, query: 'other', tokenEnv: 'TRACKER_TOKEN' };
  for (const url of ['http://bugs.example.com', `${HOST}:8443`])
    expect(trackerAt(`${url}/browse/LANTERN-3`, [configured]).tokenEnv).toBeUndefined();
});

test.each([
  [{ tokenEnv: 'ghp_abc' }, 'never the token'],
  [{ tokenEnv: 'aB3dE6gH9jK2mN5pQ8sT1vW4' }, 'never the token'],
  [{ url: `${HOST}/issues/?jql=x` }, 'the search belongs in `query`'],
  [{ style: 'redhat' }, 'must be one of: server, cloud'],
  [{ timeout: '0' }, 'from 1 to 3600'],
])('the setting %o is refused', (setting, message) => {
  const { error } = trackerSchema.safeParse({ type: 'jira', url: HOST, query: 'x', ...setting });
  expect(error.issues.map((issue) => issue.message)).toEqual([expect.stringContaining(message)]);
});
