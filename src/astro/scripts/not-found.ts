// A static host knows one spelling of a bug's address. This leads the others there.
import { paths } from '../../addresses/paths.ts';
import { type Manifest, searchPaths } from '../../search/index-format.ts';
import { matchId } from '../../search/query/match-id.ts';
import { IndexReader } from '../../search/query/reader.ts';
import { base, fetchJson } from './dom.ts';

async function goToBug(written: string): Promise<void> {
  const typed = decodeURIComponent(written);
  const index = new IndexReader(await fetchJson<Manifest>(searchPaths.manifest), fetchJson);
  const [hit, another] = (await matchId(typed, index))?.hits ?? [];
  if (!hit) return;
  const [id] = await index.row(hit.bug);
  const path = base + paths.bug(id);
  // Several projects can have a bug with one number.
  if (another) location.replace(`${base}search/#${new URLSearchParams({ q: `#${typed}` })}`);
  else if (path !== location.pathname) location.replace(path + location.search + location.hash);
}

const written = /^bugs\/([^/]+)\/?$/.exec(location.pathname.slice(base.length))?.[1];
// If the index cannot be read, the page already says all that is known.
if (written) goToBug(written).catch(() => {});
