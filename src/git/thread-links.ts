// The commits and pull requests that a bug's page points to.
import type { Header } from '../bug/page.ts';
import { splitFrontmatter } from '../store/read.ts';
import { type Role, repositoryOf } from './claims.ts';
import { type Change, changeInUrl } from './forge.ts';

export interface ThreadLink {
  change: Change;
  role: Role;
}

const MAY_LINK = /:\/\/|#\d|\bPR ?\d|[\da-f]{7}/;
const POINTER =
  /(?<url>https?:\/\/[^\s<>)\]]+)|\b(?<label>PR|[Pp]ull [Rr]equest):? ?\\?#?(?<pull>\d{1,7})\b|(?<![\w/&])#(?<number>\d{1,7})\b|(?<![\w/.-])(?<hash>[\da-f]{7,40})(?![\w-])/g;

const CREDITS =
  /\b(?:(?:fixed|resolved|closed|solved|addressed|implemented|landed)(?: \w+){0,3} (?:by|in|with|via)|fix(?: is)?(?: in| here)?:)(?: (?:the|this|commit|PR|pull request))*[\s:`*[(\\]*$/i;
/** The sentence points to a cause, to a build that was tried, or to other work. */
const POINTS_ELSEWHERE =
  /\b(?:caus(?:e[sd]?|ing)|introduc\w+|regress(?:ed|ion)(?! test)|broke|broken (?:by|in|since)|bisect\w*|culprit|blame|since|started|first bad|reproduc\w+|similar|related|unrelated|revert\w*|still|(?:not|\w+n['’]t)(?: \w+)? (?:fix|solv|resolv|help|work)\w*)\b/i;

/** `text` is the stored page. Its tree is not needed, and parsing every page would take long. */
export function threadLinks({ bug, record }: Header, text: string): ThreadLink[] {
  const sentences = (splitFrontmatter(text)?.content ?? '')
    .split('\n')
    .filter((line) => MAY_LINK.test(line))
    .flatMap((line) => line.split(/(?<=[.!?]) +(?=[A-Z])/));
  const slug = repositoryOf(record);
  const recorded = (bug.changes ?? []).flatMap((url) => changeInUrl(url) ?? []);
  return [
    ...recorded.map((change): ThreadLink => ({ change, role: 'closes' })),
    ...sentences.flatMap((sentence) => linksIn(sentence, slug)),
  ];
}

function linksIn(sentence: string, slug: string | undefined): ThreadLink[] {
  const pointers = [...sentence.matchAll(POINTER)];
  const hasUrl = pointers.some(({ groups }) => groups?.url && changeInUrl(groups.url));
  const links = pointers.flatMap(({ index, groups = {} }): ThreadLink[] => {
    const { url, pull, number, hash } = groups;
    const before = sentence.slice(Math.max(0, index - 200), index).replace(/\[[^\]]*\]\($/, '');
    const isCredited = CREDITS.test(before);
    const role = isCredited ? 'credits' : 'links';
    const change = url && changeInUrl(url);
    if (change) return [{ change, role }];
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
