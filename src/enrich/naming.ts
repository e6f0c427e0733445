import type { Link, LinkType } from '../bug/link.ts';
import { idOf, mayShareTracker, qualifiedIdOf, urlOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import { findTracker } from '../trackers/table.ts';

/** The bug whose text is being read. */
export interface Self {
  id: string;
  reference: Reference;
}

/** The id of `target` as seen from one bug: its tracker's other bugs share its prefix. */
export function idSeenFrom({ id, reference }: Self, target: Reference): string {
  if (reference.tracker !== target.tracker) return idOf(target);
  if (!mayShareTracker(reference, target))
    return findTracker(target)?.numbering === 'site' ? qualifiedIdOf(target) : idOf(target);
  const bareId = idOf(reference, '');
  const hasPrefix = id !== idOf(reference) && id.endsWith(`-${bareId}`);
  return idOf(target, hasPrefix ? id.slice(0, -bareId.length - 1) : undefined);
}

export function linkTo(self: Self, type: LinkType, target: Reference): Link {
  return { type, id: idSeenFrom(self, target), url: urlOf(target) };
}

/** A mention links to the tracker or, when that is not known, to where its page would be. */
export function addressOf(self: Self, target: Reference): string {
  return urlOf(target) ?? `../${idSeenFrom(self, target)}/`;
}

export function idInAddress(url: string): string | undefined {
  return /^\.\.\/([\w-]+)\/$/.exec(url)?.[1];
}
