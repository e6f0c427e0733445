import { displayPath } from '../files/paths.ts';
import { initSite } from '../init/init.ts';
import { commandFor } from '../settings/site-folder.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

export async function init(
  { site }: Run,
  options: { githubPages?: boolean },
): Promise<{ written: string[] }> {
  const written = initSite(site, options);
  say(`Wrote ${written.join(', ')}.`);
  say(
    `Next, save exports in ${displayPath(site.sources)} or run \`${commandFor(site, 'sync URL')}\`, and then \`${commandFor(site, 'build')}\`.`,
  );
  return { written };
}
