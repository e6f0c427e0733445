// oxlint-disable-next-line typescript/triple-slash-reference
/// <reference path="./virtual.d.ts" />
import { file } from 'virtual:bugbook/snapshot';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { bugViewOf } from '../catalog/bug-view.ts';
import type { Entry } from '../catalog/entry.ts';
import type { RenderedBody } from '../site/body.ts';
import { type BugPage, readSnapshot } from '../site/snapshot.ts';
import { bodyReader } from '../site/text-part.ts';

export { placement } from 'virtual:bugbook/snapshot';

const snapshot = readSnapshot(file);

export const { frame, keptPages, notes, guides } = snapshot;

// Its problems were reported when the snapshot was made.
export const catalog: Catalog = buildCatalog(snapshot.sources, () => {});

export const href = (path: string): string => frame.base + path;

/** In the order in which their bodies are quickest to read. */
export const idsToRender: string[] = snapshot.parts
  .flatMap(({ ids }) => ids)
  .filter((id) => snapshot.neighbours.has(id));

export const bodyOf: (id: string) => RenderedBody = bodyReader(snapshot.parts);

export function bugPage(id: string): BugPage {
  const neighbours = snapshot.neighbours.get(id) ?? { relations: [], similar: [] };
  return { view: bugViewOf(catalog.byId.get(id) as Entry, neighbours, catalog), body: bodyOf(id) };
}
