import { text } from 'node:stream/consumers';
import { cleanLine } from '../markup/clean.ts';
import { type Found, type SearchOptions, searchSite } from '../site/search.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

/** It does not open the whole site, as the index alone is much quicker to read. */
export async function search(run: Run, typed: string, options: SearchOptions): Promise<Found> {
  const query = typed === '-' ? await text(process.stdin) : typed;
  const found = await searchSite(run.site, query, options, run.report);
  const lines = found.results.map(
    ({ id, state, match, verdict, title }) =>
      `${[id, state, match, verdict, cleanLine(title)].filter(Boolean).join('\t')}\n`,
  );
  run.print(lines.join(''));
  const rest = found.total > lines.length ? ` These are the first ${lines.length}.` : '';
  say(cleanLine(found.summary) + rest);
  return found;
}
