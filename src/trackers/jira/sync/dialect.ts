import type { TrackerSettings } from '../../../settings/trackers.ts';
import { namesOf, objectOf } from '../../../readers/containers/json.ts';
import type { Dialect } from '../../../sync/client.ts';
import { basicLogin } from '../../../sync/token.ts';
import { gatewayFor, isGatewayUrl } from './gateway.ts';

function loginHintFor(tracker: TrackerSettings): string | undefined {
  if (isGatewayUrl(tracker.url))
    return 'A token with scopes needs read:jira-work and read:jira-user.';
  return tracker.email && !gatewayFor(tracker)
    ? 'For a token with scopes, set `gateway: https://api.atlassian.com` on this tracker.'
    : undefined;
}

export function jiraDialect(tracker: TrackerSettings): Dialect {
  const { email } = tracker;
  return {
    loginHint: loginHintFor(tracker),
    sign(token, headers) {
      headers.set('authorization', email ? `Basic ${basicLogin(email, token)}` : `Bearer ${token}`);
    },
    // With an expired token Jira may answer 200, as it would to anyone.
    isBadLogin: ({ status, headers }) =>
      status === 401 ||
      /AUTHENTICATED_FAILED|AUTHENTICATION_DENIED/.test(headers.get('x-seraph-loginreason') ?? ''),
    complaintIn(body) {
      // The gateway words its own refusals in `message`.
      const { errorMessages, errors, message } = objectOf(body);
      return (
        namesOf([errorMessages, Object.values(objectOf(errors)), message].flat()).join(' ') ||
        undefined
      );
    },
  };
}
