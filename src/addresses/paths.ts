import { slugOf } from '../text/slug.ts';

export const versionSlug = (version: string): string =>
  version.toLowerCase().replaceAll(/[^a-z\d._-]/g, '_');

/** Every address of the site, relative to its base. People paste these into release notes. */
export const paths = {
  bug: (id: string): string => `bugs/${id}/`,
  product: (product: string): string => `products/${product}/`,
  productBugs: (product: string): string => `products/${product}/bugs/`,
  component: (product: string, component: string): string =>
    `products/${product}/components/${component}/`,
  noComponent: (product: string): string => `products/${product}/no-component/`,
  state: (state: string, product?: string): string =>
    `${product ? `products/${product}/` : ''}states/${state}/`,
  stream: (product: string, stream: string): string =>
    `products/${product}/streams/${versionSlug(stream)}/`,
  release: (product: string, version: string): string =>
    `products/${product}/releases/${versionSlug(version)}/`,
  upgrade: (product: string, from: string, to: string): string =>
    `compare/?${new URLSearchParams({ product, from, to })}`,
  advisory: (name: string): string => `advisories/${slugOf(name)}/`,
  guide: (slug?: string): string => (slug ? `guides/${slug}/` : 'guides/'),
  page: (list: string, number: number): string => (number === 1 ? list : `${list}page/${number}/`),
  feed: (page: string): string => `${page}feed.xml`,
  site: 'api/site.json',
  /** Only on a site with several products. */
  rows: 'api/rows.json',
  timeline: (product: string): string => `api/products/${product}/releases.json`,
  releaseData: (product: string, version: string): string =>
    `api/products/${product}/releases/${versionSlug(version)}.json`,
  knownIssues: (product: string): string => `api/products/${product}/known-issues.json`,
  histories: (product: string): string => `api/products/${product}/bugs.json`,
};

/** Tracker text is anyone's, so its links pass on neither trust nor the reader's address. */
export const OUTSIDE_LINK = 'nofollow ugc noopener noreferrer';

/** The anchor on a bug's page for the comment that a link to its tracker names, if any. */
export const commentAnchor = (url: string): string =>
  /#c(\d+)$/.exec(url)?.[0].replace('#c', '#comment-') ?? '';
