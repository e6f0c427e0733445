import { openCatalog } from '../catalog/load.ts';
import { findEntry } from '../catalog/look-up.ts';
import { startArticle } from '../catalog/start-article.ts';
import type { UnansweredBug } from '../index.ts';
import { cleanLine } from '../markup/clean.ts';
import { plural } from '../text/plural.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

export async function unanswered(
  run: Run,
  { product, limit }: { product?: string; limit: number },
): Promise<{ bugs: UnansweredBug[] }> {
  const all = await (await run.open()).unanswered({ product });
  const bugs = all.slice(0, limit);
  for (const { id, state, duplicates, links, title } of bugs) {
    const counts = [plural(duplicates, 'duplicate'), plural(links, 'link')];
    run.print(`${[id, state, ...counts, cleanLine(title)].join('\t')}\n`);
  }
  say(
    `${bugs.length} of ${plural(all.length, 'bug')} with no workaround, article or released fix.`,
  );
  if (bugs[0]) say(`To answer the first, run \`bugbook article ${bugs[0].id}\`.`);
  return { bugs };
}

export async function article(run: Run, id: string): Promise<{ file: string }> {
  const { catalog } = await openCatalog(run.site, run.report);
  const entry = findEntry(catalog, id);
  run.assertPassing();
  const file = startArticle(run.site, entry);
  run.print(`${file}\n`);
  say('Fill it in, and run `bugbook render`.');
  return { file };
}
