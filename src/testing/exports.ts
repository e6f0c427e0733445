const escape = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const elements = (fields) =>
  Object.entries(fields)
    .flatMap(([name, values]) =>
      [values ?? []].flat().map((value) => `<${name}>${escape(value)}</${name}>`),
    )
    .join('');

/** `comments` are texts, or `{ text, number, isPrivate, who }`. The first is the description. */
export function bugzillaBug(id, { comments = ['It fails.'], xml = '', ...fields } = {}) {
  const thread = comments.map((comment, position) => {
    const {
      text,
      number = position,
      isPrivate,
      who = 'Quality team',
    } = typeof comment === 'string' ? { text: comment } : comment;
    const details = elements({
      comment_count: number,
      bug_when: '2026-03-01 09:00:00 -0500',
      thetext: text,
    });
    return `<long_desc isprivate="${isPrivate ? 1 : 0}"><who name="${who}">qe@example.com</who>${details}</long_desc>`;
  });
  const defaults = {
    bug_id: id,
    creation_ts: '2026-03-01 09:00:00 -0500',
    delta_ts: '2026-03-09 09:00:00 -0500',
    short_desc: `Bug number ${id}`,
    product: 'Lanternfish',
    component: 'Broker',
    version: '2.1',
    bug_status: 'NEW',
  };
  return `<bug>${elements({ ...defaults, ...fields })}${thread.join('')}${xml}</bug>`;
}

export function bugzillaXml(bugs, urlbase = 'https://bugzilla.example.com/') {
  return `<?xml version="1.0"?>\n<bugzilla version="5.0" urlbase="${urlbase}">\n${[bugs].flat().join('\n')}\n</bugzilla>`;
}

export const FIXED = { bug_status: 'CLOSED', resolution: 'ERRATA' };

/** `comments` are bodies, or whole comment objects. */
export function jiraIssue(key, { comments = [], ...fields } = {}) {
  const number = key.replace(/\D/g, '');
  return {
    id: `10${number}`,
    key,
    self: `https://jira.example.com/rest/api/2/issue/10${number}`,
    fields: {
      summary: `Issue number ${number}`,
      description: 'It fails.',
      issuetype: { name: 'Bug' },
      project: { key: 'LF', name: 'Lanternfish' },
      status: { name: 'Open', statusCategory: { key: 'new' } },
      resolution: null,
      security: null,
      created: '2026-03-01T10:00:00.000+0000',
      updated: '2026-03-02T10:00:00.000+0000',
      comment: {
        total: comments.length,
        comments: comments.map((comment, index) => ({
          id: String(index + 1),
          author: { displayName: 'Quality team' },
          created: '2026-03-02T10:00:00.000+0000',
          ...(typeof comment === 'string' ? { body: comment } : comment),
        })),
      },
      ...fields,
    },
  };
}

export function fixedIn(...versions) {
  return {
    status: { name: 'Closed', statusCategory: { key: 'done' } },
    resolution: { name: 'Fixed' },
    fixVersions: versions.map((version) =>
      typeof version === 'string' ? { name: version } : version,
    ),
  };
}

export function githubIssue(number, fields = {}) {
  return {
    number,
    html_url: `https://github.com/lantern/fish/issues/${number}`,
    title: `Issue number ${number}`,
    body: 'It fails.',
    state: 'open',
    user: { login: 'quality-team' },
    comments: 0,
    created_at: '2026-03-01T10:00:00Z',
    updated_at: '2026-03-02T10:00:00Z',
    ...fields,
  };
}
