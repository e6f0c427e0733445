import { distinct } from '../text/distinct.ts';

/** Errata named as Red Hat names them, Fedora's updates, and GitHub's advisories. */
const ADVISORY =
  /\b(?:[A-Z]{2}[SBE]A-\d{4}[:-]\d{3,6}|FEDORA(?:-EPEL)?-\d{4}-[\da-f]{4,10}|GHSA(?:-[a-z\d]{4}){3})\b/g;

export function advisoriesIn(text: string): string[] {
  const found = text.match(ADVISORY) ?? [];
  return distinct(found.map((name) => name.replace(/^(\w\w[SBE]A-\d{4})-/, '$1:')));
}

export const startsWithAdvisory = (text: string): boolean =>
  text.slice(0, 40).search(ADVISORY) === 0;

export function advisoryUrl(name: string): string | undefined {
  if (name.startsWith('RH')) return `https://access.redhat.com/errata/${name}`;
  if (name.startsWith('FEDORA')) return `https://bodhi.fedoraproject.org/updates/${name}`;
  return name.startsWith('GHSA') ? `https://github.com/advisories/${name}` : undefined;
}

/** An erratum keeps its number when its kind changes, as from RHEA to RHBA. */
export function advisoryKey(name: string): string {
  return name.toUpperCase().replace(/^(\w\w)[SBE]A-/, '$1A-');
}
