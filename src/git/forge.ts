// The addresses of a repository on the web.
import type { Masker } from '../privacy/masking/masker.ts';

/** Any other host may be internal, though nothing in its name shows it. */
const PUBLIC_HOSTS = new Set(['github.com', 'gitlab.com', 'codeberg.org', 'bitbucket.org']);

interface Layout {
  commit: string;
  pull?: string;
  tag?: string;
}

const LAYOUTS: Record<string, Layout> = {
  github: { commit: 'commit', pull: 'pull', tag: 'releases/tag' },
  gitlab: { commit: '-/commit', pull: '-/merge_requests', tag: '-/tags' },
  codeberg: { commit: 'commit', pull: 'pulls', tag: 'src/tag' },
  bitbucket: { commit: 'commits', pull: 'pull-requests' },
};

export interface Forge {
  /** `owner/name` in lower case, when it is known. */
  slug?: string;
  /** Gives nothing unless the repository's address may be published. */
  link: (kind: keyof Layout, name: string | number) => string | undefined;
}

/** The last part of `owner/name`, which a fork or a change of owner keeps. */
export const repositoryName = (slug: string): string => slug.slice(slug.lastIndexOf('/') + 1);

/** Takes git's `user@host:path` too, and drops the `.git` at the end. */
export const addressOfRemote = (remote: string): URL | null =>
  URL.parse(remote.replace(/^([\w.-]+@[\w.-]+):\/?/, 'ssh://$1/').replace(/(?:\.git)?\/*$/, ''));

/** `url` is the setting. Without it the clone's remote serves, if it is plainly public. */
export function findForge(url: string | undefined, remote = '', masker: Masker): Forge {
  const address = addressOfRemote(url ?? remote);
  if (!address?.hostname) return { link: () => undefined };
  const { hostname, username, password, protocol } = address;
  const pathname = address.pathname.replace(/\/$/, '');
  const home = (url ? address.origin : `https://${hostname}`) + pathname;
  const hasLogin = Boolean(password || (username && protocol !== 'ssh:'));
  const isPublic = url || (PUBLIC_HOSTS.has(hostname) && !hasLogin && !masker.find(home).length);
  const [, layout = { commit: 'commit' }] =
    Object.entries(LAYOUTS).find(([name]) => hostname.includes(name)) ?? [];
  return {
    slug: pathname.slice(1).toLowerCase(),
    link(kind, name) {
      const encoded = String(name).split('/').map(encodeURIComponent).join('/');
      return isPublic && layout[kind] ? `${home}/${layout[kind]}/${encoded}` : undefined;
    },
  };
}
