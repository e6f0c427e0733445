// The pull requests and commits that a fixed bug's thread gives as its fix.
import { type Block, text, textOf } from '../markup/nodes.ts';
import { transform } from '../markup/transform.ts';
import type { Reference } from '../bug/reference.ts';
import { type Change, type ChangeLink, findChangeLinks, PULL_URL } from '../prose/change-links.ts';
import { repositoryOf, urlOf } from '../trackers/reference.ts';
import type { ProseFact, Passage } from './passage.ts';

/** The text with each link's address, on the line of the words that introduce it. Code is left out. */
function withAddresses(blocks: Block[]): string {
  const prose = transform(blocks, (node) => {
    if (node.type === 'code' || node.type === 'blockquote') return [];
    if (node.type !== 'link') return undefined;
    const label = textOf(node);
    return [text(label.startsWith('http') ? `${node.url} ` : `[${label}](${node.url})`)];
  });
  return textOf(prose).replaceAll(/(?<![.!?\n])\n+(?=https?:)/g, ' ');
}

const SPEAKS_OF_FIX =
  /\b(?:fix\w*|(?:re)?solve\w*|patch\w*|PRs?|pull|push\w*|land\w*|merged|backport\w*|(?:upstream|master) commit)\b/i;

const ONLY_TESTS = /^(?!.*\bfix)(?:\w+ )?(?:unit ?)?test ?(?:cases?|s) (?:PR|added)\b/i;

/** A comment links a pull request to offer it. A commit, or a link in the report, may be background. */
function isOffered({ change, role, sentence }: ChangeLink, comment: number): boolean {
  if (ONLY_TESTS.test(sentence)) return false;
  if (role === 'credits' || (comment > 0 && 'pull' in change)) return true;
  const words = sentence.replaceAll(/https?:\S+/g, '');
  return SPEAKS_OF_FIX.test(words) || (comment > 0 && words.trim().split(/\s+/).length <= 3);
}

/** Without the part that selects a tab or a remark. A file at some commit is no change. */
function addressOf({ change, url }: ChangeLink, own: Reference): string | undefined {
  if ('hash' in change) {
    const address = url?.replace(/#.*|[.,;:!/]+$/, '');
    return address?.toLowerCase().includes(`${change.hash}/`) ? undefined : address;
  }
  const address =
    url ?? (change.slug && urlOf(own)?.replace(/issues\/\d+$/, `pull/${change.pull}`));
  return address && PULL_URL.exec(address)?.[0];
}

const keyOf = (change: Change): string =>
  'hash' in change ? change.hash.slice(0, 7) : `${change.slug}#${change.pull}`;

/** What was offered up to here did not become the fix. */
const WITHDRAWN =
  /\bback(?:ed|ing) out\b|\b(?:PR|pull request)(?:'?s)?(?: (?:is|was|were|has been))? (?:closed|rejected|declined|abandoned|superseded|reverted)\b(?!.*merged)|\b(?:here's|here is) the revert\b.*|\b(?:I|we)(?: have| had to)? revert(?:ed)? (?:this|that|the) (?:change|commit|PR|fix)/i;

export function findChanges(passages: Passage[], own: Reference): ProseFact[] {
  const slug = repositoryOf(own);
  const found = new Map<string, ProseFact>();
  for (const { comment, blocks } of passages) {
    const parts = withAddresses(blocks).split(WITHDRAWN);
    if (parts.length > 1) found.clear();
    for (const link of findChangeLinks(parts.at(-1) ?? '', slug)) {
      const value = isOffered(link, comment) && addressOf(link, own);
      const key = keyOf(link.change);
      if (value && !found.has(key)) found.set(key, { fact: 'changes', value, comment });
    }
  }
  return [...found.values()];
}
