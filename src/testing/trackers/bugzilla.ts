import { html, isoOf, json, TOKEN, TrackerServer } from './server.ts';

export const bugzillaError = (code, message, status) =>
  json({ error: true, code, message }, status);

const OPERATORS = {
  equals: (actual, wanted) => String(actual) === wanted,
  anyexact: (actual, wanted) => wanted.split(',').includes(String(actual)),
  greaterthan: (actual, wanted) => actual > Number(wanted),
  substring: (actual, wanted) => actual.includes(wanted),
  notsubstring: (actual, wanted) => !actual.includes(wanted),
  anywords: (actual, wanted) => wanted.split(' ').some((word) => actual.includes(word)),
  allwordssubstr: (actual, wanted) => wanted.split(' ').every((word) => actual.includes(word)),
};

const LOOKUPS_A_MINUTE = 75;

const columnsOf = (bug) => ({
  id: bug.number,
  bug_id: bug.number,
  product: bug.product ?? 'Lanternfish',
  bug_status: bug.isOpen ? 'NEW' : 'CLOSED',
  longdesc: bug.comments.map(({ text }) => text).join(' '),
});

/** Evaluates the `fN`, `oN` and `vN` conditions with their brackets, up to the first gap. */
function meetsConditions(columns, parameters) {
  let number = 0;
  const group = (join) => {
    const results = [];
    for (let field; (field = parameters.get(`f${++number}`)) && field !== 'CP';) {
      const part = (letter) => parameters.get(`${letter}${number}`);
      results.push(
        field === 'OP' ? group(part('j')) : OPERATORS[part('o')](columns[field], part('v')),
      );
    }
    return join === 'OR' ? results.some(Boolean) : results.every(Boolean);
  };
  return group(parameters.get('j_top'));
}

/**
 * Habits: `style` (whose Bugzilla it is), `cap` (on a page), `omitsGroups`, `api` (the path that it
 * answers at). A comment may have `tags`.
 */
export class BugzillaServer extends TrackerServer {
  /** When each anonymous request for a single bug came. */
  lookups = [];
  blockedUntil = 0;

  get settings() {
    return { type: 'bugzilla', url: this.url, query: 'product=Lanternfish&bug_status=NEW' };
  }

  idOf(number) {
    return `bz-${number}`;
  }

  answer(fullPath, parameters, headers) {
    const { style = 'stock', api = '/rest' } = this.habits;
    if (this.now < this.blockedUntil) return this.#block(html(429));
    if (!fullPath.startsWith(`${api}/`)) return html(404);
    const path = fullPath.slice(api.length);
    if (headers.accept.includes('text/html')) return html(200);
    if (String(parameters).length > 8000) return html(414);
    if (style === 'redhat' && parameters.has('Bugzilla_api_key'))
      return bugzillaError(32_000, 'Use the Authorization header.', 400);
    const key = {
      stock: parameters.get('Bugzilla_api_key'),
      mozilla: headers['x-bugzilla-api-key'],
      redhat: headers.authorization?.replace('Bearer ', ''),
    }[style];
    if (key && key !== TOKEN) return bugzillaError(306, `The API key ${key} is invalid.`, 400);
    if (!key && this.isPrivate) return bugzillaError(410, 'You must log in.', 401);
    if (path === '/time') return json({ db_time: isoOf(this.now) });

    const canSee = (bug) => Boolean(key) || !bug.isHidden;
    const show = (bug) => this.#show(bug, parameters.get('include_fields').split(','), key);
    if (path === '/bug') return json({ bugs: this.#search(parameters, canSee).map(show) });

    const [, first, part] = /^\/bug\/(\d+)(?:\/(comment|attachment))?$/.exec(path) ?? [];
    if (!first) return html(404);
    if (!part && !key) {
      this.lookups.push(this.now);
      const recent = this.lookups.filter((time) => time > this.now - 60_000);
      if (style === 'mozilla' && recent.length > LOOKUPS_A_MINUTE)
        return this.#block(bugzillaError(32_000, 'You have exceeded the rate limit.', 400));
    }
    const bugs = [];
    for (const id of [first, ...parameters.getAll('ids')]) {
      const bug = this.bugs.get(Number(id));
      if (!bug) return bugzillaError(101, `Bug #${id} does not exist.`, 404);
      if (!canSee(bug))
        return bugzillaError(102, `You are not authorized to access bug #${id}.`, 401);
      bugs.push(bug);
    }
    if (!part) return json({ bugs: bugs.map(show), faults: [] });
    if (part === 'comment') this.delivered.push(...bugs.map(({ number }) => number));
    const partOf = (bug) =>
      part === 'comment' ? { comments: this.#thread(bug, key) } : (bug.attachments ?? []);
    return json({ bugs: Object.fromEntries(bugs.map((bug) => [bug.number, partOf(bug)])) });
  }

  #block(reply) {
    this.blockedUntil = this.now + 3_600_000;
    return reply;
  }

  #search(parameters, canSee) {
    const matches = (columns) =>
      Object.entries(columns).every(([name, value]) => {
        // The API ignores `longdesc_type`.
        const meets = name === 'longdesc' ? OPERATORS.anywords : OPERATORS.anyexact;
        return !parameters.get(name) || meets(value, parameters.getAll(name).join());
      }) && meetsConditions(columns, parameters);
    const direction = parameters.get('order') === 'bug_id' ? 1 : -1;
    return [...this.bugs.values()]
      .filter((bug) => canSee(bug) && matches(columnsOf(bug)))
      .toSorted((a, b) => direction * (a.number - b.number))
      .slice(0, Math.min(Number(parameters.get('limit')), this.habits.cap ?? 20));
  }

  #show(bug, wanted, key) {
    const fields = {
      id: bug.number,
      summary: bug.title,
      product: columnsOf(bug).product,
      component: this.habits.style === 'redhat' ? ['Router'] : 'Router',
      status: columnsOf(bug).bug_status,
      resolution: bug.isOpen ? '' : 'FIXED',
      creation_time: '2026-01-05T09:00:00Z',
      last_change_time: isoOf(bug.updated),
      ...(key && { update_token: `form-guard-${this.requests.length}` }),
    };
    const shown = Object.entries(fields).filter(
      ([name]) => wanted.includes('_default') || wanted.includes(name),
    );
    if (wanted.includes('groups') && !this.habits.omitsGroups)
      shown.push(['groups', bug.isHidden ? ['security'] : []]);
    return Object.fromEntries(shown);
  }

  #thread(bug, key) {
    return [{ text: `Report ${bug.number}` }, ...bug.comments]
      .map(({ text, isPrivate = false, tags = [] }, count) => ({
        count,
        text,
        tags,
        is_private: isPrivate,
        creator: 'qa-team',
        creation_time: '2026-01-05T09:00:00Z',
      }))
      .filter((comment) => key || !comment.is_private)
      .filter(({ tags }) => key || this.habits.style !== 'mozilla' || !tags.includes('spam'));
  }
}
