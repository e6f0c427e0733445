import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { openSiteFolder } from '../../settings/site-folder.ts';
import { syncTrackers } from '../../sync/sync.ts';
import { projectRoot, TestSite } from '../site.ts';
import { TOKEN } from './server.ts';

export const WITH_TOKEN = { tokenEnv: 'TRACKER_TOKEN' };

/** A site that syncs through the command line, and imports in this process. */
export class SyncedSite extends TestSite {
  /** The whole environment, so that the machine's own proxy plays no part. */
  env = {
    TRACKER_TOKEN: TOKEN,
    NODE_COMPILE_CACHE: path.join(process.env.BUGBOOK_TEST_SCRATCH, 'compile-cache'),
  };

  constructor(...trackers) {
    super();
    this.track(...trackers);
  }

  track(...trackers) {
    return this.write({ 'content/site.yaml': { trackers } });
  }

  run(...args) {
    return new Promise((resolve) => {
      this.process = execFile(
        process.execPath,
        [path.join(projectRoot, 'src/cli/main.ts'), ...args],
        { cwd: this.root, env: this.env },
        (error, stdout, stderr) =>
          resolve({ status: error?.signal ?? error?.code ?? 0, stdout, stderr }),
      );
    });
  }

  /** Runs sync, which must pass, then imports. Gives the messages of the sync. */
  async sync(...args) {
    const { status, stderr } = await this.run('sync', ...args);
    if (status !== 0) throw new Error(stderr);
    await this.import({});
    return stderr;
  }

  /** Syncs and imports in this process, which is quicker, to set the scene for a test. */
  async fill() {
    process.env.TRACKER_TOKEN = TOKEN;
    const observer = {
      report: (each) => this.diagnostics.push(each),
      progress() {},
      announce() {},
    };
    const summaries = await syncTrackers(openSiteFolder(this.root), {}, observer);
    if (!summaries.every(({ isComplete }) => isComplete)) throw new Error(this.messages);
    return this.import({});
  }

  /** Runs sync, which must fail. Gives the messages. */
  async failToSync(...args) {
    const { status, stderr } = await this.run('sync', ...args);
    if (status !== 1) throw new Error(`The status was ${status}: ${stderr}`);
    return stderr;
  }

  /** Leaves only what git keeps, as on a CI runner. */
  checkOutAfresh() {
    for (const folder of ['content/sources', '.bugbook'])
      fs.rmSync(this.path(folder), { recursive: true, force: true });
    return this;
  }

  stored() {
    return this.contents('content/sources');
  }

  /** Whether a text occurs anywhere in the site folder. */
  holds(text) {
    return Object.values(this.contents('.')).some((content) => content.includes(text));
  }
}

/** Starts a server that stops with the test. */
export function serving(server, { onTestFinished }, tls) {
  onTestFinished(() => server.stop());
  return server.start(tls);
}

export const comments = (count) =>
  Array.from({ length: count }, (_, index) => ({ text: `Remark ${index + 1}` }));
