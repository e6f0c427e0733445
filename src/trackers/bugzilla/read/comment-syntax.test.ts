import { expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml } from '../../../testing/exports.ts';
import { TestSite } from '../../../testing/site.ts';

const TEXT = 'Call `open` first.';
const [MARKDOWN, PLAIN] = [TEXT, 'Call \\`open\\` first.'];

const bug = (id, creation_time, fields, comment) => ({
  id,
  summary: 'It fails',
  product: 'Lanternfish',
  groups: [],
  comments: [{ count: 0, text: TEXT, creation_time, ...comment }],
  ...fields,
});

test("only Mozilla's comments since 2019 are Markdown, unless an export says otherwise", async () => {
  const [before, since] = ['2018-12-01T10:00:00Z', '2019-02-01T10:00:00Z'];
  const site = await new TestSite().import({
    'a.json': {
      bugs: [
        bug(1, since, { mentors: [] }),
        bug(2, before, { mentors: [] }),
        bug(3, since),
        bug(4, since, {}, { raw_text: TEXT }),
        bug(5, since, { mentors: [] }, { is_markdown: false }),
        bug(6, before, {}, { is_markdown: true }),
      ],
    },
    'b.xml': bugzillaXml(bugzillaBug(7, { comments: [TEXT] }), 'https://bugzilla.mozilla.org/'),
    'c.xml': bugzillaXml(bugzillaBug(8, { comments: [TEXT] })),
  });
  const lines = [1, 2, 3, 4, 5, 6, 7, 8].map((id) => /^Call.*/m.exec(site.mdx(`bz-${id}`))[0]);
  expect(lines).toEqual([MARKDOWN, PLAIN, PLAIN, MARKDOWN, PLAIN, MARKDOWN, MARKDOWN, PLAIN]);
});
