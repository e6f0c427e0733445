import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { AstroConfig, AstroIntegration, HookParameters } from 'astro';
import type { Report } from '../problems/diagnostic.ts';
import { packageRoot } from '../files/paths.ts';
import { settingsFiles, type SiteFolder } from '../settings/site-folder.ts';
import type { Rendering } from '../site/render.ts';
import { isGeneratedIn, serveInDev } from './dev-server.ts';
import { reportTo, rethrowForAstro } from './messages.ts';
import { allowSourcesAt } from './outside-root.ts';
import { completeOutput, removeLastOutput } from './output.ts';
import { type PartOverrides, virtualModules } from './virtual-modules.ts';

/** Astro compiles the routes itself, so the installed package has them as source too. */
const ASTRO_SOURCES = path.join(packageRoot, 'src/astro');

const ROUTES = {
  '': 'home',
  search: 'search',
  compare: 'compare',
  'bugs/[id]': 'bug',
  'advisories/[advisory]': 'advisory',
  'guides/[...slug]': 'guide',
  'products/[product]': 'product',
  'products/[product]/releases/[version]': 'release',
  'products/[product]/streams/[stream]': 'stream',
  '[folder]/[former]': 'moved',
  '[...page]': 'list',
};

export interface Mounting {
  /** Reads the site folder's settings. It is called again whenever the dev server restarts. */
  open: (host: AstroConfig) => SiteFolder;
  render: (site: SiteFolder, command: string, report: Report) => Promise<Rendering>;
  /** With a slash at each end. */
  prefix?: string;
  components?: PartOverrides;
}

type ConfigUpdate = Parameters<HookParameters<'astro:config:setup'>['updateConfig']>[0];

/** What bugbook decides when its pages are the whole site. In a host's site it changes nothing. */
const wholeSiteConfig = ({ origin, base }: SiteFolder): ConfigUpdate => ({
  site: origin,
  base,
  trailingSlash: 'always',
  // The default drops the white space between elements, which runs their words together when copied.
  compressHTML: true,
  // The Content-Security-Policy allows no inline script or style.
  build: { concurrency: 16, inlineStylesheets: 'never' },
  vite: { build: { assetsInlineLimit: 0 } },
});

/** The integration, given a way to open and render a site. */
export function mount({ open, render, prefix = '/', components = {} }: Mounting): AstroIntegration {
  const isWholeSite = prefix === '/';
  const patternOf = (route: string): string => (prefix + route).replace(/(?<=.)\/$/, '');
  let site: SiteFolder;
  let config: AstroConfig;
  let rendering: Promise<Rendering> | undefined;
  let currentRendering: () => Promise<Rendering>;

  return {
    name: 'bugbook',
    hooks: {
      'astro:config:setup'({
        config: host,
        command,
        logger,
        injectRoute,
        updateConfig,
        addWatchFile,
      }) {
        try {
          site = open(host);
        } catch (error) {
          rethrowForAstro(error);
        }
        rendering = undefined;
        currentRendering = () => (rendering ??= render(site, command, reportTo(logger)));
        settingsFiles(site.root).forEach(addWatchFile);

        if (isWholeSite) updateConfig(wholeSiteConfig(site));
        // Only one of the two may publish a shared public/. Astro would include its hidden files.
        if (path.resolve(fileURLToPath(host.publicDir)) === site.public) {
          if (isWholeSite)
            updateConfig({ publicDir: pathToFileURL(path.join(site.private, 'none/')) });
          else site = { ...site, public: undefined };
        }

        for (const [route, name] of Object.entries(
          isWholeSite ? { ...ROUTES, 404: '404' } : ROUTES,
        )) {
          const entrypoint = pathToFileURL(path.join(ASTRO_SOURCES, 'routes', `${name}.astro`));
          injectRoute({ pattern: patternOf(route), entrypoint, prerender: true });
        }
        const modules = virtualModules({
          root: fileURLToPath(host.root),
          partsFolder: path.join(ASTRO_SOURCES, 'parts'),
          components,
          // A host's site and the dev server add scripts and styles that the policy would block.
          placement: { isWholeSite, hasPolicy: isWholeSite && command === 'build' },
          snapshotFile: async () => (await currentRendering()).snapshotFile,
        });
        const server = { watch: { ignored: [isGeneratedIn(site)] } };
        updateConfig({ vite: { server, plugins: [modules, allowSourcesAt(ASTRO_SOURCES)] } });
      },

      'astro:config:done': (done) => void (config = done.config),

      'astro:server:setup': ({ server }) =>
        serveInDev(server, {
          site,
          config,
          prefix,
          rendering: currentRendering,
          onChange: () => (rendering = undefined),
        }),

      async 'astro:build:start'() {
        // This goes on beside Astro's work. A failure is reported when that is done.
        (await currentRendering()).finish().catch(() => {});
        removeLastOutput(config, prefix);
      },

      async 'astro:build:done'({ dir, assets }) {
        const pages = Object.keys(ROUTES).flatMap((route) => assets.get(patternOf(route)) ?? []);
        const { files, finish } = await currentRendering();
        await finish();
        completeOutput(path.join(fileURLToPath(dir), prefix), { base: site.base, pages, files });
      },
    },
  };
}
