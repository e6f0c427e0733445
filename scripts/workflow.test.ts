import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { beforeAll, expect, test } from 'vitest';
import { projectRoot, TestSite } from '../src/testing/site.ts';

const FILE = '.github/workflows/bugbook.yml';

/** The one on PATH, or else conda-forge's, installed once. */
function findActionlint() {
  if (!spawnSync('actionlint', ['-version']).error) return 'actionlint';
  const prefix = path.join(projectRoot, 'node_modules/.cache/actionlint');
  const program = path.join(prefix, 'bin/actionlint');
  if (fs.existsSync(program)) return program;
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  execFileSync('micromamba', ['create', '--yes', '--prefix', prefix, ...channel, 'actionlint']);
  return program;
}

let workflow;
beforeAll(async () => {
  const site = new TestSite();
  await site.run('init', '--github-pages');
  workflow = site.read(FILE);
});

test('actionlint accepts the workflow, and would notice a slip in it', () => {
  const lint = (input) => spawnSync(findActionlint(), ['-'], { input, encoding: 'utf8' });
  expect(lint(workflow)).toMatchObject({ status: 0, stdout: '' });
  expect(lint(workflow.replace('id: check', 'id: audit')).stdout).toContain(
    '"check" is not defined',
  );
});

test('the workflow checks before it deploys, and deploys before it pushes', () => {
  const { steps } = load(workflow).jobs.publish;
  const order = steps.flatMap(
    ({ run, uses }) => /bugbook (?:sync|build|check)|deploy-pages|git push/.exec(run ?? uses) ?? [],
  );
  expect(order).toEqual([
    'bugbook sync',
    'bugbook build',
    'bugbook check',
    'deploy-pages',
    'git push',
  ]);
});
