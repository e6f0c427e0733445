import fs from 'node:fs';
import { findPackageJSON } from 'node:module';
import path from 'node:path';
import type { AstroIntegration } from 'astro';
import { redirectsOf } from '../catalog/redirects.ts';
import { provideSite, type Site } from '../layouts/site.ts';
import { packageRoot } from './files.ts';
import type { SiteFolder } from './site-folder.ts';

/** The only packages that the site's sources import. */
const SITE_PACKAGES = ['astro', 'stemmer'];

/** The folders that pages are bundled from. */
const SITE_SOURCES = [
  'pages',
  'layouts',
  'components',
  'styles',
  'client',
  'model',
  'catalog',
  'search',
];

/** The site has no content collections, and looking for them takes a third of Astro's start. */
const BUILD_OPTIONS = { devOutput: false, sync: false };

/**
 * Astro writes into its root, and finds no compiled styles for sources outside it. So it gets a
 * root of its own in the site's work folder, with a copy of the sources and links to their packages.
 */
function prepareRoot(folder: SiteFolder): string {
  const root = path.join(fs.realpathSync(folder.work), 'astro');
  const copy = (from: string, to: string): void => {
    if (fs.existsSync(from))
      fs.cpSync(from, path.join(root, to), {
        recursive: true,
        dereference: true,
        filter: (file) => !file.endsWith('.test.ts'),
      });
  };
  for (const name of SITE_SOURCES) copy(path.join(packageRoot, 'src', name), `src/${name}`);
  copy(path.join(packageRoot, 'public'), 'public');
  copy(folder.public, 'public');
  fs.mkdirSync(path.join(root, 'node_modules'));
  for (const name of SITE_PACKAGES) {
    const manifest = findPackageJSON(name, import.meta.url) ?? '';
    fs.symlinkSync(path.dirname(manifest), path.join(root, 'node_modules', name), 'junction');
  }
  // Without these, the tools would look for the surrounding project's.
  fs.writeFileSync(path.join(root, 'package.json'), '{ "type": "module" }');
  fs.writeFileSync(path.join(root, 'tsconfig.json'), '{}');
  return root;
}

async function sitemapOf({ catalog, base }: Site): Promise<AstroIntegration> {
  const { default: sitemap } = await import('@astrojs/sitemap');
  const unlisted = new Set(['search/', ...redirectsOf(catalog).keys()]);
  return sitemap({
    filter: (url) => !unlisted.has(decodeURI(new URL(url).pathname).slice(base.length)),
  });
}

/** Renders the site's pages, and gives the folder that holds them. */
export async function runAstro(
  folder: SiteFolder,
  site: Site,
  pageWriter: AstroIntegration,
): Promise<string> {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  const [{ build }, { default: config }] = await Promise.all([
    import('astro'),
    import('../../astro.config.mjs'),
  ]);
  const root = prepareRoot(folder);
  const previous = process.cwd();
  process.chdir(root);
  provideSite(site);
  try {
    const logLevel = process.env.BUGBOOK_DEBUG ? 'warn' : 'silent';
    const integrations = folder.origin ? [pageWriter, await sitemapOf(site)] : [pageWriter];
    const { origin, base } = folder;
    await build(
      { ...config, root, integrations, configFile: false, site: origin, base, logLevel },
      BUILD_OPTIONS,
    );
  } finally {
    provideSite(undefined);
    process.chdir(previous);
  }
  return path.join(root, 'dist');
}
