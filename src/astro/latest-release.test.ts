import { expect, test } from 'vitest';
import { imported } from '../testing/site.ts';

test('neither a withdrawn release nor a candidate is shown as the latest', async () => {
  const releases = ['1.1.2-rc.1', '1.1.1 [YANKED]', '1.1.0'].map(
    (name) => `## ${name}\n- Fix stalls in ${name}`,
  );
  const site = await imported({ 'CHANGELOG.md': ['# Kettle changelog', ...releases].join('\n') });
  await site.run('render');
  expect(site.read('dist/index.html')).toContain('latest 1.1.0');
  const [streams] = /<table[^]*?<\/table>/.exec(site.read('dist/products/kettle/index.html'));
  expect(streams.match(/(?<=releases\/)[^/]+/g)).toEqual(['1.1.0']);
  expect(site.read('dist/products/kettle/streams/1.1/index.html')).toContain('as of 1.1.0');
});
