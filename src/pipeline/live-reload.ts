import type { IncomingMessage, ServerResponse } from 'node:http';

const SCRIPT = '/.reload.js';
const EVENTS = '/.reload';

/** Reloads the open pages after a rebuild. It is added as pages are served, so `dist` never has it. */
export class LiveReload {
  readonly #listeners = new Set<ServerResponse>();

  inject(html: string): string {
    return html.replace('</head>', `<script src="${SCRIPT}"></script></head>`);
  }

  /** Answers a request if it is one of its own. */
  handle({ url }: IncomingMessage, response: ServerResponse): boolean {
    if (url === SCRIPT) {
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end(`new EventSource('${EVENTS}').onmessage = () => location.reload();`);
    } else if (url === EVENTS) {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      this.#listeners.add(response.on('close', () => this.#listeners.delete(response)));
    }
    return url === SCRIPT || url === EVENTS;
  }

  announce(): void {
    for (const listener of this.#listeners) listener.write('data: reload\n\n');
  }
}
