import type { Link } from '../bug/link.ts';
import type { Neighbours } from '../catalog/bug-view.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { resolveRelations } from '../catalog/relations.ts';
import type { Workspace } from '../run/workspace.ts';
import { findSimilarTask } from './search-tasks.ts';
import type { TextSummary } from './text-part.ts';
import type { Texts } from './texts.ts';

/** In the order of the catalog. */
export async function findNeighbours(
  { site, threads }: Workspace,
  { entries, byId, directory, isUnpublished }: Catalog,
  { parts, ids, summaries }: Texts,
): Promise<Neighbours[]> {
  const contexts = entries.map(({ bug: { components, created } }) => ({ components, created }));
  const finding = threads.beside(findSimilarTask, { parts, ids }, contexts);
  const mentions = new Map(
    entries.map((entry, position) => {
      const { mentions: found, bugLinks } = summaries[position] as TextSummary;
      // Without threads the catalog has no mentions, so those of the published text stand in.
      const linked = site.settings.publish.discussion
        ? []
        : bugLinks.flatMap(({ id }): Link[] => (id ? [{ type: 'mentions', id }] : []));
      return [entry, [...found, ...linked].filter((link) => !isUnpublished(link))];
    }),
  );
  const relations = resolveRelations(byId, directory, mentions);
  const similar = await finding;
  return entries.map((entry, position) => ({
    relations: (relations.get(entry) ?? []).map((link) => ({ ...link, entry: undefined })),
    similar: similar[position]?.map((other) => ids[other] as string) ?? [],
  }));
}
