import { plural } from '../model/name.ts';
import { displayPath } from '../pipeline/files.ts';
import { type ImportOptions, type ImportSummary, importExports } from '../pipeline/import.ts';
import { PageStore } from '../pipeline/page-store.ts';
import type { RenderSummary } from '../pipeline/render.ts';
import { withWorkFolder } from '../pipeline/work-folder.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

interface Steps {
  import?: ImportOptions;
  render: boolean;
}

interface Summary {
  imported?: ImportSummary;
  rendered?: RenderSummary;
}

/** `import`, `render` and `build`. The pages and the site are replaced only when every step has passed. */
export async function build({ site, report, assertPassing }: Run, steps: Steps): Promise<Summary> {
  const summary = await withWorkFolder(site, async (): Promise<Summary> => {
    const store = new PageStore(site);
    const imported = steps.import && (await importExports(site, store, steps.import, report));
    assertPassing();
    // Astro takes a while to load, and `import` has no use for it.
    const rendering = steps.render
      ? await (await import('../pipeline/render.ts')).render(site, store, report)
      : undefined;
    assertPassing();
    const commit = imported?.stage();
    commit?.();
    rendering?.publish();
    return { imported: imported?.summary, rendered: rendering?.summary };
  });

  const { imported, rendered } = summary;
  if (imported) {
    const { files, pages, added, changed, removed } = imported;
    say(
      `Read ${plural(files, 'file')}. ${displayPath(site.pages)} has ${plural(pages, 'page')}: ${added} added, ${changed} changed, ${removed} removed.`,
    );
  }
  if (rendered) {
    const view =
      displayPath(site.root) === '.'
        ? 'bugbook serve'
        : `bugbook serve --dir ${displayPath(site.root)}`;
    say(
      `Built ${displayPath(site.dist)} with ${plural(rendered.bugs, 'bug')} in ${process.uptime().toFixed(1)} s. View it with: ${view}`,
    );
  }
  return summary;
}
