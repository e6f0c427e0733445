import { expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, FIXED } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

test('a bug’s page lists its package updates, the newest release first', async () => {
  const site = await imported({
    'bug.xml': bugzillaXml(
      bugzillaBug(1, {
        ...FIXED,
        product: 'Fedora',
        component: 'lantern',
        cf_fixed_in: 'lantern-2.3-4.fc39 lantern-2.3-5.fc40',
      }),
    ),
  });
  await site.run('render');
  const [table] = /<table data-updates[^]*?<\/table>/.exec(site.read('dist/bugs/bz-1/index.html'));
  expect(table.match(/Fedora \d+|lantern-[\w.-]+/g)).toEqual([
    'Fedora 40',
    'lantern-2.3-5.fc40',
    'Fedora 39',
    'lantern-2.3-4.fc39',
  ]);
});
