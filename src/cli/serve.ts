import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { inputFiles } from '../pipeline/inputs.ts';
import { LiveReload } from '../pipeline/live-reload.ts';
import { serveSite } from '../pipeline/server.ts';
import type { SiteFolder } from '../pipeline/site-folder.ts';
import { watchSite } from '../pipeline/watch.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

/** Builds in a process of its own, which reads the settings afresh and whose failure ends only itself. */
async function rebuild(site: SiteFolder): Promise<boolean> {
  const command = inputFiles(site, [], { mayBeAbsent: true }).length > 0 ? 'build' : 'render';
  const options = [
    '--dir',
    site.root,
    '--base',
    site.base,
    ...(site.origin ? ['--site', site.origin] : []),
  ];
  const [status] = await once(
    spawn(process.execPath, [process.argv[1] ?? '', command, ...options], {
      stdio: 'inherit',
      env: { ...process.env, BUGBOOK_SERVING: '1' },
    }),
    'exit',
  );
  return status === 0;
}

export async function serve(
  { site }: Run,
  { port, watch }: { port: number; watch?: boolean },
): Promise<{ url: string }> {
  const reload = watch ? new LiveReload() : undefined;
  if (reload) await rebuild(site);
  const { url } = await serveSite(site, port, reload);
  if (reload) watchSite(site, async () => void ((await rebuild(site)) && reload.announce()));
  say(`Serving ${url}${reload ? ', and rebuilding on a change,' : ''} until you press Ctrl-C.`);
  return { url };
}
