import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import type { BugPage, Frame } from '../layouts/site.ts';
import { paths } from '../model/paths.ts';
import { digestOf } from './digest.ts';
import { listFiles } from './dist.ts';
import { shareFile, writeFiles } from './files.ts';
import type { Outputs } from './outputs.ts';

const ROUTE = '/bugs/[id]';

interface Job {
  pages: Promise<Map<string, BugPage>>;
  frame: Frame;
  outputs: Outputs;
  onPage: (count: number) => void;
}

/**
 * Has Astro render only the bug pages that changed, and takes the others from the last site.
 * It also writes them itself, since Astro's asynchronous writes take longer than rendering does.
 */
export function bugPageWriter({ pages, frame, outputs, onPage }: Job): AstroIntegration {
  const frameDigest = digestOf(JSON.stringify(frame));

  async function writePage(
    id: string,
    folder: string,
    render: () => Promise<Buffer>,
  ): Promise<void> {
    const { view, bodyKey } = (await pages).get(id) as BugPage;
    const earlier = outputs.claim(fileOf(id), [frameDigest, view, bodyKey]);
    if (earlier) shareFile(earlier, path.join(folder, fileOf(id)));
    else writeFiles(folder, [[fileOf(id), await render()]]);
  }

  return {
    name: 'bugbook:bug-pages',
    hooks: {
      'astro:build:start': ({ setPrerenderer }) =>
        setPrerenderer((astro, { outputDirectories }) => {
          const folder = fileURLToPath(outputDirectories.client);
          // As with any page, a file from public/ comes first.
          const copied = new Set(listFiles(folder));
          return {
            ...astro,
            async render(request, options) {
              if (options.routeData.route !== ROUTE) return astro.render(request, options);
              const id = request.url.split('/').at(-2) ?? '';
              const render = async (): Promise<Buffer> => {
                const result = await astro.render(request, options);
                const response = result instanceof Response ? result : result.response;
                return Buffer.from(await response.arrayBuffer());
              };
              if (!copied.has(fileOf(id))) await writePage(id, folder, render);
              onPage(1);
              return { response: new Response() };
            },
          };
        }),
    },
  };
}

const fileOf = (id: string): string => `${paths.bug(id)}index.html`;
