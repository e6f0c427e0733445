import type { ListedBug, ListFilters } from '../index.ts';
import { cleanLine } from '../markup/clean.ts';
import { plural } from '../text/plural.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

export async function list(run: Run, filters: ListFilters): Promise<{ bugs: ListedBug[] }> {
  const bugs = await (await run.open()).list(filters);
  const lines = bugs.map(
    ({ id, state, verdict, title }) =>
      `${[id, state, verdict, cleanLine(title)].filter(Boolean).join('\t')}\n`,
  );
  run.print(lines.join(''));
  say(`${plural(bugs.length, 'bug')}.`);
  return { bugs };
}
