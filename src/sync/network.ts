import tls from 'node:tls';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import { InputError } from '../problems/diagnostic.ts';
import { MAX_FILE_BYTES } from '../problems/limits.ts';

let dispatcher: Dispatcher | undefined;
let hasAuthorities = false;

/** Node's own list includes NODE_EXTRA_CA_CERTS; the system's obeys SSL_CERT_FILE and SSL_CERT_DIR. */
function trustSystemAuthorities(): void {
  tls.setDefaultCACertificates([
    ...tls.getCACertificates('default'),
    ...tls.getCACertificates('system'),
  ]);
  hasAuthorities = true;
}

/** Reads a proxy from the environment. As in curl, the scheme is optional. */
function proxyIn(variable: string): string | undefined {
  const value = process.env[variable] ?? process.env[variable.toUpperCase()];
  return value && !value.includes('://') ? `http://${value}` : value;
}

function connect(): Dispatcher {
  try {
    // The client has one time limit for a whole reply, so undici's own are off.
    return new EnvHttpProxyAgent({
      httpProxy: proxyIn('http_proxy'),
      httpsProxy: proxyIn('https_proxy'),
      headersTimeout: 0,
      bodyTimeout: 0,
      maxResponseSize: MAX_FILE_BYTES,
    });
  } catch {
    // The value is not quoted, since it may hold a password.
    throw new InputError({
      message: 'HTTPS_PROXY or HTTP_PROXY is not an address such as http://proxy.example.com:3128',
    });
  }
}

/** Reads the body too, so that a reply that breaks off or stalls is retried like one that never came. */
export async function fetchWhole(request: Request): Promise<Response> {
  const { url, method, headers, signal } = request;
  if (!hasAuthorities && url.startsWith('https:')) trustSystemAuthorities();
  dispatcher ??= connect();
  const response = await fetch(url, {
    method,
    headers: [...headers],
    body: request.body && (await request.text()),
    signal,
    dispatcher,
    redirect: 'manual',
  });
  const body = await response.text();
  return new Response(body || null, {
    // A `Response` cannot hold the made-up statuses of some firewalls.
    status: Math.min(response.status, 599),
    headers: [...response.headers],
  });
}

export interface NetworkFault {
  cause: string;
  hint: string;
  isPassing: boolean;
}

const CAUSES: [RegExp, string][] = [
  [/^ECONNREFUSED/, 'the connection was refused'],
  [/^(?:ENOTFOUND|EAI_AGAIN)/, 'the host name was not found'],
  [/^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH)/, 'the connection was dropped'],
  [/^(?:ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)/, 'the connection timed out'],
];

export function networkFaultOf(error: Error): NetworkFault {
  let root: NodeJS.ErrnoException = error;
  while (root.cause instanceof Error) root = root.cause;
  const code = String(root.code);
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return {
      cause: `its certificate is not trusted: ${root.message.split(';')[0]}`,
      hint: "Name your organisation's CA file in NODE_EXTRA_CA_CERTS or SSL_CERT_FILE.",
      isPassing: false,
    };
  }
  const refusal = /^Proxy response \((4\d\d)\)/.exec(root.message)?.[1];
  if (refusal) {
    return {
      cause: `the proxy refused with status ${refusal}`,
      hint: 'Check HTTPS_PROXY, with its login, and NO_PROXY.',
      isPassing: false,
    };
  }
  return {
    cause: CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? root.message,
    hint: 'Check the address, the network, and HTTPS_PROXY and NO_PROXY.',
    isPassing: !/^ERR_SSL|EXCEEDED_MAX_SIZE/.test(code) && !root.message.startsWith('bad port'),
  };
}
