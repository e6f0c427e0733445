import { serveSite } from '../pipeline/server.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

export async function serve({ site }: Run, { port }: { port: number }): Promise<{ url: string }> {
  const { url } = await serveSite(site, port);
  say(`Serving ${url} until you press Ctrl-C.`);
  return { url };
}
