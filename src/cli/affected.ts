import { findEntry, findProduct } from '../catalog/look-up.ts';
import { historyIn } from '../catalog/products.ts';
import { Timeline } from '../model/timeline.ts';
import { type Verdict, verdictOf } from '../model/verdict.ts';
import { loadCatalog } from '../pipeline/load-catalog.ts';
import { withWorkspace } from '../pipeline/workspace.ts';
import type { Run } from './run.ts';

interface Question {
  id: string;
  version: string;
  product?: string;
}

export async function affected(
  { site, report, print }: Run,
  question: Question,
): Promise<Question & Verdict> {
  const catalog = await withWorkspace({ site, report }, loadCatalog);
  const entry = findEntry(catalog, question.id);
  const [withVersions] =
    [...entry.histories].find(([, { sightings, fixes }]) => sightings.length + fixes.length > 0) ??
    entry.histories.keys();
  const product = question.product
    ? findProduct(catalog, question.product, site.settings.products)
    : catalog.products.find(({ name }) => name === withVersions);
  const verdict = verdictOf(
    historyIn(entry, { name: product?.name ?? '' }),
    question.version,
    product?.timeline ?? new Timeline([]),
  );
  const builds = entry.bug.fixedInBuilds?.join(', ');
  if (builds && verdict.answer !== 'fixed')
    verdict.evidence.push(`Builds with the fix: ${builds}.`);
  print(`${[verdict.answer, ...verdict.evidence].join('\n')}\n`);
  return { id: entry.bug.id, product: product?.name, version: question.version, ...verdict };
}
