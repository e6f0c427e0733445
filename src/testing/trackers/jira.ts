import { html, json, TOKEN, TrackerServer } from './server.ts';

export const EMAIL = 'docs-team@example.com';

export const CLOUD_ID = '0a1b2c3d-0000-4000-8000-123456789abc';

const CLOUD_LOGIN = `Basic ${btoa(`${EMAIL}:${TOKEN}`)}`;

const refusal = (message, status) => json({ errorMessages: [message], errors: {} }, status);

const timeOf = (time) => new Date(time).toISOString().replace('Z', '+0000');

const CLAUSES = [
  [/^project = "?(\w+)"?$/, ({ key }, name) => key.startsWith(`${name}-`)],
  [/^status = (\w+)$/, ({ fields }, name) => fields.status.name === name],
  [/^key = (\S+)$/, ({ key }, wanted) => key === wanted],
  [/^id in ([\d,]+)$/, ({ id }, list) => `,${list},`.includes(`,${id},`)],
  [/^created >= (\d+)$/, ({ fields }, time) => Date.parse(fields.created) >= Number(time)],
];

/**
 * Habits: `isCloud`, `cap` (on a page), `repeatsToken`, `omitsNames`, `isDesk`, and
 * `isScoped` for a token that only the gateway takes. A bug may be
 * `isUnindexed`, `movedTo` another key, or a whole `issue` that is served as it is.
 */
export class JiraServer extends TrackerServer {
  names = { customfield_20001: 'Release Note Text' };
  versions = [];

  get settings() {
    return { type: 'jira', url: this.url, query: 'status = Open ORDER BY updated DESC' };
  }

  idOf(number) {
    return `lantern-${number}`;
  }

  answer(path, parameters, { authorization }) {
    const { isCloud, isScoped } = this.habits;
    if (isCloud && path === '/_edge/tenant_info') return json({ cloudId: CLOUD_ID });
    const isLoggedIn = !isScoped && authorization === (isCloud ? CLOUD_LOGIN : `Bearer ${TOKEN}`);
    const reply = this.route(path, parameters, isLoggedIn);
    if (authorization && !isLoggedIn)
      reply.headers['x-seraph-loginreason'] = 'AUTHENTICATED_FAILED';
    return reply;
  }

