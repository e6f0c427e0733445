import { remark } from 'remark';
import { expect, test } from 'vitest';
import { openSiteFolder } from '../settings/site-folder.ts';
import { loggedBugs } from '../testing/logs.ts';
import { imported } from '../testing/site.ts';
import { llmsFile } from './llms.ts';

test('llms.txt has a title, a summary and lists of links, and settings stay text', async () => {
  const title = 'Weir [bugs](https://x.example)';
  const site = await imported(
    { 'a.json': loggedBugs() },
    { title, site: 'https://example.com/kb/' },
  );
  const [, content] = llmsFile(await site.catalog(), openSiteFolder(site.root));
  const { children } = remark().parse(content);
  expect(children.map(({ type }) => type).join(' ')).toBe(
    'heading blockquote paragraph heading list heading list',
  );
  expect(children[0].children).toMatchObject([{ type: 'text', value: title }]);
  expect(content).toContain('[All bugs](https://example.com/kb/api/bugs.jsonl): 16 bugs');
});
