import { idInAddress, idSeenFrom, type Self } from '../enrich/naming.ts';
import { referenceInUrl } from '../trackers/reference.ts';
import type { Directory } from './directory.ts';

/** Whether a link is to some bug, with a page here or not. */
export const isBugLink = (url: string): boolean => Boolean(idInAddress(url) ?? referenceInUrl(url));

/** The id of the page that a link in one bug's text means, if there is such a page. */
export function bugAt(url: string, self: Self, directory: Directory): string | undefined {
  const [localId, target] = [idInAddress(url), referenceInUrl(url)];
  return localId
    ? directory.byId(localId)
    : target && directory.byReference(target, idSeenFrom(self, target));
}
