import { z } from 'zod';
import type { TrackerSettings } from '../../../settings/trackers.ts';
import { objectsOf, stringOf } from '../../../readers/containers/json.ts';
import type { Client } from '../../../sync/client.ts';
import type { Issue } from './api.ts';

// A token with scopes works only at Atlassian's gateway, which serves each site under its id.

export const isAtlassianHost = (url: string): boolean =>
  /\.(?:atlassian\.(?:net|com)|jira\.com)$/.test(new URL(url).hostname);

export const isGatewayUrl = (url: string): boolean => /\/ex\/jira\/[\w-]+$/.test(url);

/** Without a setting, only a token for one of Atlassian's own hosts goes to its gateway. */
export const gatewayFor = ({ gateway, url }: TrackerSettings): string | undefined =>
  gateway ?? (isAtlassianHost(url) ? 'https://api.atlassian.com' : undefined);

const tenantSchema = z.object({ cloudId: z.string().regex(/^[\w-]+$/) });

/** The address at which a gateway serves the site, if the site tells its id. */
export async function addressAtGateway(gateway: string, site: Client): Promise<string | undefined> {
  const { body } = await site.get(site.urlOf('/_edge/tenant_info'), { isAnonymous: true });
  const { data } = tenantSchema.safeParse(body);
  return data && `${gateway}/ex/jira/${data.cloudId}`;
}

/** A page's links are made from these addresses, in which the gateway names itself. */
export function linkToSite(issue: Issue, site: string): Issue {
  const move = (url: unknown): string | undefined =>
    stringOf(url)?.replace(/^.+?(?=\/rest\/api\/)/, () => site);
  const { attachment } = issue.fields;
  const files = objectsOf(attachment).map((file) => ({ ...file, content: move(file.content) }));
  return {
    ...issue,
    self: move(issue.self),
    fields: { ...issue.fields, attachment: attachment && files },
  };
}
