// Works out what each page shows, and so which pages need to be made.
import path from 'node:path';
import { paths } from '../addresses/paths.ts';
import { bugViewOf, type Neighbours } from '../catalog/bug-view.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { type TextPart, writePart } from './text-part.ts';
import type { Texts } from './texts.ts';

/** Tells whether the page at a path need not be made. `shown` gives all that it shows, as text. */
export type IsKept = (page: string, shown: () => string) => boolean;

/** Writes the views of the bugs whose pages are to be made, and gives the parts that hold them. */
export function writeBugViews(
  catalog: Catalog,
  { parts, ids, keys, summaries }: Texts,
  neighbours: Neighbours[],
  { folder, isKept }: { folder: string; isKept: IsKept },
): TextPart[] {
  const positions = new Map(ids.map((id, position) => [id, position]));
  return parts.flatMap((part, index) => {
    const views = new Map<string, string>();
    for (const id of part.ids) {
      const position = positions.get(id) as number;
      const view = JSON.stringify(
        bugViewOf(catalog.entries[position] as Entry, neighbours[position] as Neighbours, catalog),
      );
      const shown = (): string =>
        view + keys.get(id) + JSON.stringify(summaries[position]?.bugLinks);
      if (!isKept(paths.bug(id), shown)) views.set(id, view);
    }
    if (views.size === 0) return [];
    const own = path.join(folder, String(index));
    writePart(own, { views: [...views.values()] });
    return { folder: own, ids: [...views.keys()] };
  });
}
