// The commits and pull requests that a text points to, other than as a cause or as other work.

/** A commit, or a pull request of a repository. */
export type Change = { hash: string } | { pull: number; slug?: string };

const COMMIT_URL =
  /(?:\/(?:commits?|changeset|rev|r|c|\+)\/|\/commit\/?\?(?:.*&)?id=|[?;&]h=)([\da-f]{7,64})\b/i;
export const PULL_URL =
  /^https?:\/\/[^/]+\/(.+?)\/(?:-\/)?(?:pulls?|pull-requests|merge_requests)\/(\d+)/i;

export function changeInUrl(url: string): Change | undefined {
  const [, slug, pull] = PULL_URL.exec(url) ?? [];
  if (slug) return { pull: Number(pull), slug: slug.toLowerCase() };
  const hash = COMMIT_URL.exec(url)?.[1];
  return hash ? { hash: hash.toLowerCase() } : undefined;
}

export interface ChangeLink {
  change: Change;
  /** The text `credits` it with the fix, `links` it, or `mentions` a number that may be any repository's. */
  role: 'credits' | 'links' | 'mentions';
  /** As written, if the text gives an address. */
  url?: string;
  sentence: string;
}

const MAY_LINK = /:\/\/|#\d|\bPR ?\d|[\da-f]{7}/;
const POINTER =
  /(?<url>https?:\/\/[^\s<>)\]]+)|\b(?<label>PR|[Pp]ull [Rr]equest):? ?\\?#?(?<pull>\d{1,7})\b|(?<![\w/&])#(?<number>\d{1,7})\b|(?<![\w/.-])(?<hash>[\da-f]{7,40})(?![\w-])/g;

const CREDITS =
  /\b(?:(?:fixed|resolved|closed|solved|addressed|implemented|landed)(?: \w+){0,3} (?:by|in|with|via)|fix(?: is)?(?: in| here)?:)(?: (?:the|this|commit|PR|pull request))*[\s:`*[(\\]*$/i;
/** The sentence points to a cause, to a build that was tried, or to other work. */
const POINTS_ELSEWHERE =
  /\b(?:caus(?:e[sd]?|ing)|introduc\w+|regress(?:ed|ion)(?! test)|broke|broken (?:by|in|since)|bisect\w*|culprit|blame|since|started(?! (?:on|an?|work))|first bad|reproduc\w+|similar|related|unrelated|revert\w*|back(?:ed )?out|offending|still|(?:not|\w+n['’]t)(?: \w+)? (?:fix|solv|resolv|help|work)\w*)\b/i;

/** `markdown` may be a whole page. `slug` is the repository whose numbers need no address. */
export function findChangeLinks(markdown: string, slug: string | undefined): ChangeLink[] {
  return markdown
    .split('\n')
    .filter((line) => MAY_LINK.test(line))
    .flatMap((line) => line.split(/(?<=[.!?]) +(?=[A-Z])/))
    .flatMap((sentence) => linksIn(sentence, slug).map((link) => ({ ...link, sentence })));
}

function linksIn(sentence: string, slug: string | undefined): Omit<ChangeLink, 'sentence'>[] {
  const pointers = [...sentence.matchAll(POINTER)];
  const hasUrl = pointers.some(({ groups }) => groups?.url && changeInUrl(groups.url));
  const links = pointers.flatMap(({ index, groups = {} }): Omit<ChangeLink, 'sentence'>[] => {
    const { url, pull, number, hash } = groups;
    const before = sentence.slice(Math.max(0, index - 200), index).replace(/\[[^\]]*\]\($/, '');
    const isCredited = CREDITS.test(before);
    const role = isCredited ? 'credits' : 'links';
    const change = url && changeInUrl(url);
    if (change) return [{ change, role, url }];
    // Beside an address, a number or a hash is the text of that link.
    if (hasUrl) return [];
    // Away from the repository's own tracker, `PR 12` may belong to any repository.
    if (pull) return [{ change: { pull: Number(pull), slug }, role: slug ? role : 'mentions' }];
    if (number && slug && isCredited) return [{ change: { pull: Number(number), slug }, role }];
    // Most hashes in a thread only say which build was tried.
    return hash && (isCredited || /^\W*commit:? \W*$/i.test(before))
      ? [{ change: { hash }, role }]
      : [];
  });
  const isElsewhere = links.length > 0 && POINTS_ELSEWHERE.test(sentence.replaceAll(POINTER, ''));
  return isElsewhere ? [] : links;
}
