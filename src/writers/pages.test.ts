import { beforeAll, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';

const COPIED =
  'Workaround:\nRestart it.\n\n--- Additional comment from Ann on 2017-01-01 ---\n\nHerons nest.';

let site;
beforeAll(async () => {
  site = await new TestSite({
    'content/sources/a.xml': bugzillaXml([
      bugzillaBug(1, { comments: [`It fails.\n\n${COPIED}`] }),
      bugzillaBug(2, { comments: [COPIED] }),
    ]),
  }).build();
});

const pageOf = (id) => site.read(`dist/bugs/${id}/index.html`);

test.for(['bz-1', 'bz-2'])('%s keeps the copied comments that follow its workaround', (id) => {
  expect(pageOf(id).match(/Restart it|Herons nest/g)).toEqual(['Restart it', 'Herons nest']);
});
