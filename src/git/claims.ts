// What a commit's message says of bugs.
import { Directory } from '../catalog/directory.ts';
import { mentionFinder } from '../catalog/mentions.ts';
import type { Header } from '../bug/page.ts';
import { CLOSING_WORDS } from '../prose/closing-words.ts';
import { distinct } from '../text/distinct.ts';
import type { Reference } from '../bug/reference.ts';
import { idOf, referenceInUrl, repositoryOf } from '../trackers/reference.ts';
import { repositoryName } from './forge.ts';
import type { Commit } from './log.ts';
import { type Message, QUOTED_REVERT } from './message.ts';

/**
 * How a commit bears on a bug. It `closes` it by saying so, `addresses` it by being filed under it,
 * only `mentions` it, or `undoes` earlier work on it. A thread `credits` it with the fix, or `links` it.
 */
export type Role = 'closes' | 'addresses' | 'mentions' | 'undoes' | 'credits' | 'links';

export interface Claim {
  commit: Commit;
  role: Role;
}

/** Stands for each name of a bug in the words before another, so that a list shares one keyword. */
const NAME = '\0';
const TO_NAME = String.raw`(?:[\s:,&(\[\]\0]|\b(?:and|the|issues?|bugs?|tickets?)\b)*$`;
const after = (words: string): RegExp => new RegExp(String.raw`\b(?:${words})${TO_NAME}`, 'i');

