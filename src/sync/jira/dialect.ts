import type { TrackerSettings } from '../../config/trackers.ts';
import { namesOf, objectOf } from '../../readers/containers/json.ts';
import type { Dialect } from '../client.ts';
import { basicLogin } from '../token.ts';

export function jiraDialect({ email }: TrackerSettings): Dialect {
  return {
    sign(token, headers) {
      headers.set('authorization', email ? `Basic ${basicLogin(email, token)}` : `Bearer ${token}`);
    },
    // With an expired token Jira may answer 200, as it would to anyone.
    isBadLogin: ({ status, headers }) =>
      status === 401 ||
      /AUTHENTICATED_FAILED|AUTHENTICATION_DENIED/.test(headers.get('x-seraph-loginreason') ?? ''),
    complaintIn(body) {
      const { errorMessages, errors } = objectOf(body);
      return (
        namesOf([errorMessages, Object.values(objectOf(errors))].flat()).join(' ') || undefined
      );
    },
  };
}
