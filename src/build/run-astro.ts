// Runs Astro for a site folder, which has no Astro project of its own.
import fs from 'node:fs';
import { findPackageJSON } from 'node:module';
import path from 'node:path';
import type { AstroInlineConfig, AstroIntegration } from 'astro';
import { mount } from '../astro/mount.ts';
import { redirectsOf } from '../catalog/redirects.ts';
import { type SiteFolder, siteUrlOf } from '../settings/site-folder.ts';
import type { Workspace } from '../run/workspace.ts';
import type { Rendered } from '../site/render.ts';

const PROGRESS_MILLISECONDS = 2000;

/** Astro writes into its root, so it gets an empty one at `folder`. Gives the settings for that. */
export function scratchProject(folder: string): AstroInlineConfig & { root: string } {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(path.join(folder, 'src/pages'), { recursive: true });
  const root = fs.realpathSync(folder);
  fs.mkdirSync(path.join(root, 'node_modules'));
  const astro = path.dirname(findPackageJSON('astro', import.meta.url) ?? '');
  fs.symlinkSync(astro, path.join(root, 'node_modules/astro'), 'junction');
  // Without these, the tools would use the surrounding project's settings and packages.
  fs.writeFileSync(path.join(root, 'package.json'), '{ "type": "module" }');
  fs.writeFileSync(path.join(root, 'tsconfig.json'), '{}');
  return {
    root,
    configFile: false,
    logLevel: process.env.BUGBOOK_DEBUG ? 'warn' : 'silent',
    devToolbar: { enabled: false },
    markdown: { syntaxHighlight: false },
    vite: { css: { postcss: {} } },
  };
}

async function createSitemap(
  site: SiteFolder,
  { catalog, keptPages }: Rendered,
): Promise<AstroIntegration[]> {
  if (!site.origin) return [];
  const { default: sitemap } = await import('@astrojs/sitemap');
  const unlisted = new Set(['search/', ...redirectsOf(catalog).keys()]);
  const integration = sitemap({
    // Astro does not know of the pages that are kept from the last site.
    customPages: [...keptPages].map((page) => siteUrlOf(site) + page),
    filter: (url) => !unlisted.has(decodeURI(new URL(url).pathname).slice(site.base.length)),
  });
  return [integration];
}

/** Astro tells nothing of its progress, so this counts the folders of bugs that it has written. */
function watchProgress(folder: string, onDone: (count: number) => void): NodeJS.Timeout {
  let counted = 0;
  return setInterval(() => {
    const count = fs.existsSync(folder) ? fs.readdirSync(folder).length : 0;
    onDone(count - counted);
    counted = count;
  }, PROGRESS_MILLISECONDS);
}

/** Has Astro make the pages of a rendering, and gives the folder of the whole site. */
export async function buildPages(
  { site, progress }: Workspace,
  rendering: Rendered,
): Promise<string> {
  const project = scratchProject(path.join(site.work, 'astro'));
  const built = path.join(project.root, 'dist');
  const [{ build }, sitemap] = await Promise.all([import('astro'), createSitemap(site, rendering)]);
  const timer = watchProgress(
    path.join(built, 'bugs'),
    progress('Rendering the site', rendering.catalog.entries.length),
  );
  // Astro writes into the current folder too, unless that holds its output.
  const previous = process.cwd();
  process.chdir(project.root);
  try {
    await build({
      ...project,
      integrations: [...sitemap, mount({ open: () => site, render: async () => rendering })],
      // The bundle runs in the scratch root, where it would find no packages.
      vite: { ...project.vite, environments: { prerender: { resolve: { noExternal: true } } } },
    });
  } finally {
    process.chdir(previous);
    clearInterval(timer);
  }
  return built;
}
