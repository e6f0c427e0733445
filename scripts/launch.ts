// Runs `bugbook`, a script or a development tool, installing the packages first if need be.
// It has to start in a fresh clone, so it imports no package.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.dirname(import.meta.dirname);

function read(name: string): string {
  const file = path.join(root, name);
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
}

function installPackages(): void {
  const [lock, marker] = [read('package-lock.json'), 'node_modules/.installed-lock'];
  if (read(marker) === lock) return;
  console.error('Installing packages.');
  const command = 'npm install --no-save --ignore-scripts --include=dev --loglevel=error';
  // It prints to standard error, because standard output belongs to the command.
  if (spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status !== 0) {
    console.error('Installing the packages failed.');
    process.exit(1);
  }
  fs.writeFileSync(path.join(root, marker), lock);
}

function findTool(tool: string): string {
  const { bin } = JSON.parse(read(`node_modules/${tool}/package.json`));
  return path.join('node_modules', tool, typeof bin === 'string' ? bin : bin[tool]);
}

const [tool = 'bugbook', ...args] = process.argv.slice(2);
installPackages();

const own = tool === 'bugbook' ? 'src/cli/main.ts' : tool.endsWith('.ts') && tool;
const child = spawn(process.execPath, [path.join(root, own || findTool(tool)), ...args], {
  // npm moves to the package's root, but paths are given relative to where the user stood.
  cwd: own ? process.env.INIT_CWD : root,
  env: { ...process.env, ASTRO_TELEMETRY_DISABLED: '1' },
  stdio: 'inherit',
});
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
child.on('exit', (status) => process.exit(status ?? 1));
