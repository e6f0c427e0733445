import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { displayPath } from '../files/paths.ts';
import { InputError } from '../problems/diagnostic.ts';

function environmentFor(folder: string): NodeJS.ProcessEnv {
  // A hook sets variables such as GIT_DIR, which would lead git to another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG)/.test(name));
  return {
    ...Object.fromEntries(inherited),
    // Otherwise any folder inside the site's own repository would pass for a clone.
    GIT_CEILING_DIRECTORIES: path.dirname(folder),
    // A partial clone fetches what it lacks, through programs that its settings may name.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
    GIT_NO_REPLACE_OBJECTS: '1',
    LC_ALL: 'C',
  };
}

/**
 * Runs git in a clone, and yields its output as it comes. Give it only plumbing commands: unlike
 * `log` or `status`, they start no pager, monitor or signature check that the clone asks for.
 */
export async function* streamGit(
  folder: string,
  args: string[],
  input = '',
): AsyncGenerator<string> {
  const git = spawn('git', ['--no-pager', '-C', folder, ...args], { env: environmentFor(folder) });
  const file = displayPath(folder);
  await once(git, 'spawn').catch(() => {
    throw new InputError({
      file,
      message: 'cannot be read, because the `git` program could not be started',
      hint: 'Install git, and put it on the PATH.',
    });
  });
  const [closed, complaint] = [once(git, 'close'), text(git.stderr)];
  // If git stops before it has read everything, its own message says why.
  git.stdin.on('error', () => {}).end(input);
  yield* git.stdout.setEncoding('utf8');

  const [status] = await closed;
  const cause = (await complaint).trim().replace(/^fatal: /, '');
  // Git ends with 1, and says nothing, when a search finds nothing.
  if (status === 0 || (status === 1 && !cause)) return;
  throw new InputError(
    cause.startsWith('not a git repository')
      ? { file, message: 'is not a git repository', hint: 'Name the top folder of a clone.' }
      : { file, message: `cannot be read by git: ${cause}` },
  );
}

export async function gitLines(folder: string, args: string[]): Promise<string[]> {
  return (await text(streamGit(folder, args))).split('\n').filter(Boolean);
}
