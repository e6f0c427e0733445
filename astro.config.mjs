import { defineConfig } from 'astro/config';

// `bugbook render` adds the folders, the address and the base; see src/pipeline/astro.ts.
export default defineConfig({
  trailingSlash: 'always',
  // The default drops the white space between elements, which runs their words together when copied.
  compressHTML: true,
  // The Content-Security-Policy allows no inline script or style.
  build: { concurrency: 16, inlineStylesheets: 'never' },
  // Bug text is rendered from its tree, so Astro's own Markdown never runs.
  markdown: { syntaxHighlight: false },
  vite: {
    build: { assetsInlineLimit: 0 },
    // These keep the packages and PostCSS settings of a surrounding project out of the build.
    css: { postcss: {} },
    environments: { prerender: { resolve: { noExternal: true } } },
  },
});
