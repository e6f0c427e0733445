import { expect, test } from 'vitest';
import { githubIssue } from '../../../testing/exports.ts';
import { imported } from '../../../testing/site.ts';

test('REST issues join their comments and leave pull requests out', async () => {
  const comment = (id, body) => ({
    id,
    body,
    issue_url: 'https://api.github.com/repos/lantern/fish/issues/1',
    user: null,
    created_at: `2026-03-0${id}T00:00:00Z`,
  });
  const site = await imported({
    'issues.json': [
      githubIssue(1, { comments: 2, body: null, labels: [{ name: 'kind/bug' }] }),
      githubIssue(2, { pull_request: { url: 'x' } }),
    ],
    'comments.json': [comment(2, 'Second'), comment(1, 'First')],
  });
  expect(site.ids()).toEqual(['gh-lantern-fish-1']);
  expect(site.bug()).toMatchObject({
    type: 'Bug',
    product: 'lantern/fish',
    comments: [
      { number: 1, text: 'First' },
      { number: 2, text: 'Second' },
    ],
  });
});

test('gh output takes its repository from the source', async () => {
  const issues = [
    {
      number: 3,
      title: 'It hangs',
      state: 'CLOSED',
      stateReason: 'NOT_PLANNED',
      comments: [{ author: { login: 'cli-team' }, body: 'No.' }],
    },
  ];
  const site = await imported(
    { 'gh.json': issues },
    { sources: [{ path: 'gh.json', url: 'https://github.com/lantern/fish' }] },
  );
  expect(site.bug()).toMatchObject({
    id: 'gh-lantern-fish-3',
    state: 'closed',
    comments: [{ author: 'Participant 1' }],
  });
});

test.for([
  [{ state_reason: 'completed' }, 'fixed'],
  [{ state_reason: 'completed', labels: [{ name: 'wontfix' }] }, 'closed'],
  [{ state_reason: null }, 'unknown'],
])('a closed issue with %j is %s', async ([fields, state]) => {
  expect(
    (await imported({ 'a.json': githubIssue(1, { state: 'closed', ...fields }) })).bug().state,
  ).toBe(state);
});

test.for([
  [['bug', 'resolution/wontfix'], 'Bug', 'closed'],
  [['bug', 'status: duplicate'], 'Bug', 'duplicate'],
  [['not-a-bug'], undefined, 'closed'],
  [['bug', 'area/invalid-input'], 'Bug', 'fixed'],
])('a completed issue labelled %j', async ([labels, type, state]) => {
  const issue = githubIssue(1, { state: 'closed', state_reason: 'completed', labels });
  const bug = (await imported({ 'a.json': issue })).bug();
  expect([bug.type, bug.state]).toEqual([type, state]);
});

test.for([
  [{ isMinimized: true }, { isMinimized: false }],
  [{ minimized: { reason: 'spam' } }, { minimized: null }],
])('a comment with %j is withheld', async ([hidden, shown]) => {
  const comments = [
    { id: 1, body: 'hush', ...hidden },
    { id: 2, body: 'Shown', ...shown },
  ];
  const site = await imported({ 'a.json': githubIssue(1, { comments }) });
  expect(site.bug().comments).toMatchObject([{ text: 'Shown' }]);
});

test.for([
  [99, false],
  [100, true],
  [101, false],
])('gh output with %i comments may have been cut: %s', async ([length, mayBeCut]) => {
  const comments = Array.from({ length }, (_, index) => ({ body: `Try ${index}.` }));
  const url = 'https://github.com/lantern/fish/issues/3';
  const site = await imported({
    'gh.json': [{ number: 3, title: 'It hangs', state: 'OPEN', url, comments }],
  });
  expect(site.mdx(site.ids()[0]).includes('comments: some')).toBe(mayBeCut);
});

test('an error reply is called one', async () => {
  const error = { message: 'Not Found', documentation_url: 'https://docs.github.com/rest' };
  const site = await imported({ 'a.json': githubIssue(1), 'b.json': error });
  expect(site.messages).toContain('it is an error reply from GitHub');
});
