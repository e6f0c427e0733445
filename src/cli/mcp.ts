import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { assertImported } from '../catalog/load.ts';
import type { Site } from '../index.ts';
import { createServer } from '../mcp/server.ts';
import { recentKeyOfSources } from '../site/freshness.ts';
import type { Run } from './run.ts';

/** Serves until the client closes standard input. */
export async function mcp(run: Run): Promise<object> {
  assertImported(run.site);
  let opened: { key: string; site: Site } | undefined;
  async function currentSite(): Promise<Site> {
    const key = recentKeyOfSources(run.openFolder());
    if (opened?.key !== key) opened = { key, site: await run.open() };
    return opened.site;
  }
  serveStdio(() => createServer(currentSite));
  return {};
}
