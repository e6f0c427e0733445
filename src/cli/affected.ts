import type { BugVerdict } from '../index.ts';
import type { Run } from './run.ts';

export async function affected(
  run: Run,
  id: string,
  version: string,
  options: { product?: string },
): Promise<BugVerdict> {
  const verdict = await (await run.open()).affected(id, version, options);
  run.print(`${[verdict.answer, ...verdict.evidence].join('\n')}\n`);
  return verdict;
}
