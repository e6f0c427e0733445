import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import type { Workspace } from '../run/workspace.ts';
import type { Setup, SitemapPages } from './astro-process.ts';

const PROGRESS_MILLISECONDS = 2000;

// The installed package has this module compiled.
const PROCESS = path.join(
  import.meta.dirname,
  `astro-process${path.extname(import.meta.filename)}`,
);

/** Astro tells nothing of its progress, so this counts the folders of bugs that it has written. */
function watchProgress(folder: string, onDone: (count: number) => void): NodeJS.Timeout {
  let counted = 0;
  return setInterval(() => {
    const count = fs.existsSync(folder) ? fs.readdirSync(folder).length : 0;
    onDone(count - counted);
    counted = count;
  }, PROGRESS_MILLISECONDS);
}

/** Astro takes seconds to start, so it does that in another process while this one prepares its data. */
export class AstroRun implements AsyncDisposable {
  /** The folder in which Astro expects the rendering. */
  readonly rendered: string;
  readonly #workspace: Workspace;
  readonly #root: string;
  #started:
    | { child: ChildProcess; exit: Promise<unknown>; outcome: Promise<Error | undefined> }
    | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.rendered = path.join(workspace.site.work, 'rendered');
    this.#root = path.join(workspace.site.work, 'astro');
  }

  start(): void {
    if (this.#started) return;
    const child = fork(PROCESS, { serialization: 'advanced', stdio: ['ignore', 2, 2, 'ipc'] });
    const exit = once(child, 'exit').catch((error: unknown) => [error]);
    const outcome = Promise.race([
      once(child, 'message').then(
        ([{ failure }]) => failure && Object.assign(new Error(), failure),
      ),
      exit.then((status) => new Error(`Astro stopped early: ${status.filter(Boolean).join()}`)),
    ]).catch((error: Error) => error);
    this.#started = { child, exit, outcome };
    const snapshotFile = path.join(this.rendered, 'snapshot');
    this.#send({ site: this.#workspace.site, root: this.#root, snapshotFile });
  }

  #send(message: Setup | SitemapPages): void {
    // If the process has gone, its outcome says why.
    this.#started?.child.send(message, () => {});
  }

  /** Has Astro make the pages of the rendering, and gives their folder. */
  async buildPages(pages: SitemapPages, bugs: number): Promise<string> {
    this.start();
    this.#send(pages);
    const built = path.join(this.#root, 'dist');
    const timer = watchProgress(
      path.join(built, 'bugs'),
      this.#workspace.progress('Rendering the site', bugs),
    );
    const failure = await this.#started?.outcome;
    clearInterval(timer);
    if (failure) throw failure;
    return built;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#started?.child.kill('SIGKILL');
    await this.#started?.exit;
  }
}
