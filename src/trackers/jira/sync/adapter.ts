import type { TrackerSettings } from '../../../settings/trackers.ts';
import { projectOf, mayShareTracker } from '../../reference.ts';
import type { Reference } from '../../../bug/reference.ts';
import { type JsonObject, namesOf, objectOf, objectsOf } from '../../../readers/containers/json.ts';
import { type Adapter, batchesOf, type Fate, type Fetched } from '../../../sync/adapter.ts';
import { stableHashOf } from '../../../sync/stable-hash.ts';
import { type Issue, JiraApi } from './api.ts';
import { linkToSite } from './gateway.ts';
import { amongIds, bracketed, namesOnlyIssues, projectsNamedIn } from './jql.ts';

const STAMPED = 'updated,security,fixVersions,versions,components';
const EVERYTHING = '*all,comment,security';

/** Releasing or renaming a version changes its issues, but not their time of change. */
function stampOf({ fields }: Issue): string {
  const named = objectsOf([fields.fixVersions, fields.versions, fields.components].flat());
  return stableHashOf(
    fields.updated,
    namesOf(fields.security),
    named.map(({ name, released, releaseDate }) => [name, released, releaseDate]),
  );
}

const countComments = (thread: unknown): number => objectsOf(objectOf(thread).comments).length;

function isWhole(thread: unknown): boolean {
  const { comments, total } = objectOf(thread);
  return Array.isArray(comments) && comments.length >= Number(total ?? 0);
}

/** Without an origin: issues name Jira's own idea of its address, which may differ from `url`. */
const referenceOf = (key: string): Reference => ({ tracker: 'jira', key });

export function jiraAdapter(tracker: TrackerSettings, announce: (line: string) => void): Adapter {
  const query = bracketed(tracker.query);
  const api = new JiraApi(tracker, announce);
  const ids = new Map<string, string>();
  // The listing adds to these, but cannot show a project whose issues are all hidden.
  const projects = new Set<string | undefined>(projectsNamedIn(query));
  const moved = new Set<string>();
  let allNames: JsonObject | undefined;

  const idsOf = (keys: string[]): string[] => keys.flatMap((key) => ids.get(key) ?? []);
  const find = async (jql: string, isAnonymous = false): Promise<Map<string, Issue>> => {
    const issues = await api.searchAll({ jql, fields: 'updated', isLenient: true, isAnonymous });
    return new Map(issues.map((issue) => [issue.key, issue]));
  };

  function needsThread({ fields }: Issue): boolean {
    if (!isWhole(fields.comment)) return true;
    // Data Center marks a service desk's internal comments only when asked for them directly.
    const mayBeDesk = !['software', 'business'].includes(
      String(objectOf(fields.project).projectTypeKey),
    );
    return countComments(fields.comment) > 0 && mayBeDesk && api.client.hasToken && !api.isCloud;
  }

  async function complete(issue: Issue, given: JsonObject): Promise<Fetched[]> {
    const comment = needsThread(issue) ? await api.comments(issue) : issue.fields.comment;
    if (!comment) return [];
    const custom = Object.keys(issue.fields).filter((id) => id.startsWith('customfield_'));
    const known = custom.every((id) => id in given)
      ? given
      : { ...(allNames ??= await api.fieldNames()), ...given };
    // Sorted, so that a reply in another order does not count as a change.
    const names = Object.fromEntries(custom.toSorted().map((id) => [id, known[id]]));
    // The history holds the former keys, under which the site redirects.
    const history =
      moved.has(issue.key) &&
      (await api.issue(issue.id, { fields: 'updated', expand: 'changelog' }));
    const reply = {
      ...issue,
      ...(history && { changelog: history.changelog }),
      fields: { ...issue.fields, comment },
      names,
    };
    // Where the search and the thread agree, the total counts comments that Jira will never send.
    const lacksComments =
      !isWhole(comment) && countComments(comment) !== countComments(issue.fields.comment);
    return [
      { key: issue.key, reply: api.site ? linkToSite(reply, api.site.url) : reply, lacksComments },
    ];
  }

  async function confirmBatch(keys: string[]): Promise<Map<string, Fate>> {
    const fates = new Map<string, Fate>();
    const readable: Issue[] = [];
    for (const key of keys) {
      const issue = await api.issue(key, { fields: 'updated' });
      if (issue?.key === key) readable.push(issue);
      else {
        fates.set(key, issue ? 'deleted' : 'hidden');
        if (issue) moved.add(issue.key);
      }
    }
    if (readable.length > 0) {
      // The search lags. Its "no" counts only for an issue whose present state it has.
      const among = amongIds(readable.map(({ id }) => id));
      const indexed = await find(among);
      const matching = await find(`${query} AND ${among}`);
      for (const { key, fields } of readable) {
        const isIndexed = indexed.has(key) && indexed.get(key)?.fields.updated === fields.updated;
        fates.set(key, isIndexed && !matching.has(key) ? 'unmatched' : 'present');
      }
    }
    // The token may have expired since the run began.
    await api.checkLogin();
    return fates;
  }

  return {
    referenceOf,
    now: () => api.client.now,
    keyOf: (reference) =>
      mayShareTracker(reference, { ...referenceOf(''), origin: api.site?.url ?? tracker.url }) &&
      projects.has(projectOf(reference))
        ? reference.key
        : undefined,

    async open() {
      await (api.client.hasToken ? api.logIn() : api.readClock());
      return {};
    },

    async *list() {
      const search = { jql: query, fields: STAMPED, isLenient: namesOnlyIssues(query) };
      for await (const { issues } of api.search(search)) {
        for (const { key, id } of issues) {
          ids.set(key, id);
          projects.add(projectOf(referenceOf(key)));
        }
        yield issues.map((issue) => ({
          key: issue.key,
          updated: Date.parse(String(issue.fields.updated)) || Infinity,
          stamp: stampOf(issue),
        }));
      }
    },

    // Jira does not say who may browse a project, so each issue is looked for without the token.
    async privateAmong(keys, onSite) {
      const found = new Set<string>();
      if (!api.client.hasToken || tracker.publishPrivate) return found;
      for (const batch of batchesOf(keys, 200)) {
        const visible = await find(amongIds(idsOf(batch)), true);
        for (const key of batch.filter((each) => !visible.has(each))) {
          const isPublic =
            onSite.has(key) && (await api.issue(key, { fields: 'updated' }, { isAnonymous: true }));
          if (!isPublic) found.add(key);
        }
      }
      return found;
    },

    async *confirm(keys) {
      for (const batch of batchesOf(keys, 50)) yield* await confirmBatch(batch);
    },

    async *fetch(keys) {
      for (const batch of batchesOf(keys, 100)) {
        const search = {
          jql: amongIds(idsOf(batch)),
          fields: EVERYTHING,
          expand: 'names',
          isLenient: true,
        };
        for await (const { issues, names } of api.search(search))
          for (const issue of issues) yield await complete(issue, objectOf(names));
      }
    },
  };
}
