import { expect, test } from 'vitest';
import { mentionsIn } from './mentions.ts';

test('the name of an archive format is not a mention', () => {
  const setting = { own: { tracker: 'bugzilla', key: '1' }, projects: new Map() };
  const mentions = mentionsIn('Unpack a.tar.bz2 with BZ2, as bz4101 and BZ#2 say.', setting);
  expect(mentions.map(({ target }) => target.key)).toEqual(['4101', '2']);
});
