// Astro needs a project, and a site folder has none of its own.
import fs from 'node:fs';
import { findPackageJSON } from 'node:module';
import path from 'node:path';
import type { AstroInlineConfig } from 'astro';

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
