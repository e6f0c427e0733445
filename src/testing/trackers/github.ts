import { html, isoOf, json, redirect, TOKEN, TrackerServer } from './server.ts';

const notFound = () => json({ message: 'Not Found' }, 404);

export const mergeCommitOf = (pull) => String(pull).padStart(40, 'a');

/**
 * An Enterprise Server, whose API is that of github.com. Habits: `cap` (on a page), `linkOrigin`,
 * `needsLogin`, `lacksGraphql`. A bug may be `isPull` or `isTransferred`, and a comment `edited` or
 * `isMinimized`. A pull request may have a `body` and be merged (`isMerged`). A closed issue may have
 * a `closer`: `{ pull }` or `{ commit }`, with a `privateRepository` if it lies in one.
 */
export class GithubServer extends TrackerServer {
  name = 'Deep/Lantern';
  releases = [];

  get settings() {
    return { type: 'github', url: `${this.url}/api/v3`, query: 'deep/lantern?state=open' };
  }

  idOf(number) {
    return `gh-deep-lantern-${number}`;
  }

  answer(path, parameters, { authorization, 'user-agent': agent }, body) {
    if (!agent) return html(403);
    if (authorization && authorization !== `Bearer ${TOKEN}`)
      return json({ message: 'Bad credentials' }, 401);
    if (!authorization && this.habits.needsLogin)
      return json({ message: 'Must authenticate.' }, 401);
    if (!authorization && this.isPrivate) return notFound();
    if (path === '/api/graphql' && body && !this.habits.lacksGraphql)
      return authorization ? this.#graphql(JSON.parse(body)) : json({ message: 'Log in.' }, 401);
    if (parameters.has('page')) return json({ message: 'Use cursors to page.' }, 422);

    const [, name, rest] = /^\/api\/v3\/repos\/([^/]+\/[^/]+)(.*)$/.exec(path) ?? [];
    if (!name) return html(404);
    if (name === 'deep/other')
      return json({
        ...this.#issue(this.bugs.get(1)),
        html_url: `${this.url}/deep/other/issues/1`,
      });
    if (name.toLowerCase() !== this.name.toLowerCase())
      return name === 'deep/lantern'
        ? redirect(`${this.url}/api/v3/repos/${this.name}${rest}`)
        : notFound();
    if (rest === '')
      return json({
        full_name: this.name,
        html_url: `${this.url}/${this.name}`,
        private: this.isPrivate,
      });

    const listed = [...this.bugs.values()].filter((bug) => !bug.isHidden && !bug.isTransferred);
    const page = (items) => this.#page(items, path, parameters);
    const commentsOf = (bugs) =>
      page(
        bugs
          .flatMap((bug) => this.#comments(bug))
          .filter(({ updated_at }) => updated_at >= (parameters.get('since') ?? '')),
      );
    if (rest === '/releases') return page(this.#releases(authorization));
    if (rest === '/issues/events')
      return page(
        listed
          .toSorted((a, b) => b.updated - a.updated)
          .flatMap((bug) =>
            this.#events(bug).map((event) => ({ ...event, issue: this.#issue(bug) })),
          ),
      );
    if (rest === '/issues/comments') return commentsOf(listed);
    if (rest === '/issues') {
      const [state, label] = [parameters.get('state') ?? 'open', parameters.get('labels')];
      const matches = (issue) =>
        ['all', issue.state].includes(state) &&
        (!label || issue.labels.some((each) => each.name === label));
      return page(listed.map((bug) => this.#issue(bug)).filter(matches));
    }

    const [, number, part] = /^\/issues\/(\d+)(\/comments|\/timeline)?$/.exec(rest) ?? [];
    const bug = this.bugs.get(Number(number));
    if (!bug) return json({ message: 'This issue was deleted' }, 410);
    if (bug.isHidden) return notFound();
    if (bug.isTransferred) return redirect(`${this.url}/api/v3/repos/deep/other/issues/1`);
    if (!part) return json(this.#issue(bug));
    if (part === '/timeline') {
      const pull = this.bugs.get(bug.closer?.pull);
      const mention = pull && {
        event: 'cross-referenced',
        actor: null,
        source: { issue: this.#issue(pull) },
      };
      return page([...(mention ? [mention] : []), ...this.#events(bug)]);
    }
    if (!parameters.has('since')) this.delivered.push(bug.number);
    return commentsOf([bug]);
  }

  /** Answers for each issue that the query names, with the groups of fields that it mentions. */
  #graphql({ query, variables: { owner, name } }) {
    if (`${owner}/${name}` !== this.name.toLowerCase()) return json({ data: { repository: null } });
    const nodeOf = (bug) => ({
      number: bug.number,
      url: this.#issue(bug).html_url,
      ...(query.includes('labels(') && {
        state: bug.isOpen ? 'OPEN' : 'CLOSED',
        author: { __typename: 'User', login: 'qa-team' },
        labels: { nodes: this.#issue(bug).labels },
        assignees: { nodes: [] },
      }),
      ...(query.includes('[CLOSED_EVENT]') && {
        timelineItems: { nodes: bug.isOpen && !bug.closer ? [] : [{ closer: this.#closer(bug) }] },
      }),
      ...(query.includes('comments(first: 100)') && {
        comments: {
          nodes: this.#comments(bug)
            .slice(0, 100)
            .map((comment, index) => ({
              fullDatabaseId: String(comment.id),
              url: comment.html_url,
              author: { __typename: 'User', login: comment.user.login },
              body: comment.body,
              createdAt: comment.created_at,
              updatedAt: comment.updated_at,
              isMinimized: bug.comments[index].isMinimized ?? false,
            })),
        },
      }),
    });
    const [repository, errors] = [{}, []];
    for (const [, alias, number] of query.matchAll(/(\w+): issue\(number: (\d+)\)/g)) {
      const bug = this.bugs.get(Number(number));
      const isFound = bug && !bug.isHidden && !bug.isTransferred && !bug.isPull;
      repository[alias] = isFound ? nodeOf(bug) : null;
      if (!isFound) errors.push({ type: 'NOT_FOUND', path: ['repository', alias] });
    }
    return json({ data: { repository }, ...(errors.length > 0 && { errors }) });
  }

  #closer({ closer }) {
    if (!closer) return null;
    const { pull, commit, privateRepository } = closer;
    const repository = {
      nameWithOwner: privateRepository ?? this.name,
      isPrivate: Boolean(privateRepository),
    };
    const home = `${this.url}/${repository.nameWithOwner}`;
    return pull
      ? {
          url: `${home}/pull/${pull}`,
          repository,
          mergeCommit: { url: `${home}/commit/${mergeCommitOf(pull)}` },
        }
      : { url: `${home}/commit/${commit}`, repository };
  }

  /** In REST, the event of an issue that a pull request closed names neither that nor a commit. */
  #events(bug) {
    const api = `${this.url}/api/v3/repos`;
    const event = (name, commit = null) => ({
      url: `${api}/${this.name}/issues/events/${bug.number}`,
      actor: { login: 'qa-team' },
      event: name,
      commit_id: commit,
      commit_url:
        commit && `${api}/${bug.closer?.privateRepository ?? this.name}/commits/${commit}`,
      created_at: isoOf(bug.updated),
    });
    if (bug.isOpen) return [];
    return [
      event('closed', bug.closer?.commit),
      ...(bug.isMerged ? [event('merged', mergeCommitOf(bug.number))] : []),
    ];
  }

  /** Drafts are listed only to those who may push. */
  #releases(authorization) {
    return this.releases
      .filter(({ draft }) => authorization || !draft)
      .map((release) => ({
        html_url: `${this.url}/${this.name}/releases/tag/${release.tag_name}`,
        draft: false,
        prerelease: false,
        published_at: release.draft ? null : '2026-02-03T10:00:00Z',
        ...release,
      }));
  }

  #page(items, path, parameters) {
    const start = Number(parameters.get('after'));
    const end = start + Math.min(Number(parameters.get('per_page') ?? 30), this.habits.cap ?? 20);
    const next = new URLSearchParams({ ...Object.fromEntries(parameters), after: end });
    const link = `<${this.url}${path}>; rel="first", <${this.habits.linkOrigin ?? this.url}${path}?${next}>; rel="next"`;
    // Only lists of comments still name their last page.
    const last = path.endsWith('/comments')
      ? `, <${this.url}${path}?page=${Math.ceil(items.length / (end - start))}>; rel="last"`
      : '';
    return json(items.slice(start, end), 200, end < items.length ? { link: link + last } : {});
  }

  #issue(bug) {
    return {
      number: bug.number,
      title: bug.title,
      html_url: `${this.url}/${this.name}/${bug.isPull ? 'pull' : 'issues'}/${bug.number}`,
      state: bug.isOpen ? 'open' : 'closed',
      labels: (bug.labels ?? []).map((name) => ({ name })),
      user: bug.isBare ? null : { login: 'qa-team' },
      body: bug.isBare ? null : (bug.body ?? `Report ${bug.number}`),
      comments: bug.comments.length,
      created_at: '2026-01-05T09:00:00Z',
      updated_at: isoOf(bug.updated),
      closed_at: bug.isOpen ? null : isoOf(bug.updated),
      state_reason: bug.isOpen || bug.isPull ? null : 'completed',
      ...(bug.isPull && { pull_request: { merged_at: bug.isMerged ? isoOf(bug.updated) : null } }),
    };
  }

  #comments({ number, comments }) {
    return comments.map(({ text, edited }, index) => ({
      id: number * 1000 + index,
      issue_url: `${this.url}/api/v3/repos/${this.name}/issues/${number}`,
      html_url: `${this.url}/${this.name}/issues/${number}#issuecomment-${number * 1000 + index}`,
      user: { login: 'qa-team' },
      body: text,
      created_at: '2026-01-06T09:00:00Z',
      updated_at: edited ? isoOf(edited) : '2026-01-06T09:00:00Z',
    }));
  }
}
