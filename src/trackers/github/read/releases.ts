import type { ReleaseRecord } from '../../../bug/record.ts';
import { type JsonObject, stringOf } from '../../../readers/containers/json.ts';
import type { ReadContext } from '../../../readers/context.ts';
import { dateReader } from '../../../readers/dates.ts';
import { parseTag } from '../../../versions/tag.ts';
import { locateRepository } from './address.ts';

export const isRelease = (value: JsonObject): boolean => 'tag_name' in value || 'tagName' in value;

/** Reads a release from the REST API or from `gh release list`. A draft is not public, and gives nothing. */
export function readRelease(release: JsonObject, context: ReadContext): ReleaseRecord[] {
  const tag = stringOf(release.tag_name ?? release.tagName);
  const published = 'published_at' in release ? release.published_at : release.publishedAt;
  // `gh` dates a draft in the year 1.
  const isUnpublished = published === null || stringOf(published)?.startsWith('0001');
  if (!tag || release.draft || release.isDraft || isUnpublished) return [];
  const { prefix = '', version = tag } = parseTag(tag) ?? {};
  return [
    {
      kind: 'release',
      product: locateRepository(release.html_url ?? release.url ?? context.source.url).repository,
      label: `${prefix} ${version}`.trim(),
      date: dateReader(context, `release ${tag}`)(stringOf(published))?.slice(0, 10),
      isPrerelease: (release.prerelease ?? release.isPrerelease) === true,
    },
  ];
}
