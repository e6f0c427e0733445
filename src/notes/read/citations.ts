// Finds the bugs that a paragraph names, says in what role, and takes citations and credits off its ends.
import type { Link, Paragraph } from 'mdast';
import { CLOSING_WORDS } from '../../prose/closing-words.ts';
import type { Reference } from '../../bug/reference.ts';
import { type Inline, paragraph, text, textOf } from '../../markup/nodes.ts';
import { bugOfLink, bugsInText, CHANGE_URL, type CitingHabits, readBugLink } from './bug-links.ts';

/**
 * `closed`: after a word such as "fixes". `cited`: at either end of the paragraph. `aside`: in
 * brackets or behind a link's words. `named`: in a sentence. `related`: after a word such as "refs".
 */
export type CitationRole = 'closed' | 'cited' | 'aside' | 'named' | 'related';

export interface Citation {
  target: Reference;
  role: CitationRole;
}

interface Token {
  node: Inline;
  /** In lower case. Empty for anything but plain text. */
  word: string;
  /** It only points elsewhere: to a bug, a change, a label or a person. */
  isPointer?: boolean;
  target?: Reference;
}

const WORD =
  /(?<![\w/])@[\w-]+(?:\[bot\])?|(?<!\w)#\d+\b|[\p{L}\d_]+(?:['’.-][\p{L}\d_]+)*|\s+|[^]/gu;
