// oxlint-disable-next-line typescript/triple-slash-reference
/// <reference path="./virtual.d.ts" />
import { file } from 'virtual:bugbook/snapshot';
import type { RenderedBody } from '../site/body.ts';
import { type BugPage, readSnapshot } from '../site/snapshot.ts';
import { rowReader } from '../site/text-part.ts';

export { placement } from 'virtual:bugbook/snapshot';

const snapshot = readSnapshot(file);

export const { frame, asOf, keptPages, notes, guides } = snapshot;

export const href = (path: string): string => frame.base + path;

/** In the order in which their bodies are quickest to read. */
export const idsToRender: string[] = snapshot.views.flatMap(({ ids }) => ids);

export const bodyOf: (id: string) => RenderedBody = rowReader(snapshot.parts, 'bodies');

const viewOf = rowReader(snapshot.views, 'views');

export const bugPage = (id: string): BugPage => ({
  view: JSON.parse(viewOf(id)),
  body: bodyOf(id),
});
