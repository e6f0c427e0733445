// Runs `bugbook` or a development tool on a new enough Node, installing what is missing first.
// It has to start on Node 20 in a fresh clone, so it is JavaScript and imports no package.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const isWindows = process.platform === 'win32';

/** @type {(...parts: string[]) => string} */
const read = (...parts) => {
  const file = path.join(root, ...parts);
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
};

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(message);
  process.exit(1);
};

/** Installers print to standard error, because standard output belongs to the command. */
const INSTALLER_STDIO = /** @type {['ignore', 2, 2]} */ (['ignore', 2, 2]);

/** @returns {string} the path of a Node that satisfies `engines` */
function findNode() {
  const oldest = JSON.parse(read('package.json')).engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) >= 0) {
    return process.execPath;
  }

  const prefix = path.join(root, '.node');
  const node = path.join(prefix, isWindows ? 'node.exe' : 'bin/node');
  if (read('.node', 'complete')) return node;

  const advice = `bugbook needs Node ${oldest} or later, not ${process.versions.node}: install Node 24 from https://nodejs.org.`;
  if (spawnSync('micromamba', ['--version']).error) fail(advice);
  console.error('Getting Node 24 from conda-forge, once.');
  fs.rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, 'nodejs=24'];
  if (spawnSync('micromamba', create, { stdio: INSTALLER_STDIO }).status !== 0) fail(advice);
  fs.writeFileSync(path.join(prefix, 'complete'), 'yes');
  return node;
}

/** @param {NodeJS.ProcessEnv} env */
function installPackages(env) {
  const lock = read('package-lock.json');
  if (read('node_modules', '.installed-lock') === lock) return;
  console.error('Installing packages.');
  const command = 'npm install --no-save --ignore-scripts --include=dev --loglevel=error';
  if (spawnSync(command, { cwd: root, env, shell: true, stdio: INSTALLER_STDIO }).status !== 0) {
    fail('Installing the packages failed.');
  }
  fs.writeFileSync(path.join(root, 'node_modules', '.installed-lock'), lock);
}

/** @type {(tool: string) => string} */
const scriptOf = (tool) => {
  if (tool === 'bugbook') return path.join(root, 'src/cli/main.ts');
  const { bin } = JSON.parse(read('node_modules', tool, 'package.json'));
  return path.join(root, 'node_modules', tool, typeof bin === 'string' ? bin : bin[tool]);
};

const [tool = 'bugbook', ...args] = process.argv.slice(2);
const node = findNode();
const env = {
  ...process.env,
  PATH: path.dirname(node) + path.delimiter + process.env.PATH,
  ASTRO_TELEMETRY_DISABLED: '1',
};
installPackages(env);

// npm moves to the package's root; paths given to bugbook are relative to where the user stood.
const cwd =
  tool === 'bugbook' || tool.endsWith('.ts') ? (process.env.INIT_CWD ?? process.cwd()) : root;
const script = tool.endsWith('.ts') ? path.join(root, tool) : scriptOf(tool);
const child = spawn(node, [script, ...args], { cwd, env, stdio: 'inherit' });
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) {
  process.on(signal, () => child.kill(signal));
}
child.on('exit', (status) => process.exit(status ?? 1));