const BARE_POINTER = /^(?:@[\w-]+(?:\[bot\])?|(?=.*\d)(?=.*[a-f])[\da-f]{7,40})$/;
const POINTER_LABEL =
  /^(?:(?:pr|pull request|gh)?[ -]?[#!]?\d+|[\da-f]{6,40}|@\S+|\S+#\d+|https?:\S+)$/i;

const CLOSING = new RegExp(`^(?:${CLOSING_WORDS})$`);
const RELATING =
  /\b(?:refs?|references?|re|cf|see(?: also)?|relate[sd](?: to)?|part of|towards?|follow-?up(?: to| for)?|work\w* ?-?around(?: for)?|mitigat\w+|diagnose|debug|investigate|(?:attempt|try)\w* to (?:fix|resolve)|(?:introduced|caused|broken|regressed) (?:in|by)|regression (?:from|in|of)|tracked (?:in|by)|(?:partial(?:ly)?|partly|not|n['’]t) (?:fix|close|resolve)\w*(?: for)?)$/;
const CREDITING = /^(?:by|thanks|pr|pull|request|commit)$/;
const GLUE =
  /^(?:[\s.,;:!|()[\]*&/–—-]+|and|in|via|to|also|addresses|see|refs?|issues?|bugs?|jira|gh|github)$/;
/** After one of these a bug is part of the sentence, as in `a result of BZ#1`. */
const GOVERNING =
  /^(?:of|in|by|to|from|with|as|for|on|at|and|or|see|than|like|via|after|before|since|until|without|about|bugs?|issues?|pr)$/;
const CREDIT =
  /(?<=[.)] |\()(?:thanks(?: to)?|(?:patch|contributed|reported) by) [^.]{1,80}\.?\)?$/i;

const CREDIT_START = /^(?:[([–-]|by$|\p{Lu}\p{Ll})/u;

const isBlank = ({ word }: Token): boolean => /^\s+$/.test(word);
const isGlue = ({ word, isPointer }: Token): boolean =>
  isPointer === true || GLUE.test(word) || CLOSING.test(word) || CREDITING.test(word);

function splitWords(value: string): Token[] {
  return (value.match(WORD) ?? []).map((word) => ({
    node: text(word),
    word: word.toLowerCase(),
    isPointer: BARE_POINTER.test(word),
  }));
}

function readLink(node: Link, habits: CitingHabits): Token {
  const label = textOf(node);
  const isPerson =
    URL.parse(node.url)?.pathname.replace(/^\/(?:apps\/)?/, '') === label.replace('[bot]', '');
  if (isPerson || label.startsWith('@') || node.url.includes('/labels/'))
    return { node, word: '', isPointer: true };
  if (CHANGE_URL.test(node.url)) return { node, word: '', isPointer: POINTER_LABEL.test(label) };
  const link = readBugLink(node.url, label, habits.home);
  const target = bugOfLink(link, habits.usualLength);
  if (link.inTarget && !target) habits.onUnclear(label, node.url);
  const isPointer = Boolean(
    link.inLabel ??
    (link.inTarget && (POINTER_LABEL.test(label) || (!label.includes(' ') && /\d/.test(label)))),
  );
  return { node, word: '', isPointer, target };
}

function tokenise(node: Inline, habits: CitingHabits): Token[] {
  if (node.type === 'link') return [readLink(node, habits)];
  if (node.type === 'break') return [{ node, word: ' ' }];
  if (node.type === 'inlineCode')
    return [{ node, word: '', isPointer: /^[\da-f]{7,40}$/.test(node.value) }];
  if (node.type === 'strong' || node.type === 'emphasis') {
    const inner = node.children.flatMap((child) => tokenise(child, habits));
    if (inner.some(({ target }) => target)) return inner;
  }
  if (node.type !== 'text') return [{ node, word: '' }];
  const [value, credit] = [node.value, CREDIT.exec(node.value)];
  const parts: Token[][] = [];
  let position = 0;
  for (const { target, start, end } of bugsInText(value, habits.home)) {
    const isLogin = value[start - 1] === '@';
    if (isLogin) continue;
    parts.push(splitWords(value.slice(position, start)), [
      { node: text(value.slice(start, end)), word: '', isPointer: true, target },
    ]);
    position = end;
  }
  if (!credit || credit.index < position)
    return [...parts.flat(), ...splitWords(value.slice(position))];
  const thanks = { node: text(credit[0]), word: '', isPointer: true };
  return [...parts.flat(), ...splitWords(value.slice(position, credit.index)), thanks];
}

/** Where the text starts, after any citations that lead it. */
function findStart(tokens: Token[], firstWord: number): number {
  const last = tokens.slice(0, firstWord).findLastIndex(({ isPointer }) => isPointer);
  if (last < 0) return 0;
  let start = last + 1;
  while (start < firstWord && /^[\s.:!|)\]–—-]+$/.test(tokens[start]?.word ?? '')) start++;
  const isSetOff = !tokens.slice(last + 1, start).every(isBlank);
  const isSubject = /^(?:is|was|has|had|remains|introduced|caused|and|which)$/.test(
    tokens[start]?.word ?? '',
  );
  const isInSentence =
    isSubject || CLOSING.test(tokens[0]?.word ?? '') || tokens[0]?.word.startsWith('@');
  return isSetOff || !isInSentence ? start : 0;
}

/** Where the text ends, before any citations and credits that trail it. */
function findEnd(tokens: Token[], lastWord: number): number {
  const lastPointer = tokens.findLastIndex(({ isPointer }) => isPointer);
  let previous = tokens[lastWord]?.word ?? '';
  for (let index = lastWord + 1; index <= lastPointer; index++) {
    const token = tokens[index] as Token;
    if (/^[.!]$/.test(token.word)) return index + 1;
    // A sentence is not over after `introduced in` or `For more information,`.
    if (/^(?:information|details|of|in|by|to|from)$/.test(previous) && /^[,[]$/.test(token.word))
      continue;
    if (
      /^[,;:([|–—-]$/.test(token.word) &&
      tokens[index + 1]?.word !== ')' &&
      tokens[index + 1]?.word !== ']'
    )
      return index;
    if (token.word === 'by' && tokens[index + 2]?.isPointer && !tokens[index + 2]?.target)
      return index;
    if (token.isPointer && !GOVERNING.test(previous) && !CLOSING.test(previous)) return index;
    if (/\p{L}|\)/u.test(token.word) && !token.isPointer) previous = token.word;
  }
  return tokens.length;
}

/** What the words before each bug say of it. A run such as `fixes #1, #2 and #3` shares them. */
function citationsIn(
  tokens: Token[],
  start: number,
  end: number,
): (Citation & { index: number })[] {
  const citations: (Citation & { index: number })[] = [];
  let words: string[] = [];
  let isBracketed = false;
  for (const [index, { word, target, isPointer }] of tokens.entries()) {
    if (target) {
      const [lead, last = ''] = [words.join(' '), words.at(-1)];
      const isOutside = index < start || index >= end;
      const isForMore = /\b(?:information|details) see$/.test(lead);
      // In `Queues stall #5 (Ann Lee)`, only a credit follows.
      const endsSentence =
        !GOVERNING.test(tokens[index - 2]?.word ?? '') &&
        CREDIT_START.test(textOf(tokens[index + 2]?.node ?? []));
      let role: CitationRole =
        isBracketed || endsSentence || !isPointer || isForMore ? 'aside' : 'named';
      if (isOutside) role = 'cited';
      if (CLOSING.test(last) && isPointer) role = 'closed';
      if (RELATING.test(lead) && !isForMore) role = 'related';
      const isChangeOrPerson =
        /\b(?:pr|pull request|thanks(?: to)?)$/.test(lead) || (isOutside && last === 'by');
      if (!isChangeOrPerson) citations.push({ target, role, index });
    } else if (/^[([]$/.test(word)) [words, isBracketed] = [word === '(' ? [] : words, true];
    else if (/^[.;)]$/.test(word) || !word) [words, isBracketed] = [[], false];
    else if (/^[\p{L}\d]/u.test(word) && !/^(?:and|issues?|bugs?)$/.test(word))
      [words, isBracketed] = [[...words.slice(-2), word], false];
  }
  return citations;
}

function joinTokens(tokens: Token[]): Inline[] {
  const nodes: Inline[] = [];
  for (const { node } of tokens) {
    const last = nodes.at(-1);
    if (last?.type === 'text' && node.type === 'text') last.value += node.value;
    else nodes.push(node.type === 'text' ? { ...node } : node);
  }
  return nodes;
}

/** `rest` is absent if the paragraph holds nothing but citations. */
export function readCitations(
  block: Paragraph,
  habits: CitingHabits,
): { rest?: Paragraph; citations: Citation[] } {
  const tokens = block.children.flatMap((child) => tokenise(child, habits));
  if (!tokens.some(({ isPointer, target }) => isPointer || target))
    return { rest: block, citations: [] };
  const isWord = (token: Token): boolean => !isGlue(token);
  if (!tokens.some(isWord)) return { citations: citationsIn(tokens, tokens.length, 0) };

  const start = findStart(tokens, tokens.findIndex(isWord));
  const end = findEnd(tokens, tokens.findLastIndex(isWord));
  const citations = citationsIn(tokens, start, end);
  const kept = tokens.slice(start, end);
  while (kept.length > 0 && isBlank(kept.at(-1) as Token)) kept.pop();
  const count = (mark: string): number => kept.filter(({ word }) => word === mark).length;
  if (end < tokens.length && count('(') > count(')')) kept.push(...splitWords(')'));
  // A bug that is only related is not the entry's own, so the text keeps the way to it.
  for (const { role, index } of citations)
    if (role === 'related' && index >= end)
      kept.push(...splitWords(' (see '), tokens[index] as Token, ...splitWords(')'));
  return { rest: paragraph(joinTokens(kept)), citations };
}
