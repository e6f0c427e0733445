import { z } from 'zod';
import type { Client } from '../../../sync/client.ts';
import { isWithheld, pagesOf } from './api.ts';

const releaseSchema = z.object({
  tag_name: z.string(),
  html_url: z.string(),
  draft: z.boolean(),
  prerelease: z.boolean(),
  published_at: z.string().nullable(),
});

/** A repository's published releases, without their notes and files. */
export async function fetchReleases(
  client: Client,
  repository: string,
  announce: (line: string) => void,
): Promise<object[]> {
  const url = client.urlOf(`/repos/${repository}/releases`, { per_page: '100' });
  const pages = await Array.fromAsync(pagesOf(client, url, releaseSchema, isWithheld));
  if (pages.length === 0)
    announce('its releases could not be read; a token needs the right to read contents');
  return pages.flat().flatMap((release) => (release.draft ? [] : releaseSchema.parse(release)));
}
