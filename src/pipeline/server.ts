import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import sirv from 'sirv';
import { InputError } from '../model/diagnostic.ts';
import { builtBase } from './dist.ts';
import type { SiteFolder } from './site-folder.ts';

/** Serves the built site on loopback, under the base that it was built for. */
export async function serveSite(
  site: SiteFolder,
  port: number,
): Promise<{ url: string; server: http.Server }> {
  const base = builtBase(site);
  const notFound = (response: http.ServerResponse): void => {
    fs.readFile(path.join(site.dist, '404.html'), (_error, page) => {
      response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    });
  };
  const files = sirv(site.dist, { dev: true, etag: true });

  const server = http.createServer((request, response) => {
    const url = request.url ?? '/';
    if (url.startsWith(base)) {
      request.url = url.slice(base.length - 1);
      files(request, response, () => notFound(response));
    } else if (url === '/' || `${url}/` === base) response.writeHead(302, { location: base }).end();
    else notFound(response);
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
