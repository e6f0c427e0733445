import fs from 'node:fs';
import type { Server } from 'node:http';
import path from 'node:path';
import { type AstroInlineConfig, type AstroIntegration, dev, preview as astroPreview } from 'astro';
import { watchPaths } from '../astro/dev-server.ts';
import { mount } from '../astro/mount.ts';
import { renderAlone } from '../astro/render-alone.ts';
import { InputError, type Report } from '../problems/diagnostic.ts';
import { problemsOf } from '../files/errors.ts';
import { isInside } from '../files/paths.ts';
import { makeIgnoredFolder } from '../files/write.ts';
import { inputFiles } from '../import/inputs.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { builtBase } from '../site/manifest.ts';
import { build } from './build.ts';
import { scratchProject } from './scratch-project.ts';

const HOST = '127.0.0.1';

export interface Serving {
  url: string;
  stop: () => Promise<void>;
}

/** Starts one of Astro's servers on loopback, on the very port that was asked for. */
async function listen<Started>(
  start: (config: AstroInlineConfig) => Promise<Started>,
  config: AstroInlineConfig,
  port: number,
): Promise<Started> {
  const strict = { strictPort: true };
  try {
    return await start({
      ...config,
      server: { host: HOST, port },
      vite: { ...config.vite, server: strict, preview: strict },
    });
  } catch (error) {
    if (!/already in use/.test(String(error))) throw error;
    throw new InputError({
      message: `Port ${port} is in use.`,
      hint: 'Choose another with --port.',
    });
  }
}

function leavesFolder(folder: string, pathname: string): boolean {
  try {
    return !isInside(
      fs.realpathSync(folder),
      fs.realpathSync(path.join(folder, decodeURIComponent(pathname))),
    );
  } catch {
    return false;
  }
}

/** Serves `dist` with Astro's preview, under the base that it was built for. */
export async function preview(site: SiteFolder, port: number): Promise<Serving> {
  const base = builtBase(site);
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  const config = { root: site.root, configFile: false, logLevel: 'silent', base } as const;
  const started = await listen(astroPreview, config, port);
  (started as unknown as { server: Server }).server.prependListener('request', (request) => {
    const [pathname = ''] = (request.url ?? '').split('?');
    if (pathname === '/' || `${pathname}/` === base) request.url = base;
    // The preview would follow a link out of the site.
    else if (leavesFolder(site.dist, pathname.slice(base.length)))
      request.url = `${base}404/not-here/`;
  });
  return { url: `http://${HOST}:${started.port}${base}`, stop: () => started.stop() };
}

/** Imports when the dev server starts or restarts, and whenever an export changes. */
function importOnChange(open: () => SiteFolder, report: Report): AstroIntegration {
  const run = async (): Promise<void> => {
    try {
      const site = open();
      if (inputFiles(site, [], { mayBeAbsent: true }).length > 0)
        await build({ site, report }, { import: { inputs: [] }, render: false });
    } catch (error) {
      for (const problem of problemsOf(error)) report({ ...problem, severity: 'error' });
    }
  };
  return {
    name: 'bugbook:import',
    hooks: {
      'astro:config:setup': run,
      'astro:server:setup'({ server }) {
        const { root, sources, settings } = open();
        watchPaths(
          server,
          [sources, ...settings.sources.map((source) => path.resolve(root, source.path))],
          run,
        );
      },
    },
  };
}

/** Serves the site folder as it changes, with Astro's dev server. `open` reads its settings afresh. */
export async function watch(
  open: () => SiteFolder,
  port: number,
  report: Report,
): Promise<Serving> {
  const site = open();
  const integrations = [
    importOnChange(open, report),
    mount({ open, render: (current, command) => renderAlone(current, command, report) }),
  ];
  makeIgnoredFolder(site.private);
  const project = scratchProject(path.join(site.private, 'astro-dev'));
  const started = await listen(dev, { ...project, logLevel: 'error', integrations }, port);
  return { url: `http://${HOST}:${started.address.port}${site.base}`, stop: () => started.stop() };
}
