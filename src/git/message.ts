// What a commit's message says of other commits.

export interface Message {
  /** The subject or, for the merge of a pull request, its title. */
  title: string;
  body: string;
  /** The branch that it merges. */
  branch?: string;
  /** The pull request that it merges or squashes. */
  pull?: number;
  /** The pull requests that it brings to another branch. */
  backports: number[];
  /** Hashes, perhaps shortened. */
  pickedFrom: string[];
  reverts: { hashes: string[]; pull?: number; title?: string };
}

const PULL_MERGE = /^Merge pull request #(\d+) (?:from [^/\s]+\/|in \S+ from |from )?(\S*)/;
const BRANCH_MERGE =
  /^Merge (?:remote(?:-tracking)? )?branch '([^']+)'(?: of \S+)?(?: into (\S+))?/;
const PULL_TRAILER =
  /^(?:See merge request \S*!|(?:PR-URL|Pull[ -]Request(?: resolved)?): \S+\/pull\/)(\d+)/im;
const SQUASHED = /\((?:pull request )?#(\d+)\)/g;
const BACKPORT =
  /\b(?:backport|cherry[ -]?pick)\w*[ :/-]+(?:(?:of|from)[ -])?(?:#|PR ?#?|\S+\/pull\/|(?<=-)(?=\d+-(?:to|upstream)))(\d+)/gi;
const PICKED =
  /\b(?:(?:cherry[ -]picked|backported) from(?: commit)?|^commit(?= \w+ upstream)) ([\da-f]{7,64})\b/gim;
const REVERTED =
  /\b(?:reverts?|back(?:ed|s|ing)? ?out)(?: commit| changeset)?:?\s+([\da-f]{7,64})\b/gi;
const REVERTED_PULL = /^Revert(?:s|ed|ing)?:? (?:PR ?|[\w.-]+\/[\w.-]+)?#(\d+)/im;

/** The title that a revert quotes. */
export const QUOTED_REVERT = /\brevert(?:s|ed|ing)?(?: of)?:? ["“](.+)["”]|^revert: (.+)/i;

const captures = (text: string, pattern: RegExp): string[] =>
  text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)].map(([, value = '']) => value);

function splitFirstLine(text: string): [string, string] {
  const end = text.indexOf('\n');
  return end < 0 ? [text, ''] : [text.slice(0, end).trim(), text.slice(end).trim()];
}

export function parseMessage(text: string): Message {
  const [subject, rest] = splitFirstLine(text.trim());
  const [, merged, pullBranch] = PULL_MERGE.exec(subject) ?? [];
  const [, source, target] = BRANCH_MERGE.exec(subject) ?? [];
  const [title, body] = merged || source ? splitFirstLine(rest) : [subject, rest];
  const quoted = QUOTED_REVERT.exec(title);
  const ownWords = quoted?.[1] ? title.replace(quoted[0], '') : title;
  // A squashed backport keeps the first number, and adds its own: `Fix it (#12) (#15)`.
  const squashed = captures(ownWords, SQUASHED);
  const pull = merged ?? squashed.pop() ?? PULL_TRAILER.exec(rest)?.[1];
  const revertedPull = REVERTED_PULL.exec(text)?.[1];
  const branch = pullBranch ?? (source === target ? undefined : source);
  return {
    title,
    body,
    branch,
    pull: pull ? Number(pull) : undefined,
    backports: quoted ? [] : [...squashed, ...captures(text, BACKPORT)].map(Number),
    pickedFrom: captures(rest, PICKED),
    reverts: {
      hashes: captures(text, REVERTED),
      pull: revertedPull ? Number(revertedPull) : undefined,
      title: quoted?.[1] ?? quoted?.[2],
    },
  };
}

const BESIDE_THE_CODE =
  /\b(?:test(?:s|ing|cases?)?|samples?|docs?|documentation|readme|change ?log|release notes?)\b/i;

/** Whether a title announces only tests or documents. `Mend it and add a test` does not. */
export function isSideWork(title: string): boolean {
  const type = /^(\w+)(?:\(.*?\))?!?: /.exec(title)?.[1];
  if (type && /^(?:fix|feat|perf|docs?|tests?|ci|style)$/i.test(type))
    return !/^(?:fix|feat|perf)$/i.test(type);
  const clauses = title.split(/[,;&+]|\b(?:and|with|when|while|if|in)\b/i);
  return BESIDE_THE_CODE.test(clauses.find((clause) => /[a-z]{3}/.test(clause)) ?? '');
}

export const BACKPORT_MARK = /^(?:\[(?:backport|release|stable|v?\d)[^\]]*\]:? *|backport: *)+/i;

/** A title without what a backport adds to it: `[1.x] Fix it (#15)` is `fix it`. */
export function plainTitle(title: string): string {
  return title
    .replace(BACKPORT_MARK, '')
    .replace(/(?: *\((?:backport )?#\d+\))+$/, '')
    .toLowerCase();
}

/** A shorter title, such as `Fix the tests`, is used again for unrelated work. */
export const isDistinctiveTitle = (title: string): boolean =>
  plainTitle(title).split(' ').length > 3;
