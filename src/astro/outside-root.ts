import fs from 'node:fs';
import { normalize } from 'node:path';
import type { Plugin } from 'vite';
import { isInside } from '../files/paths.ts';

/**
 * Lets Astro use components from a folder outside the project, as those of the command line and of a
 * linked package are.
 */
export function allowSourcesAt(folder: string): Plugin {
  return {
    name: 'bugbook:outside-root',
    enforce: 'pre',
    configResolved: ({ server }) => void server.fs.allow.push(folder.replaceAll('\\', '/')),
    // Astro cannot find a component's script if its path shares no folder with the project's.
    // Each of ours has only one, which is a file of its own.
    load: {
      order: 'pre',
      filter: { id: /\.astro\?astro&type=script&/ },
      handler(id) {
        const file = normalize(id.slice(0, id.indexOf('?')));
        const script =
          isInside(folder, file) && /<script src=("[^"]+")/.exec(fs.readFileSync(file, 'utf8'));
        if (!script) return undefined;
        return this.environment.config.consumer === 'client' ? `import ${script[1]};` : '';
      },
    },
  };
}
