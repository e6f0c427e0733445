import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

export const TOKEN = 'right+key/0123456789';

export const json = (body, status = 200, headers = {}) => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  text: JSON.stringify(body),
});

export const html = (status, headers = {}) => ({
  status,
  headers: { 'content-type': 'text/html', ...headers },
  text: '<html><body>Please wait</body></html>',
});

export const redirect = (location) => ({ status: 301, headers: { location }, text: '' });

export const DROP = (response) => response.destroy();
export const STALL = () => {};
export const BREAK_OFF = (response) => {
  response.writeHead(200, { 'content-type': 'application/json', 'content-length': 999 });
  response.write('{"half":', () => response.destroy());
};

/** A tracker on loopback. Subclasses give `answer`, and tests script faults on top of it. */
export class TrackerServer {
  /** By number. Besides their content: `isHidden` from anonymous readers, `isOpen`, `updated`. */
  bugs = new Map();
  requests = [];
  /** The bugs that were sent whole, in order. */
  delivered = [];
  /** Nothing can be read without a login. */
  isPrivate = false;
  /** The tracker's clock, which tests move on by hand. */
  now = Date.parse('2026-03-01T12:00:00Z');
  #faults = [];
  #server;

  constructor(count = 0, habits = {}) {
    for (let number = 1; number <= count; number++) this.add(number);
    this.habits = habits;
  }

  add(number, fields = {}) {
    const [title, updated] = [`Fault ${number}`, Date.parse('2026-02-01T09:00:00Z')];
    this.bugs.set(number, { number, title, updated, isOpen: true, comments: [], ...fields });
    return this;
  }

  /** Changes a bug an hour after the last thing that happened, and lets another hour pass. */
  change(number, fields) {
    Object.assign(this.bugs.get(number), { updated: this.now + 3_600_000 }, fields);
    this.now += 7_200_000;
  }

  /** Answers the next requests whose address matches with these replies, one each. */
  fail(pattern, ...replies) {
    this.#faults.push({ pattern, replies });
  }

  failAlways(pattern, reply) {
    this.#faults.push({ pattern, replies: [reply], isLasting: true });
  }

  recover() {
    this.#faults = [];
  }

  async start(tls) {
    const handle = (request, response) => this.#handle(request, response);
    this.#server = tls ? https.createServer(tls, handle) : http.createServer(handle);
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    this.url = `${tls ? 'https' : 'http'}://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #handle(request, response) {
    const { url: target, headers, method } = request;
    const body = method === 'POST' ? await text(request) : undefined;
    const url = new URL(target, this.url);
    const address = decodeURIComponent(target.replaceAll('+', ' '));
    this.requests.push({ address, headers });
    const fault = this.#faults.find(
      ({ pattern, replies }) => replies.length > 0 && pattern.test(address),
    );
    const scripted = fault?.isLasting ? fault.replies[0] : fault?.replies.shift();
    // A scripted function may answer by itself, or only change something and return `true`.
    if (typeof scripted === 'function' && scripted(response) !== true) return;
    const reply =
      typeof scripted === 'object'
        ? scripted
        : this.answer(url.pathname, url.searchParams, headers, body);
    response.writeHead(reply.status, { date: new Date(this.now).toUTCString(), ...reply.headers });
    response.end(reply.text);
  }
}

export const isoOf = (time) => new Date(time).toISOString().replace(/\.\d+/, '');
