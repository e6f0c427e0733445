import { expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml } from '../../../testing/exports.ts';
import { imported } from '../../../testing/site.ts';

const flags = (statuses) =>
  Object.fromEntries(
    Object.entries(statuses).map(([release, status]) => [`cf_status_firefox${release}`, status]),
  );

test.for([
  ['a milestone', { target_milestone: '2.3' }, { foundIn: ['2.1'], fixedIn: ['2.3'] }],
  [
    'a milestone that names the branch',
    { version: '2.1.4', target_milestone: '2.1' },
    { foundIn: ['2.1.4'], targets: ['2.1'] },
  ],
  [
    'a milestone of a rejected bug',
    { resolution: 'WONTFIX', target_milestone: '2.3' },
    { foundIn: ['2.1'], targets: ['2.3'] },
  ],
  [
    'a milestone beside a target release',
    { target_release: '---', target_milestone: '2.3' },
    { foundIn: ['2.1'], targets: ['2.3'] },
  ],
  ['a regression field', { cf_regressed_in: '2.0' }, { foundIn: ['2.1'], introducedIn: ['2.0'] }],
  [
    "Mozilla's milestone",
    { version: 'Trunk', target_milestone: 'Firefox 81' },
    { fixedIn: ['81'] },
  ],
  [
    "Gecko's old numbers",
    { version: 'Trunk', target_milestone: 'mozilla1.9.1' },
    { targets: ['mozilla1.9.1'] },
  ],
  [
    'status flags',
    {
      version: 'Trunk',
      target_milestone: 'mozilla81',
      ...flags({ 78: 'unaffected', 79: 'wontfix', 80: 'verified', 82: '---' }),
    },
    { introducedIn: ['79'], foundIn: ['79'], fixedIn: ['80', '81'] },
  ],
  [
    'flags of releases that had already shipped',
    {
      version: 'Trunk',
      target_milestone: 'mozilla81',
      ...flags({ 79: 'fixed', 81: 'fixed', _esr68: 'fixed' }),
    },
    { fixedIn: ['81'], targets: ['79.x', '68.x'] },
  ],
  [
    'flags of a library with its own numbers',
    { version: '3.50', target_milestone: '3.52', ...flags({ 80: 'affected', 81: 'fixed' }) },
    { foundIn: ['3.50'], fixedIn: ['3.52'] },
  ],
])('reads %s', async ([, fields, expected]) => {
  const bug = bugzillaBug(1, { bug_status: 'RESOLVED', resolution: 'FIXED', ...fields });
  const { introducedIn, foundIn, fixedIn, targets } = (
    await imported({ 'a.xml': bugzillaXml(bug) })
  ).bug();
  const stated = Object.entries({ introducedIn, foundIn, fixedIn, targets }).filter(
    ([, list]) => list?.length,
  );
  expect(Object.fromEntries(stated)).toEqual(expected);
});
