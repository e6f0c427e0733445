// oxlint-disable-next-line typescript/triple-slash-reference
/// <reference path="./virtual.d.ts" />
import { file } from 'virtual:bugbook/snapshot';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { readSnapshot } from '../site/snapshot.ts';

export { placement } from 'virtual:bugbook/snapshot';

const snapshot = readSnapshot(file);

export const { frame, bugPages, notes, guides } = snapshot;

// Its problems were reported when the snapshot was made.
export const catalog: Catalog = buildCatalog(snapshot.sources, () => {});

export const href = (path: string): string => frame.base + path;
