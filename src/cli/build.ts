import { plural } from '../text/plural.ts';
import { build as buildSite, type BuildOptions, type BuildSummary } from '../build/build.ts';
import { displayPath } from '../files/paths.ts';
import { commandFor } from '../settings/site-folder.ts';
import { say, sayWaiting } from './messages.ts';
import { progress } from './progress.ts';
import type { Run } from './run.ts';

export async function build(
  { site, report, assertPassing }: Run,
  steps: Pick<BuildOptions, 'import' | 'render'>,
): Promise<BuildSummary> {
  const started = performance.now();
  const summary = await buildSite(
    { site, report, progress },
    { ...steps, assertPassing, onWait: sayWaiting },
  );

  const { imported, rendered } = summary;
  if (imported) {
    const { files, pages, added, changed, removed } = imported;
    say(
      `Read ${plural(files, 'file')}. ${displayPath(site.pages)} has ${plural(pages, 'page')}: ${added} added, ${changed} changed, ${removed} removed.`,
    );
  }
  if (rendered) {
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    say(
      `Built ${displayPath(site.dist)} with ${plural(rendered.bugs, 'bug')} in ${seconds} s. View it with: ${commandFor(site, 'serve')}`,
    );
  }
  return summary;
}
