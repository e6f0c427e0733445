import { startsWithAdvisory } from '../../versions/advisory.ts';
import type { Tracker } from '../tracker.ts';

const PROJECT = '[A-Z][A-Z0-9_]{1,29}';

export const JIRA_KEY = String.raw`${PROJECT}-\d{1,9}`;

const BROWSE_URL = new RegExp(`^(https?://[^?#]+?)/+browse/(${JIRA_KEY})/?(?:[?#]|$)`, 'i');
const LIST_URL = new RegExp(String.raw`^(https?://[^?#]+?)/projects/\w+/issues/(${JIRA_KEY})\b`);

export const jira: Tracker = {
  name: 'jira',
  title: 'Jira',

  numbering: 'project',
  idPrefix: 'jira',
  projectKey: new RegExp(String.raw`(${PROJECT})-\d{1,9}`, 'g'),

  // Some exports give only an issue's number.
  bugUrl: (origin, key) =>
    /^\d+$/.test(key) ? `${origin}/secure/ViewIssue.jspa?id=${key}` : `${origin}/browse/${key}`,
  parseBugUrl(url) {
    const [, origin, key] = BROWSE_URL.exec(url) ?? LIST_URL.exec(url) ?? [];
    return key ? { key: key.toUpperCase(), origin } : undefined;
  },
  looseBugUrl: /^(https?:\/\/[^?#]+?)\/+browse\b/i,
  projectUrl: /\/browse\/[A-Z]\w+\/?$/,
  formerHosts: {
    'issues.jboss.org': 'redhat.atlassian.net',
    'issues.redhat.com': 'redhat.atlassian.net',
  },

  mention: {
    pattern: new RegExp(String.raw`(?<![\w/.=-])(${PROJECT})-\d{1,9}(?!\w|[.-]\d)`),
    clue: /-\d/,
    resolve: ({ 0: key, 1: project = '', input, index }, { projects }) =>
      // `RHSA-2016:2101` starts like a key.
      projects.has(project) && !startsWithAdvisory(input.slice(index))
        ? { tracker: 'jira', key, origin: projects.get(project) }
        : undefined,
  },

  movesBugs: true,
  hasUndirectedDuplicates: true,
  clonesAttachments: true,

  syncSettings: { query: 'JQL', styles: ['server', 'cloud'], hasAccounts: true },
};
