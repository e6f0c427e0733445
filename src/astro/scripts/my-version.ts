import type { Dated } from '../../versions/timeline.ts';
import { base, element } from './dom.ts';

const keyOf = (product: string): string => `bugbook:${base}:${product}`;

// A browser may refuse storage; the version then lasts only as long as the address.
export function recallVersion(product: string): string {
  try {
    return localStorage.getItem(keyOf(product)) ?? '';
  } catch {
    return '';
  }
}

export function rememberVersion(product: string, version: string): void {
  try {
    localStorage.setItem(keyOf(product), version);
  } catch {}
}

export function offerVersions(releases: Dated[]): void {
  const options = releases
    .toReversed()
    .map(({ version, isYanked }) => element('option', { value: version }, isYanked && 'Withdrawn'));
  document.querySelector('#known-versions')?.replaceChildren(...options);
}
