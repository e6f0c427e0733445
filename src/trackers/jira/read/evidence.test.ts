import { expect, test } from 'vitest';
import { fixedIn, jiraIssue } from '../../../testing/exports.ts';
import { imported } from '../../../testing/site.ts';

const read = async (fields, names) =>
  (await imported({ 'a.json': { ...jiraIssue('LF-1', fields), names } })).bug();

test.for([
  [true, null, { state: 'fixed', fixedIn: ['2.4'] }],
  [false, null, { state: 'unknown', targets: ['2.4'] }],
  [false, { name: 'Fixed' }, { state: 'fixed', targets: ['2.4'] }],
  [true, { name: 'Parked' }, { state: 'unknown', targets: ['2.4'] }],
])('a closed issue, released: %s, resolution: %j', async ([released, resolution, facts]) => {
  expect(await read({ ...fixedIn({ name: '2.4', released }), resolution })).toMatchObject(facts);
});

test.for([
  ['Introduced in Version', ['2.2']],
  ['Regression Since', ['2.2']],
  ['First seen in', undefined],
])('the field %s', async ([name, versions]) => {
  const bug = await read({ customfield_1: [{ name: 'v2.2' }] }, { customfield_1: name });
  expect(bug.introducedIn).toEqual(versions);
});

test.for([
  ['clones', 'clone-of'],
  ['is cloned by', 'cloned-to'],
  ['backport of', 'backport-of'],
  ['is backported from', 'backport-of'],
  ['backported by', 'backported-to'],
])('a link that says "%s" is %s', async ([outward, type]) => {
  const bug = await read({ issuelinks: [{ type: { outward }, outwardIssue: { key: 'LF-2' } }] });
  expect(bug.links).toMatchObject([{ type, id: 'lf-2' }]);
});
