import type { Directory } from './directory.ts';
import { bugAt } from './links.ts';
import type { Self } from '../enrich/naming.ts';
import { safeUrl } from '../markup/urls.ts';
import { commentAnchor, paths } from '../addresses/paths.ts';
import type { LinkResolver } from '../markup/html/write.ts';

/** Sends a link to a bug to its page here, and keeps any other link only if it is safe. */
export function resolverFor(self: Self, directory: Directory, base: string): LinkResolver {
  return (url) => {
    const id = bugAt(url, self, directory);
    if (id) return base + paths.bug(id) + commentAnchor(url);
    if (/^\/(?![/\\])/.test(url)) return base + url.slice(1);
    return url.startsWith('#') ? url : safeUrl(url);
  };
}
