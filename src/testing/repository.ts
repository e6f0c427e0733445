import { execFileSync } from 'node:child_process';

const START = Date.parse('2026-03-01T12:00:00Z');

/** The moment of a day, counted from 1 March 2026. */
export const onDay = (day) => new Date(START + day * 86_400_000).toISOString();

/** A real repository with no files. Each commit is a day after the last, unless it is given a day. */
export class TestRepository {
  day = 0;

  constructor(folder) {
    this.folder = folder;
    execFileSync('git', ['init', '--quiet', '--initial-branch=main', folder]);
    this.commit('Start');
  }

  git(...args) {
    const date = onDay(this.day);
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
    for (const role of ['AUTHOR', 'COMMITTER']) {
      env[`GIT_${role}_NAME`] = 'Committer';
      env[`GIT_${role}_EMAIL`] = 'committer@example.com';
      env[`GIT_${role}_DATE`] = date;
    }
    return execFileSync('git', args, { cwd: this.folder, env, encoding: 'utf8' }).trim();
  }

  #record(day, ...args) {
    this.day = day;
    this.git(...args);
    return this.git('rev-parse', 'HEAD');
  }

  commit(message, day = this.day + 1) {
    return this.#record(day, 'commit', '--quiet', '--allow-empty', '--message', message);
  }

  pick(hash, ...options) {
    return this.#record(this.day + 1, 'cherry-pick', '--allow-empty', ...options, hash);
  }

  revert(hash) {
    const subject = this.git('log', '-1', '--format=%s', hash);
    return this.commit(`Revert "${subject}"\n\nThis reverts commit ${hash}.`);
  }

  release(tag) {
    this.commit(`Release ${tag}`);
    this.git('tag', tag);
  }

  /** Does `work` on a new branch, and returns to main. */
  onBranch(name, start, work) {
    this.git('switch', '--quiet', '--create', name, start);
    work();
    this.git('switch', '--quiet', 'main');
  }

  mergePull(number, branch, ...messages) {
    this.onBranch(branch, 'main', () => messages.forEach((message) => this.commit(message)));
    const subject = `Merge pull request #${number} from fork/${branch}`;
    return this.#record(this.day + 1, 'merge', '--no-ff', '--message', subject, branch);
  }
}
