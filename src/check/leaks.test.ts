import { expect, test } from 'vitest';
import { maskingSchema } from '../settings/masking.ts';
import { Masker } from '../privacy/masking/masker.ts';
import { imported } from '../testing/site.ts';
import { jiraIssue } from '../testing/exports.ts';
import { leaksIn, readableText } from './leaks.ts';

test('a JSON key names its own value, and not the next key', () => {
  const masker = new Masker(maskingSchema.parse({}));
  const found = (data) => leaksIn(readableText('a.json', JSON.stringify(data)), masker);
  expect(found({ password: 'Tr0ubKx7dor' })).toEqual([{ rule: 'password', value: 'Tr0ubKx7dor' }]);
  expect(found({ password: [1], x86x64abi2: [2] })).toEqual([]);
});

test('the bytes of a binary index are no password', () => {
  const text = readableText('a.bin', 'password=\x18a8\ufffd\x19b7\x18c');
  expect(leaksIn(text, new Masker(maskingSchema.parse({})))).toEqual([]);
});

test('a version that is shaped like an address is no leak, in whichever field it stands', async () => {
  const site = await imported({
    'a.json': [
      jiraIssue('LF-1', {
        'introduced in': '10.2.0.1',
        versions: [{ name: '10.2.0.3' }, { name: 'Agent 10.4.0.1' }],
      }),
    ],
  });
  expect(site.bug().introducedIn).toEqual(['10.2.0.1']);
  await site.run('render');
  expect(await site.run('check')).toMatchObject({ status: 0 });
});