const CLOSING = after(CLOSING_WORDS);
const HEDGED = after(
  String.raw`(?:not|\w+n't|partial(?:ly)?|partly|may|might|helps?|(?:try|trying|attempt) to)(?: \w+)? (?:fix|close|resolve)\w*`,
);
const BLAMED = after(
  String.raw`(?:regress\w*|caused|introduced|broken?|fallout|added|left ?over)(?: \w+){0,3} (?:by|in|from|of|with)|since|after|unlike|not`,
);
const ASIDE = after(
  String.raw`see(?: also)?|refs?|references?|relate[sd](?: to)?|similar to|like|cf\.?|work ?around(?: for)?|prepare for|until|due to|because of|blocked (?:by|on)`,
);
const UNDONE = after(
  String.raw`(?:revert\w*|back(?:ed|ing)? ?out)(?: (?:\d+|[\da-f]{7,}|the|fix|patch|commits?|change\w*|for|of|from))*`,
);
const TRAILER = /^(?:[\w -]{2,20}:|[*-]|part of)?[\s,[(\0]*$/i;

/** A line break inside a sentence, which may part `regression from` and the name that follows. */
const WRAP = /\n(?<=.{45}[a-z,]\n)(?![\w-]+: |[\s*-])/g;

const LOOSE_KEY = /\b([a-z][a-z\d]+)-(\d+(?:,\d+\b)*)(?:[a-z]\b|_)?/gi;

function roleOf(before: string, isInTitle: boolean): Role | undefined {
  if (isInTitle && UNDONE.test(before)) return 'undoes';
  if (BLAMED.test(before)) return undefined;
  if (HEDGED.test(before) || ASIDE.test(before)) return 'mentions';
  if (CLOSING.test(before)) return 'closes';
  // `Revert the new cache (KET-12)` may be that bug's fix, or the end of it.
  if (isInTitle && /^revert/i.test(before)) return 'mentions';
  return isInTitle || TRAILER.test(before) ? 'addresses' : 'mentions';
}

/** The repository that `#12` means in this one's commits, allowing for a fork or a new owner. */
export function issueRepository(pages: Header[], slug: string | undefined): string | undefined {
  const known = distinct(pages.flatMap(({ record }) => repositoryOf(record) ?? []));
  if (slug && known.includes(slug)) return slug;
  const fitting = known.filter((each) => !slug || repositoryName(each) === repositoryName(slug));
  return fitting.length === 1 ? fitting[0] : slug;
}

type BugFinder = (text: string) => { id?: string; start: number; end: number }[];

function bugFinder(
  pages: Header[],
  directory: Directory,
  repository = 'unknown/unknown',
): BugFinder {
  const addresses = pages.map(({ bug, record }) => ({
    id: bug.id,
    reference: { ...record, key: record.key.replace(/^.+#/, () => `${repository}#`) },
    otherNames: [],
  }));
  const findMentions = mentionFinder({ addresses, directory });
  const pageOf = (target: Reference | undefined): string | undefined =>
    target && directory.byReference(target, idOf(target));
  return (text) => {
    const urls = text.includes('://') ? [...text.matchAll(/https?:\/\/[^\s<>)\]]*[\w/]/g)] : [];
    const linked = urls.map(({ 0: url, index }) => ({
      id: pageOf(referenceInUrl(url)),
      start: index,
      end: index + url.length,
    }));
    const named = findMentions(text)
      .filter(({ start }) => !linked.some((url) => start >= url.start && start < url.end))
      .map(({ target, start, end }) => ({ id: pageOf(target), start, end }));
    return [...linked, ...named].toSorted((a, b) => a.start - b.start);
  };
}

/** Gives the function that lists the bugs that a message names. `#12` is read in `repository`. */
export function claimReader(
  pages: Header[],
  repository: string | undefined,
): (message: Message) => [id: string, role: Role][] {
  const directory = new Directory(
    pages.map(({ bug, record }) => ({
      id: bug.id,
      reference: record,
      otherNames: bug.aliases ?? [],
    })),
  );
  const findBugs = bugFinder(pages, directory, repository);

  /** Commits spell names more loosely than trackers do: `ket-12b`, `KET-12,13`, `GH-12`, `Bug: 12`. */
  const respell = (text: string): string =>
    text
      .replaceAll(LOOSE_KEY, (written, word: string, numbers: string) => {
        const project = word.toUpperCase();
        if (directory.projects.has(project)) return numbers.replaceAll(/\d+/g, `${project}-$& `);
        return project === 'GH' ? `#${numbers}` : written;
      })
      .replaceAll(/\b(bug|bz|bugzilla): +#?(?=\d)/gi, 'bug ');

  function readLine(written: string, isTitle: boolean): [string, Role][] {
    if (!/\d/.test(written)) return [];
    const line = written.includes('://') ? written : respell(written);
    const claims: [string, Role][] = [];
    let [words, position] = ['', 0];
    for (const { id, start, end } of findBugs(line)) {
      words += line.slice(position, start);
      const role = id && roleOf(words.slice(-200).replaceAll(/\b-\b/g, ' '), isTitle);
      if (id && role) claims.push([id, role]);
      [words, position] = [words + NAME, end];
    }
    return claims;
  }

  function readBranch(branch: string): [string, Role][] {
    if (/\brevert-/.test(branch)) return [];
    const [, word, number] =
      /(?:^|\/)(?:(?:\w+[-_])?(issues?|bug|gh|bz)[-_/]?|fix[-_/]?)?(\d+)(?:$|[-_][a-z])/i.exec(
        branch,
      ) ?? [];
    const named = findBugs(
      `${respell(branch).replaceAll(/[/_]|-(?=\D)/g, ' ')} ${number ? `#${number} bug ${number}` : ''}`,
    );
    // The number in `fix-404-page` need not be a bug's.
    return named.flatMap(({ id }) =>
      id ? [[id, number && !word ? 'mentions' : 'addresses']] : [],
    );
  }

  return ({ title, body, branch }) => {
    const [quote, quoted] = QUOTED_REVERT.exec(title) ?? [];
    const undone = readLine(quoted ?? '', true).map(([id]): [string, Role] => [id, 'undoes']);
    const claims = [
      ...readLine(quote && quoted ? title.replace(quote, '') : title, true),
      ...(branch ? readBranch(branch) : []),
      ...body
        .replaceAll(WRAP, ' ')
        .split('\n')
        .flatMap((line) => readLine(line, false)),
    ];
    // A revert may repeat the whole message of what it undoes.
    return [...undone, ...claims.filter(([id]) => !undone.some(([other]) => other === id))];
  };
}
