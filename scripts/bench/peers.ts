import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { dump } from 'js-yaml';
import { heading, text } from '../../src/markup/nodes.ts';
import { toMarkdown } from '../../src/markup/serialise.ts';
import { transform } from '../../src/markup/transform.ts';
import { readPage } from '../../src/store/read.ts';
import { filesAt } from '../../src/files/list.ts';
import { packageRoot } from '../../src/files/paths.ts';
import { readText } from '../../src/files/read.ts';
import { writeFiles } from '../../src/files/write.ts';
import { inTurn, type Measure, measure } from './measure.ts';

export type ReadyPage = [id: string, content: string];

/** The same bugs as plain pages: a title, the report, and a heading for each comment. */
export function readyPages(folder: string): ReadyPage[] {
  return filesAt(folder)
    .filter((file) => file.endsWith('.mdx'))
    .map((file) => {
      const { bug, body } = readPage({ text: readText(file), file });
      const comments = body.discussion.posts.flatMap(({ number, blocks }) => [
        heading(3, [text(`Comment ${number}`)]),
        ...blocks,
      ]);
      const blocks = transform([...body.report, ...body.attachments, ...comments], (node) =>
        node.type === 'mdxJsxFlowElement' ? node.children : undefined,
      );
      return [bug.id, `---\n${dump({ title: bug.title })}---\n\n${toMarkdown(blocks)}`];
    });
}

const STARLIGHT_FILES: [string, string][] = [
  [
    'package.json',
    JSON.stringify({
      type: 'module',
      dependencies: { astro: '^7.5', '@astrojs/starlight': '^0.43' },
    }),
  ],
  // With a sidebar of every page, Starlight's time would grow with the square of their number.
  [
    'astro.config.mjs',
    `import starlight from '@astrojs/starlight';
export default { integrations: [starlight({ title: 'Bugs', sidebar: [], pagination: false })] };`,
  ],
  [
    'src/content.config.ts',
    `import { defineCollection } from 'astro:content';
import { docsLoader } from '@astrojs/starlight/loaders';
import { docsSchema } from '@astrojs/starlight/schema';
export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
  ],
];

/** Starlight runs Pagefind itself. It is installed once, in the temporary folder. */
export function measureStarlight(pages: ReadyPage[]): Measure {
  const root = path.join(os.tmpdir(), 'bugbook-bench-starlight');
  for (const stale of ['src', 'dist', '.astro', 'node_modules/.astro', 'node_modules/.vite'])
    fs.rmSync(path.join(root, stale), { recursive: true, force: true });
  writeFiles(root, [
    ...STARLIGHT_FILES,
    ...pages.map(([id, content]): [string, string] => [`src/content/docs/bugs/${id}.mdx`, content]),
  ]);
  execSync('npm install --loglevel=error', { cwd: root, stdio: ['ignore', 'ignore', 'inherit'] });
  return measure(root, process.execPath, 'node_modules/astro/bin/astro.mjs', 'build', '--silent');
}

const HUGO_FILES: [string, string][] = [
  ['hugo.toml', "disableKinds = ['taxonomy', 'term', 'rss', 'sitemap', 'section', 'home']"],
  [
    'layouts/single.html',
    '<!doctype html><html lang="en"><title>{{ .Title }}</title><main data-pagefind-body><h1>{{ .Title }}</h1>{{ .Content }}</main></html>',
  ],
];

export function measureHugo(pages: ReadyPage[], root: string): Measure | undefined {
  if (spawnSync('hugo', ['version']).status !== 0) return undefined;
  // Hugo would take these for its shortcodes, even in code.
  const inert = (content: string): string => content.replaceAll(/\{\{(?=[<%])/g, '{{ ');
  writeFiles(root, [
    ...HUGO_FILES,
    ...pages.map(([id, content]): [string, string] => [`content/bugs/${id}.md`, inert(content)]),
  ]);
  const pagefind = path.join(packageRoot, 'node_modules/pagefind/lib/runner/bin.cjs');
  return inTurn(
    measure(root, 'hugo', '--quiet'),
    measure(root, process.execPath, pagefind, '--site', 'public'),
  );
}
