import { type Mention, mentionsIn } from '../trackers/mentions.ts';
import { idOf } from '../trackers/reference.ts';
import { isTracked, type Reference } from '../bug/reference.ts';
import type { Catalog } from './catalog.ts';

/**
 * Finds the bugs that a text outside the site mentions. It is read as if written in each of the
 * site's trackers, so `#12` means a bug only where all such readings agree on which.
 */
export function mentionFinder({
  addresses,
  directory,
}: Pick<Catalog, 'addresses' | 'directory'>): (text: string) => Mention[] {
  const home = ({ tracker, origin, key }: Reference): string =>
    `${tracker} ${origin} ${key.replace(/\d+$/, '')}`;
  const references = addresses.map(({ reference }) => reference).filter(isTracked);
  const homes = [...new Map(references.map((reference) => [home(reference), reference])).values()];
  const pageOf = ({ target }: Mention): string | undefined =>
    directory.byReference(target, idOf(target));

  return (text) => {
    const readings = homes.flatMap((own) =>
      mentionsIn(text, { own, projects: directory.projects }),
    );
    return [...Map.groupBy(readings, ({ start }) => start).values()]
      .flatMap((rivals) => {
        const keys = new Set(rivals.map(({ target }) => target.key));
        const pages = new Set(rivals.flatMap((rival) => pageOf(rival) ?? []));
        return keys.size > 1 || pages.size > 1 ? [] : (rivals.find(pageOf) ?? rivals[0] ?? []);
      })
      .toSorted((a, b) => a.start - b.start);
  };
}
