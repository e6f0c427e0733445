import { expect, test } from 'vitest';
import { InputError, openSite } from './index.ts';
import { fixedIn, jiraIssue } from './testing/exports.ts';
import { imported, TestSite } from './testing/site.ts';

const issue = jiraIssue('LF-1', { ...fixedIn('1.2.1'), versions: [{ name: '1.2.0' }] });

test('a program gets the answers that the command line gives', async () => {
  const folder = await imported({ 'a.json': issue });
  const site = await openSite(folder.root, { site: 'https://example.com/kb' });
  const printed = JSON.parse(
    (await folder.run('affected', 'LF-1', '1.2.0', '--json', '--site', 'https://example.com/kb'))
      .stdout,
  );
  expect({ ...(await site.affected('LF-1', 'v1.2.0')), diagnostics: [] }).toEqual(printed);
  expect([printed.answer, (await site.affected('lf-1', '1.2.1')).answer]).toEqual([
    'affected',
    'fixed',
  ]);

  const { product } = await site.bug('LF-1');
  const notes = await site.notes(product, '1.2.1', { titles: true });
  expect(notes.write('md')).toContain('(https://example.com/kb/bugs/lf-1/)');
});

test('what a program does to an answer changes no later one', async () => {
  const site = await openSite((await imported({ 'a.json': issue })).root);
  (await site.bugs())[0].fixedIn.pop();
  expect((await site.bug('LF-1')).fixedIn).toEqual(['1.2.1']);
});

test('mistakes are thrown with their cause', async () => {
  const site = await openSite((await imported({ 'a.json': issue })).root);
  expect(await site.bug('LF-9')).toBeUndefined();
  await expect(site.affected('LF-9', '1.0')).rejects.toThrow(InputError);
  await expect(openSite(new TestSite().root)).rejects.toThrow('has not been imported into');
  await expect(openSite('.', { site: 'example.com' })).rejects.toThrow('site: must be an address');
});