  route(path, parameters, isLoggedIn) {
    const { isCloud } = this.habits;
    const [, version, route] = /^\/rest\/api\/([23])(\/.*)$/.exec(path) ?? [];
    if (isCloud && route === '/search') return refusal('The requested API has been removed.', 410);
    if (route === '/myself') return isLoggedIn ? json({ name: 'docs-team' }) : html(401);
    if (version !== (isCloud ? '3' : '2')) return html(404);
    if (route === '/serverInfo')
      return json({ baseUrl: this.url, deploymentType: isCloud ? 'Cloud' : 'Server' });
    if (route === '/field')
      return json(Object.entries(this.names).map(([id, name]) => ({ id, name })));
    const canSee = (bug) => isLoggedIn || !(bug.isHidden || this.isPrivate);
    if (route === (isCloud ? '/search/jql' : '/search')) return this.#search(parameters, canSee);

    const [, name, isThread] = /^\/issue\/([\w-]+)(\/comment)?$/.exec(route) ?? [];
    const bug = [...this.bugs.values()].find((each) =>
      [
        each.issue?.id ?? String(10_000 + each.number),
        `LANTERN-${each.number}`,
        each.movedTo,
      ].includes(name),
    );
    if (!bug || (isCloud && !canSee(bug))) return refusal('Issue does not exist.', 404);
    if (!canSee(bug)) return refusal('You do not have the permission to see the issue.', 401);
    if (!isThread) return json(this.#show(bug, parameters));
    const { comments, total } = this.#issue(bug, parameters.get('expand')).fields.comment;
    const startAt = Number(parameters.get('startAt'));
    return json({ startAt, total, comments: comments.slice(startAt, startAt + 100) });
  }

  #search(parameters, canSee) {
    const { isCloud, cap = 20, repeatsToken, omitsNames } = this.habits;
    const [condition, ...orders] = parameters.get('jql').split(' ORDER BY ');
    const tests = condition.split(' AND ').map((bracketed) => {
      const clause = bracketed.replaceAll(/[()]/g, '');
      const [pattern, meets] = CLAUSES.find(([each]) => each.test(clause)) ?? [];
      const value = pattern?.exec(clause)[1];
      return pattern && ((issue) => meets(issue, value));
    });
    if (orders.length > 1 || tests.includes(undefined))
      return refusal('Error in the JQL Query.', 400);
    const found = [...this.bugs.values()].filter(
      (bug) => canSee(bug) && !bug.isUnindexed && tests.every((test) => test(this.#issue(bug))),
    );
    const isStrict = !isCloud && parameters.get('validateQuery') !== 'false';
    if (isStrict && found.length === 0 && /key =|id in/.test(condition))
      return refusal('An issue with that key does not exist.', 400);

    const startAt = Number(parameters.get(isCloud ? 'nextPageToken' : 'startAt'));
    if (!isCloud && startAt >= 10_000) return refusal('The result window is too large.', 400);
    const end = startAt + Math.min(cap, Number(parameters.get('maxResults')));
    const issues = found.slice(startAt, end).map((bug) => this.#show(bug, parameters));
    const names = parameters.get('expand') === 'names' && !omitsNames ? this.names : undefined;
    if (!isCloud) return json({ startAt, total: found.length, issues, names });
    const isLast = end >= found.length;
    return json({
      issues,
      names,
      isLast,
      nextPageToken: isLast ? undefined : String(repeatsToken ? cap : end),
    });
  }

  #show(bug, parameters) {
    const wanted = parameters.get('fields')?.split(',') ?? [];
    const issue = this.#issue(bug);
    const fields = Object.fromEntries(
      Object.entries(issue.fields).filter(([id]) => wanted.includes('*all') || wanted.includes(id)),
    );
    if (fields.comment) {
      this.delivered.push(bug.number);
      if (this.habits.isCloud)
        fields.comment = { ...fields.comment, comments: fields.comment.comments.slice(0, 20) };
    }
    const history = { items: [{ field: 'Key', fromString: `LANTERN-${bug.number}` }] };
    const hasHistory = bug.movedTo && parameters.get('expand') === 'changelog';
    return { ...issue, fields, ...(hasHistory && { changelog: { histories: [history] } }) };
  }

  #issue(bug, expand) {
    if (bug.issue) return bug.issue;
    const { isCloud, isDesk } = this.habits;
    const prose = (text) =>
      isCloud
        ? {
            type: 'doc',
            version: 1,
            content: [{ type: 'paragraph', content: [{ type: 'text', text }] }],
          }
        : text;
    const privacy = (isPrivate) => {
      if (!isDesk) return isPrivate && { visibility: { type: 'role', value: 'Developers' } };
      if (isCloud) return { jsdPublic: !isPrivate };
      return (
        expand === 'properties' && {
          properties: [{ key: 'sd.public.comment', value: { internal: isPrivate } }],
        }
      );
    };
    const comments = bug.comments.map(({ text, isPrivate = false }, index) => ({
      id: String(500 + index),
      body: prose(text),
      author: { displayName: 'QA Team' },
      created: '2026-01-06T09:00:00.000+0000',
      ...privacy(isPrivate),
    }));
    const id = String(10_000 + bug.number);
    return {
      id,
      key: bug.movedTo ?? `LANTERN-${bug.number}`,
      self: `${this.url}/rest/api/2/issue/${id}`,
      fields: {
        summary: bug.title,
        description: prose(`Report ${bug.number}`),
        project: { name: 'Lanternfish', projectTypeKey: isDesk ? 'service_desk' : 'software' },
        status: { name: bug.isOpen ? 'Open' : 'Closed' },
        resolution: bug.isOpen ? null : { name: 'Fixed' },
        fixVersions: this.versions,
        attachment: [
          { id: '7', filename: 'lamp.log', content: `${this.url}/rest/api/3/attachment/content/7` },
        ],
        ...(bug.level && { security: { name: bug.level } }),
        created: timeOf(Date.parse('2026-01-05T09:00:00Z') + bug.number * 1000),
        updated: timeOf(bug.updated),
        customfield_20001: bug.note ? prose(bug.note) : null,
        comment: { startAt: 0, total: comments.length + (bug.lostComments ?? 0), comments },
      },
    };
  }
}

/** Atlassian's gateway in front of a Cloud site. It serves nobody without a token. Habit: `lacksScope`. */
export class JiraGateway extends TrackerServer {
  constructor(site, habits) {
    super(0, habits);
    this.site = site;
  }

  get siteUrl() {
    return `${this.url}/ex/jira/${CLOUD_ID}`;
  }

  answer(path, parameters, { authorization }) {
    const [, id, rest] = /^\/ex\/jira\/([^/]+)(\/.*)$/.exec(path) ?? [];
    if (id !== CLOUD_ID) return html(404);
    if (authorization !== CLOUD_LOGIN) return json({ code: 401, message: 'Unauthorized' }, 401);
    if (this.habits.lacksScope)
      return json({ code: 401, message: 'Unauthorized; scope does not match' }, 401);
    const reply = this.site.route(rest, parameters, true);
    const text = reply.text.replaceAll(`${this.site.url}/rest/`, `${this.siteUrl}/rest/`);
    return { ...reply, text };
  }
}
