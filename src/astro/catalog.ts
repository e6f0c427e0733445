// Building it takes a while, so a bug's page does not import this, and a dev server shows that sooner.
// oxlint-disable-next-line typescript/triple-slash-reference
/// <reference path="./virtual.d.ts" />
import { file } from 'virtual:bugbook/snapshot';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { readSources } from '../site/snapshot.ts';

// Its problems were reported when the snapshot was made.
export const catalog: Catalog = buildCatalog(readSources(file), () => {});
