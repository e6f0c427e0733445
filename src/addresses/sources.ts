import type { Source } from '../versions/answer.ts';
import { paths } from './paths.ts';

/** The bug and the line of versions that a verdict is about. */
export interface Subject {
  id: string;
  /** The product's slug. */
  product: string;
  /** The bug in its tracker. */
  sourceUrl?: string;
}

/** Where a verdict's source is. `base` is the site's, and `spell` gives a release's own spelling, if it has a page. */
export function sourceAddress(
  source: Source | undefined,
  { id, product, sourceUrl }: Subject,
  base: string,
  spell: (version: string) => string | undefined,
): string | undefined {
  if (!source) return undefined;
  const page = base + paths.bug(source.bug ?? id);
  const release = source.release && spell(source.release);
  if (release) return base + paths.release(product, release);
  if (source.advisory) return base + paths.advisory(source.advisory);
  if (source.path) return base + source.path;
  if (source.comment !== undefined) return `${page}#comment-${source.comment}`;
  if (source.isWorkaround) return `${page}#workaround`;
  return source.url ?? (source.isRecord ? sourceUrl : undefined) ?? `${page}#versions`;
}
