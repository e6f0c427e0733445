import type { Link } from './link.ts';

export const LISTING_KINDS = ['fixed', 'feature', 'known'] as const;

export type ListingKind = (typeof LISTING_KINDS)[number];

/** One entry of the release notes. Its section says what kind it is. */
export interface Listing {
  kind: ListingKind;
  /** A fix or known issue that cites no bug has a page of its own here. Any other change has none. */
  bugs: Omit<Link, 'type'>[];
  /** Only where the notes give the entry one. */
  title?: string;
  component?: string;
  /** Markdown. */
  note: string;
}

/** What one section of the release notes announces: a release, or an advisory between releases. */
export interface Shipment {
  product: string;
  /** No setting named the product, so the bugs that the notes list may name it better. */
  isProductGuessed?: boolean;
  stream: string;
  version?: string;
  /** A day, as `2017-06-20`. */
  date?: string;
  /** It comes from a tracker's list of releases, and not from release notes. */
  isFromTracker?: boolean;
  /** It comes from a file of known issues, which is imported apart from the release's own notes. */
  isFromKnownIssues?: boolean;
  /** The tracker marks it as a pre-release, whatever its version looks like. */
  isPrerelease?: boolean;
  /** It was withdrawn after it shipped. */
  isYanked?: boolean;
  advisories: string[];
  listings: Listing[];
}
