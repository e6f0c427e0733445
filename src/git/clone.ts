import fs from 'node:fs';
import { displayPath } from '../files/paths.ts';
import { InputError } from '../problems/diagnostic.ts';
import { gitLines } from './run-git.ts';

export interface Tag {
  name: string;
  /** Of the commit. */
  hash: string;
  /** The day on which it was made, which only an annotated tag records. */
  date?: string;
}

/** All that the reading of a clone depends on, so it also serves as a key to the cache. */
export interface Clone {
  folder: string;
  tags: Tag[];
  /** The commit that is checked out, and the remotes' default branches. */
  heads: string[];
  remote?: string;
}

const TAGS = 'refs/tags/';

/** Looks at a clone's references, without reading its history. */
export async function openClone(given: string): Promise<Clone> {
  const file = displayPath(given);
  if (!fs.existsSync(given)) throw new InputError({ file, message: 'no such folder' });
  const folder = fs.realpathSync(given);
  const [isShallow] = await gitLines(folder, ['rev-parse', '--is-shallow-repository']);
  if (isShallow === 'true') {
    throw new InputError({
      file,
      message: 'is a shallow clone, so it cannot show which releases contain a commit',
      hint: 'Run `git fetch --unshallow --tags` there. In GitHub Actions, check out with `fetch-depth: 0`.',
    });
  }

  const [references, tags, remotes] = await Promise.all([
    gitLines(folder, ['show-ref', '--head', '--dereference']),
    gitLines(folder, ['for-each-ref', '--format=%(refname) %(taggerdate:short)', TAGS]),
    gitLines(folder, ['config', '--get-regexp', String.raw`^remote\..*\.url$`]),
  ]);
  // An annotated tag is listed twice, the second time with `^{}` and its commit.
  const hashes = new Map(
    references.map((line) => line.split(/[ ^]/)).map(([hash = '', name = '']) => [name, hash]),
  );
  const remote = remotes.find((line) => line.startsWith('remote.origin.')) ?? remotes[0];
  return {
    folder,
    tags: tags
      .map((line) => line.split(' '))
      .map(([name = '', date]) => ({
        name: name.slice(TAGS.length),
        hash: hashes.get(name) ?? '',
        date: date || undefined,
      })),
    heads: [...hashes].flatMap(([name, hash]) =>
      /^(?:refs\/remotes\/.+\/)?HEAD$/.test(name) ? hash : [],
    ),
    remote: remote?.split(' ')[1],
  };
}
