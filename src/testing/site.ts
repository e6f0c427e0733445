import { execFile, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { textOf } from '../markup/nodes.ts';
import { readPage } from '../store/read.ts';
import { build } from '../build/build.ts';
import { loadCatalog } from '../catalog/load.ts';
import { openSiteFolder } from '../settings/site-folder.ts';
import { withWorkspace } from '../run/workspace.ts';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

export const CLI = path.join(projectRoot, 'src/cli/main.ts');

/** A site folder of its own, driven through the command line or, for speed, in this process. */
export class TestSite {
  root = fs.mkdtempSync(path.join(process.env.BUGBOOK_TEST_SCRATCH, 'site-'));
  diagnostics = [];
  cli = CLI;

  constructor(files = {}) {
    this.write(files);
  }

  static example() {
    const site = new TestSite();
    fs.cpSync(path.join(projectRoot, 'content'), site.path('content'), { recursive: true });
    return site;
  }

  path(name) {
    return path.join(this.root, name);
  }

  /** Objects are written as JSON, which is also YAML. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(
        this.path(name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
    }
    return this;
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  has(name) {
    return fs.existsSync(this.path(name));
  }

  run(...args) {
    return new Promise((resolve) => {
      execFile(
        process.execPath,
        [this.cli, ...args],
        { cwd: this.root, maxBuffer: 2 ** 28 },
        (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  }

  start(...args) {
    // Astro's dev server answers nothing if it sees that Vitest started it.
    const env = { ...process.env, VITEST: undefined, NODE_ENV: undefined };
    return spawn(process.execPath, [this.cli, ...args], { cwd: this.root, env });
  }

  async build(...args) {
    const { status, stderr } = await this.run('build', ...args);
    if (status !== 0) throw new Error(stderr);
    return this;
  }

  /** Writes the files and imports just those. */
  async import(files, options = {}) {
    this.write(files);
    const site = openSiteFolder(this.root);
    const inputs = Object.keys(files).map((name) => this.path(name));
    await build(
      { site, report: (each) => this.diagnostics.push(each) },
      { import: { inputs, ...options }, render: false },
    );
    return this;
  }

  catalog() {
    const site = openSiteFolder(this.root);
    return withWorkspace({ site, report: (each) => this.diagnostics.push(each) }, loadCatalog);
  }

  get messages() {
    return this.diagnostics
      .map(({ file, place, message, hint }) =>
        [file, place, message, hint].filter(Boolean).join(' '),
      )
      .join('\n');
  }

  ids() {
    const names = this.has('content/bugs') ? fs.readdirSync(this.path('content/bugs')) : [];
    return names.filter((name) => name.endsWith('.mdx')).map((name) => name.slice(0, -4));
  }

  mdx(id) {
    return this.read(`content/bugs/${id}.mdx`);
  }

  /** A stored page's facts, with the text of its description and of each comment. */
  bug(id = this.ids()[0]) {
    const { bug, body } = readPage({ text: this.mdx(id), file: id });
    const comments = body.discussion.posts.map(({ blocks, ...post }) => ({
      ...post,
      text: textOf(blocks),
    }));
    return { ...bug, report: textOf(body.report), comments };
  }

  api() {
    const lines = this.read('dist/api/bugs.jsonl').split('\n').filter(Boolean);
    return Object.fromEntries(lines.map((line) => JSON.parse(line)).map((bug) => [bug.id, bug]));
  }

  /** Every file below the folders, by name, with search indexes unzipped. */
  contents(...folders) {
    const names = folders
      .filter((folder) => this.has(folder))
      .flatMap((folder) =>
        fs
          .readdirSync(this.path(folder), { recursive: true })
          .map((name) => path.join(folder, name)),
      )
      .filter((name) => fs.statSync(this.path(name)).isFile());
    return Object.fromEntries(
      names.toSorted().map((name) => {
        const bytes = fs.readFileSync(this.path(name));
        return [
          name,
          (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes).toString(),
        ];
      }),
    );
  }

  /** The files that bugbook wrote in which a text occurs. */
  leaks(text) {
    const written = Object.entries(this.contents('dist', 'content/bugs', '.bugbook'));
    return written
      .filter(([, content]) => content.toLowerCase().includes(text.toLowerCase()))
      .map(([name]) => name);
  }
}

export function imported(files, settings) {
  return new TestSite(settings && { 'content/site.yaml': settings }).import(files);
}

/** Imports as `--public` does, for exports with no field that could restrict a bug. */
export function importedAsPublic(files, settings) {
  return new TestSite(settings && { 'content/site.yaml': settings }).import(files, {
    public: true,
  });
}
