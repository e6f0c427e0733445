import { beforeAll, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, fixedIn, jiraIssue } from '../../testing/exports.ts';
import { TestSite } from '../../testing/site.ts';
import { search } from './engine.ts';
import { searchPaths } from '../index-format.ts';
import { IndexReader } from './reader.ts';

const ATTACH = (volume, node) =>
  `Failed to attach volume "pvc-${volume}" on node "${node}" with: Too many disks attached`;
const PANIC = 'invalid memory address or nil pointer dereference';

let site, index;
beforeAll(async () => {
  site = await new TestSite({
    'content/sources/a.xml': bugzillaXml([
      bugzillaBug(1400001, {
        short_desc: 'Pods stay pending',
        alias: 'CVE-2026-1234',
        comments: [
          `2026-03-01 10:00:00 ERROR ${ATTACH('83be-11e6', 'ip-172-18-1-2.ec2.internal')}`,
          `I could not find an error like "${PANIC}"`,
        ],
      }),
      bugzillaBug(1400002, {
        short_desc: 'Controller crashes',
        comments: [
          `panic: runtime error: ${PANIC}`,
          { text: 'error: quarantine sweep was a notice', who: 'Release bot' },
        ],
      }),
    ]),
    'content/sources/b.json': [
      jiraIssue('LF-1', {
        summary: 'Queue depth gauge shows a stale number',
        description: 'The gauge freezes after failover.',
        ...fixedIn('4.1.20'),
      }),
      jiraIssue('LF-2', {
        summary: 'Stale queue depth gauge after failover',
        description: 'The gauge freezes.',
        ...fixedIn('v4.12.0'),
      }),
      jiraIssue('LF-3', {
        summary: 'Installer ignores the proxy',
        description: 'Nothing downloads.',
      }),
      jiraIssue('LF-4', {
        summary: 'Boot hangs',
        description:
          'On kernel-3.10.0-514.el7.x86_64, 5.2.0-rc.1, 10.0.19041 and 7.1-7.3, build 8.20260101.',
      }),
      jiraIssue('LF-5', {
        summary: 'Login loops',
        description: 'On 3.10.0-693.el7, 5.2.0-rc.10, 10.0.19042 and 8.20260202.',
      }),
    ],
  }).build();
  const load = async (path) => JSON.parse(site.read(`dist/${path}`));
  index = new IndexReader(await load(searchPaths.manifest), load);
});

async function find(query) {
  const { kind, hits } = await search(query, index);
  return {
    kind,
    hits,
    ids: await Promise.all(hits.map(async ({ bug }) => (await index.row(bug))[0])),
  };
}

test.for([
  ['1400001', ['bz-1400001']],
  ['BZ#1400001', ['bz-1400001']],
  ['https://bugzilla.example.com/show_bug.cgi?id=1400001#c2', ['bz-1400001']],
  ['cve-2026-1234', ['bz-1400001']],
  ['lf-3', ['lf-3']],
  ['4.1.20', ['lf-1']],
  ['v4.12.0', ['lf-2']],
  ['gauge 4.12.0', ['lf-2', 'lf-1']],
  ['3.10.0-514.el7', ['lf-4']],
  ['3.10.0-514.el7.x86_64', ['lf-4']],
  ['3.10.0-514.el8', []],
  ['5.2.0-rc.1', ['lf-4']],
  ['10.0.19041', ['lf-4']],
  ['8.20260101', ['lf-4']],
  ['7.3', ['lf-4']],
  ['4.1.2', []],
  ['xqzvy blorptang wug', []],
  ['quarantine sweep', []],
])('%s finds %j', async ([query, ids]) => {
  expect((await find(query)).ids).toEqual(ids);
});

test.for(['LF-33', 'bz 77', '1400009'])('%s is said to be absent', async (query) => {
  expect(await find(query)).toMatchObject({ kind: 'absent', ids: [] });
});

test('an error from another machine is found in a long log, with its line', async () => {
  const noise = Array.from(
    { length: 150 },
    (_, line) => `Jan 02 14:07:33 box kubelet[9]: syncing pod number ${line}`,
  );
  const { ids, hits } = await find(
    [
      ...noise,
      `Jan 02 14:07:34 box kubelet[9]: ${ATTACH('1111-2222', 'worker-7.example.com')}`,
      ...noise,
    ].join('\n'),
  );
  expect([ids, hits[0].line.number]).toEqual([['bz-1400001'], 151]);
});

test('an error that a comment says was not seen is no symptom of that bug', async () => {
  expect((await find(`E0102 14:07:33.1 runtime error: ${PANIC}`)).ids).toEqual(['bz-1400002']);
});

test('when no bug has every word, the closest are marked as partial', async () => {
  const { ids, hits } = await find('installer proxy certificate');
  expect([ids, hits[0].isPartial]).toEqual([['lf-3'], true]);
});

test('similar bugs are alike in wording, or there are none', () => {
  expect([site.api()['lf-1'].similar, site.api()['lf-3'].similar]).toEqual([['lf-2'], undefined]);
});
