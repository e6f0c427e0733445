import { gzipSync } from 'node:zlib';
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';
import { unpack } from './archives.ts';

const xml = (id) => bugzillaXml(bugzillaBug(id));

async function zip(files, options) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return Buffer.from(await writer.close());
}

test('a packed export gives the same page as a plain one', async () => {
  const expected = (await imported({ 'a.xml': xml(1) })).mdx('bz-1');
  expect((await imported({ 'a.xml.gz': gzipSync(xml(1)) })).mdx('bz-1')).toBe(expected);
  expect((await imported({ 'a.zip': await zip({ 'a.xml': xml(1) }) })).mdx('bz-1')).toBe(expected);
});

test('a zip file is read as a folder', async () => {
  const files = {
    'password/1.xml': xml(1),
    '2.xml': xml(2),
    '__MACOSX/3.xml': xml(3),
    'todo.txt': 'Milk',
  };
  const site = await imported({ 'a.zip': await zip(files) });
  expect(site.ids()).toEqual(['bz-1', 'bz-2']);
  expect(site.messages).toContain('a.zip/todo.txt shows no sign');
});

test.for([
  ['cut short', async () => gzipSync(xml(1)).subarray(0, 60)],
  ['locked', () => zip({ 'a.xml': xml(1) }, { password: 'x' })],
  [
    'damaged',
    async () => {
      const bytes = await zip({ 'a.xml': xml(1) }, { level: 0 });
      bytes.write('3', bytes.indexOf('2.1'));
      return bytes;
    },
  ],
])('an archive that is %s stops the import', async ([, make]) => {
  await expect(imported({ packed: await make() })).rejects.toMatchObject({
    problems: [
      {
        file: expect.stringMatching(/packed$/),
        message: expect.stringContaining('cannot be unpacked'),
      },
    ],
  });
});

test('the limit on a file applies to all that an archive holds', async () => {
  const half = 'x'.repeat(600);
  for (const bytes of [gzipSync(half + half), await zip({ a: half, b: half })]) {
    const contents = unpack({ path: 'packed', isNamed: true }, bytes, 1000);
    await expect(Array.fromAsync(contents)).rejects.toThrow('once unpacked');
  }
});
