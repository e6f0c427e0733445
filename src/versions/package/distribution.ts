// A distribution's release is written here as builds are tagged for it: `fc26`, `el7`.

const FAMILIES = {
  el: /^(?:el|rhel|(?:fedora )?epel|red hat enterprise linux|centos(?: stream| linux)?)$/i,
  fc: /^(?:fc?|fedora(?: linux| core)?)$/i,
};

/** `fc` or `el`, for the name of a distribution or of a tracker's product. */
export function distributionFamily(name = ''): string | undefined {
  const words = name.replace(/ \d+$/, '');
  return Object.entries(FAMILIES).find(([, names]) => names.test(words))?.[0];
}

/** Reads `Fedora 26`, `f26`, `EPEL 7` or /etc/fedora-release. A plain number needs its family. */
export function parseRelease(typed: string, family?: string): string | undefined {
  const [, name = '', number] =
    /^([a-z ]{0,40}?)(?: release)?[ -]?(\d\d?)(?: \(.*\))?$/i.exec(typed.trim()) ?? [];
  const own = name ? distributionFamily(name) : family;
  return own && number && `${own}${Number(number)}`;
}

export const releaseName = (release: string): string =>
  release.replace('fc', 'Fedora ').replace(/^el/, 'Enterprise Linux ');

/** How many releases `a` comes after `b`. NaN for two distributions, so that no comparison holds. */
export function releasesAfter(a = '', b = ''): number {
  return a && a.slice(0, 2) === b.slice(0, 2) ? Number(a.slice(2)) - Number(b.slice(2)) : NaN;
}

/** A Fedora release comes out at least this long after the earliest day on which it can branch. */
const BRANCH_TO_RELEASE = 70 * 86_400_000;

/** The first Fedora release that surely was not yet out on some day. */
export function firstReleasedAfter(day: string): string {
  const branched = new Date(Date.parse(day) - BRANCH_TO_RELEASE).toISOString();
  return firstBranchedAfter(branched.slice(0, 10));
}

/**
 * The first Fedora release that surely took a fix of some day from Rawhide. Since Fedora 21 one has
 * branched every February, and one between the middle of July and the end of August.
 */
export function firstBranchedAfter(day: string): string {
  const branchings = ['02-01', '07-15'].filter((earliest) => day.slice(5) >= earliest).length;
  return `fc${Math.max(21, 20 + (parseInt(day) - 2014) * 2 + branchings)}`;
}
