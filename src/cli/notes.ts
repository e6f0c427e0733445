import type { NotesOptions } from '../index.ts';
import type { NotesFormat } from '../notes/write/write.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

export interface NotesFlags extends NotesOptions {
  format: NotesFormat;
}

export async function notes(
  run: Run,
  product: string,
  version: string,
  flags: NotesFlags,
): Promise<object> {
  const { documented, skipped, write } = await (await run.open()).notes(product, version, flags);
  run.assertPassing();
  if (!run.printsResult) run.print(write(flags.format));

  for (const id of documented) say(`documented  ${id}`);
  for (const { id, reason } of skipped) say(`skipped     ${id}: ${reason}`);
  say(`${documented.length} documented, ${skipped.length} skipped.`);
  if (skipped.some(({ reason }) => reason === 'no text'))
    say('With --titles, a title stands in for a missing note.');
  if (!run.site.origin) say('The links name no host. Give the address of the site with --site.');
  return run.printsResult ? JSON.parse(write('json')) : {};
}
