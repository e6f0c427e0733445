import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import sirv from 'sirv';
import { InputError } from '../model/diagnostic.ts';
import { builtBase } from './dist.ts';
import type { LiveReload } from './live-reload.ts';
import type { SiteFolder } from './site-folder.ts';

/** The real file that a path names, unless it is missing or a link leads it out of the folder. */
function fileIn(folder: string, pathname: string): string | undefined {
  try {
    const real = fs.realpathSync(
      path.join(folder, decodeURIComponent(pathname).replace(/\/$/, '/index.html')),
    );
    return real.startsWith(fs.realpathSync(folder) + path.sep) ? real : undefined;
  } catch {
    return undefined;
  }
}

/** Serves the built site on loopback, under the base that it was built for. */
export async function serveSite(
  site: SiteFolder,
  port: number,
  reload?: LiveReload,
): Promise<{ url: string; server: http.Server }> {
  const base = builtBase(site);
  const files = sirv(site.dist, { dev: true, etag: true });
  const sendPage = (response: http.ServerResponse, status: number, file: string): void => {
    fs.readFile(file, 'utf8', (_error, html = '') => {
      response
        .writeHead(status, {
          'content-type': 'text/html; charset=utf-8',
          'cache-control': 'no-cache',
        })
        .end(reload?.inject(html) ?? html);
    });
  };

  const server = http.createServer((request, response) => {
    if (reload?.handle(request, response)) return;
    const [pathname = '/'] = (request.url ?? '/').split('?');
    const inner = pathname.startsWith(base) ? pathname.slice(base.length - 1) : undefined;
    const file = inner && fileIn(site.dist, inner);
    if (!inner && (pathname === '/' || `${pathname}/` === base))
      response.writeHead(302, { location: base }).end();
    else if (!file) sendPage(response, 404, path.join(site.dist, '404.html'));
    else if (fs.statSync(file).isDirectory())
      response.writeHead(302, { location: `${path.posix.normalize(pathname)}/` }).end();
    else if (file.endsWith('.html')) sendPage(response, 200, file);
    else files(Object.assign(request, { url: inner }), response);
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new InputError({
      message: `Port ${port} is in use.`,
      hint: 'Choose another with --port.',
    });
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`, server };
}
