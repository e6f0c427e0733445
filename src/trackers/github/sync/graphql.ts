import { z } from 'zod';
import { type JsonObject, objectOf } from '../../../readers/containers/json.ts';
import type { Client } from '../../../sync/client.ts';
import { isIssueAt } from './api.ts';

/** GitHub ends a query after ten seconds, so each one stays small. */
export const ISSUES_A_QUERY = 25;

const nodes = <Node>(node: z.ZodType<Node>): z.ZodType<{ nodes: Node[] }> =>
  z.object({ nodes: z.array(node) });

const THREAD = `comments(first: 100) {
  nodes { fullDatabaseId url author { __typename login } body createdAt updatedAt isMinimized }
}`;
const CLOSER = `timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) {
  nodes { ... on ClosedEvent { closer {
    ... on PullRequest { url repository { nameWithOwner isPrivate } mergeCommit { url } }
    ... on Commit { url repository { nameWithOwner isPrivate } }
  } } }
}`;
const closerSchema = z.object({
  url: z.string(),
  repository: z.object({ nameWithOwner: z.string(), isPrivate: z.boolean() }),
  mergeCommit: z.object({ url: z.string() }).nullish(),
});

/** A person or a project board may have closed the issue, and a change may be in a private repository. */
function changesBy(closer: unknown, repository: string): string[] {
  const { data } = closerSchema.safeParse(closer);
  if (!data) return [];
  const { nameWithOwner, isPrivate } = data.repository;
  if (isPrivate && nameWithOwner.toLowerCase() !== repository) return [];
  return data.mergeCommit ? [data.url, data.mergeCommit.url] : [data.url];
}

export interface Details {
  /** The first 100. */
  comments: JsonObject[];
  /** The pull request and its merge commit, or the commit, that last closed the issue. */
  changes: string[];
}

const threadSchema = z.object({
  timelineItems: nodes(z.object({ closer: z.unknown().optional() }).nullable()),
  comments: nodes(
    z.object({
      fullDatabaseId: z.coerce.number(),
      url: z.string(),
      author: z.object({ __typename: z.string(), login: z.string() }).nullable(),
      body: z.string(),
      createdAt: z.string(),
      updatedAt: z.string(),
      isMinimized: z.boolean(),
    }),
  ),
});

const FILTERED = `state author { __typename login }
  labels(first: 100) { nodes { name } } assignees(first: 100) { nodes { login } }`;
const filteredSchema = z.object({
  state: z.string(),
  author: z.object({ __typename: z.string(), login: z.string() }).nullable(),
  labels: nodes(z.unknown()),
  assignees: nodes(z.unknown()),
  issueType: z.unknown().optional(),
});

/** REST ends a bot's login with `[bot]`, and calls a deleted account `ghost`. */
function toRestUser(author: z.infer<typeof filteredSchema>['author']): JsonObject {
  const { login, __typename: type } = author ?? { login: 'ghost', __typename: 'User' };
  return { login: type === 'Bot' ? `${login}[bot]` : login, type };
}

/**
 * Asks about many issues in one request, where REST takes one for each, and answers in REST's
 * shapes. GraphQL needs a token. An issue that it gives no answer for is left out, for REST to settle.
 */
export class IssueBatches {
  readonly #client: Client;
  readonly #url: URL;
  #isAvailable: boolean;

  constructor(client: Client, apiUrl: string) {
    this.#client = client;
    this.#url = new URL(`${apiUrl.replace(/\/v3$/, '')}/graphql`);
    this.#isAvailable = client.hasToken;
  }

  get isAvailable(): boolean {
    return this.#isAvailable;
  }

  async details(repository: string, numbers: number[]): Promise<Map<number, Details>> {
    return this.#ask(
      repository,
      numbers,
      `${THREAD} ${CLOSER}`,
      threadSchema.transform(({ comments, timelineItems }) => ({
        changes: changesBy(timelineItems.nodes[0]?.closer, repository),
        comments: comments.nodes.map((comment) => ({
          id: comment.fullDatabaseId,
          html_url: comment.url,
          user: toRestUser(comment.author),
          body: comment.body,
          created_at: comment.createdAt,
          updated_at: comment.updatedAt,
          minimized: comment.isMinimized,
        })),
      })),
    );
  }

  /** The fields that a query filters by. Older servers have no types, so those are asked for only if needed. */
  async filteredFields(
    repository: string,
    numbers: number[],
    needsType: boolean,
  ): Promise<Map<number, JsonObject>> {
    const selection = needsType ? `${FILTERED} issueType { name }` : FILTERED;
    return this.#ask(
      repository,
      numbers,
      selection,
      filteredSchema.transform((issue) => ({
        state: issue.state.toLowerCase(),
        user: toRestUser(issue.author),
        labels: issue.labels.nodes,
        assignees: issue.assignees.nodes,
        type: issue.issueType,
      })),
    );
  }

  async #ask<Answer>(
    repository: string,
    numbers: number[],
    selection: string,
    shape: z.ZodType<Answer>,
  ): Promise<Map<number, Answer>> {
    const answers = new Map<number, Answer>();
    if (!this.#isAvailable || numbers.length === 0) return answers;
    const [owner, name] = repository.split('/');
    const issues = numbers.map((number) => `i${number}: issue(number: ${number}) { ...wanted }`);
    const query = `query ($owner: String!, $name: String!) {
      repository(owner: $owner, name: $name) { ${issues.join(' ')} }
    }
    fragment wanted on Issue { url ${selection} }`;
    const { body } = await this.#client.get(this.#url, {
      json: { query, variables: { owner, name } },
    });
    const found = objectOf(objectOf(body).data).repository;
    this.#isAvailable = Boolean(found);
    for (const number of numbers) {
      const issue = objectOf(objectOf(found)[`i${number}`]);
      const { data } = shape.safeParse(issue);
      if (data && isIssueAt(String(issue.url), repository, number)) answers.set(number, data);
    }
    return answers;
  }
}
