import type { Clone } from './clone.ts';
import { type Message, parseMessage } from './message.ts';
import { streamGit } from './run-git.ts';

export interface Commit extends Message {
  hash: string;
  /** Greater than that of its ancestors, and otherwise in the order of time. */
  order: number;
  /** When it was committed, in milliseconds. */
  time: number;
  day: string;
  /** When it was first written, which a cherry-pick or a rebase keeps. */
  authored: string;
  parents: Commit[];
  /** A bit for each tag that contains it, by the tag's index, and above those one for the heads. */
  tags: bigint;
}

export const headBit = ({ tags }: Clone): bigint => 1n << BigInt(tags.length);

const HEADER = /^\n?commit (.+)\n(\d*) (\d*) (.*)\n/;

async function* readRecords({ folder, tags, heads }: Clone): AsyncGenerator<string[]> {
  const tips = [...heads, ...tags.map(({ hash }) => hash)].filter(Boolean);
  if (tips.length === 0) return;
  const options = ['--date-order', '--reverse', '--parents', '--encoding=UTF-8'];
  const args = ['rev-list', ...options, '--format=%ct %at %cs%n%B%x00', '--stdin'];
  let unfinished = '';
  for await (const chunk of streamGit(folder, args, `${tips.join('\n')}\n`)) {
    const records = (unfinished + chunk).split('\0');
    unfinished = records.pop() ?? '';
    yield records;
  }
}

/** The commits that the tags and heads contain, by hash, parents first. */
export async function readLog(clone: Clone): Promise<Map<string, Commit>> {
  const commits = new Map<string, Commit>();
  for await (const records of readRecords(clone)) {
    for (const record of records) {
      const [header = '', hashes = '', seconds, authored = '', day = ''] =
        HEADER.exec(record) ?? [];
      const [hash = '', ...parents] = hashes.split(' ');
      commits.set(hash, {
        hash,
        order: commits.size,
        time: Number(seconds) * 1000,
        day,
        authored,
        parents: parents.flatMap((parent) => commits.get(parent) ?? []),
        tags: 0n,
        ...parseMessage(record.slice(header.length)),
      });
    }
  }

  const mark = (commit: Commit | undefined, bits: bigint): void => {
    if (commit) commit.tags = commit.tags ? commit.tags | bits : bits;
  };
  clone.tags.forEach(({ hash }, index) => mark(commits.get(hash), 1n << BigInt(index)));
  for (const hash of clone.heads) mark(commits.get(hash), headBit(clone));
  for (const { parents, tags } of [...commits.values()].toReversed())
    for (const parent of parents) mark(parent, tags);
  return commits;
}

export function isAncestor(older: Commit, newer: Commit): boolean {
  if (older.order >= newer.order || newer.tags & ~older.tags) return false;
  const reached = new Set([newer]);
  for (const { parents } of reached) {
    if (parents.includes(older)) return true;
    for (const parent of parents) if (parent.order > older.order) reached.add(parent);
  }
  return false;
}
