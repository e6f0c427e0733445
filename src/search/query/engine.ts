import { locateError } from '../../prose/error-line.ts';
import { exactTermOf, isVersionTerm } from '../exact.ts';
import type { PageLink } from '../index-format.ts';
import { steadyWords } from '../signature.ts';
import { isStackFrame } from '../stock-lines.ts';
import { matchErrors } from './match-errors.ts';
import { matchId } from './match-id.ts';
import { type Correction, matchWords, phrasesIn } from './match-words.ts';
import { everyBug, type Hit, hitsOf, type IndexReader, without } from './reader.ts';

export interface QueryMatches {
  /** How the query was understood. `absent`: as the id of a bug that is not here. */
  kind: 'all' | 'id' | 'absent' | 'name' | 'version' | 'error' | 'words' | 'phrase';
  hits: Hit[];
  /** Releases and advisories that the query names. */
  pages?: PageLink[];
  /** For a number that was taken as an id: the query that finds it in the text instead. */
  asText?: string;
  /** The words that were taken for slips. */
  corrections?: Correction[];
}

/** In a log line a number varies, and is ignored. On its own it is an error's code. */
const CODE = /^["'(]?[-+]?(?:\d+|0x[\da-f]+)["')]?$/i;

/** A line with a timestamp, a path or a program's punctuation was pasted, not typed. */
const isPasted = (query: string): boolean =>
  query.includes('\n') ||
  locateError(query) !== undefined ||
  /\d\d:\d\d|\w\/\w+\/\w|0x[\da-f]|^\W/.test(query);

const MESSAGE_PUNCTUATION = /\S: \S|\s'\S+'/;

/** With more, a version or an advisory is only part of a sentence. */
const MAX_TOKENS_WITH_NAMES = 4;

/** Sets apart the terms of the versions and advisories in a short query. */
function splitNames(query: string): { names: string[]; rest: string } {
  const tokens = query.split(/\s+/, MAX_TOKENS_WITH_NAMES + 1);
  const names = tokens.flatMap((token) => (token.length < 200 && exactTermOf(token)) || []);
  if (tokens.length > MAX_TOKENS_WITH_NAMES || names.length === 0)
    return { names: [], rest: query };
  return { names, rest: tokens.filter((token) => !exactTermOf(token)).join(' ') };
}

/** Answers typed words, which may come with versions and advisories. */
async function searchTyped(query: string, index: IndexReader): Promise<QueryMatches> {
  const { names, rest } = splitNames(query);
  // A bug may well affect a version that it does not name, so beside words a version is not required.
  const versions = rest ? names.filter(isVersionTerm) : [];
  const [pages, required] = await Promise.all([
    Promise.all(names.map((name) => index.pages(name))).then((each) => each.flat()),
    Promise.all(
      names.filter((name) => !versions.includes(name)).map((name) => index.postings(name)),
    ),
  ]);
  const hasNames = ({ bug }: Hit): boolean => required.every(({ weights }) => weights.has(bug));
  if (required[0] && !rest)
    return {
      kind: names.length === 1 && names.every(isVersionTerm) ? 'version' : 'name',
      hits: hitsOf(required[0].weights).filter(hasNames),
      pages,
    };
  const { hits, corrections } = await matchWords(rest, index, { isTyped: true, versions });
  const kind = phrasesIn(rest).length > 0 ? 'phrase' : 'words';
  return { kind, hits: hits.filter(hasNames), pages, corrections };
}

/** Names and phrases have punctuation of their own, which must not make them look pasted. */
function isPlainlyTyped(query: string): boolean {
  const { names, rest } = splitNames(query);
  const isQuoted = /^["“„]/.test(query) && !query.includes('\n') && phrasesIn(query).length > 0;
  return isQuoted || (names.length > 0 && !isPasted(rest));
}

/** The lines by whose words to search when no bug has a log's error. A log seldom starts with it. */
function tellingLines(log: string, [best]: Hit[]): string[] {
  if (best?.line && !best.line.isWeak) return [best.line.text];
  const lines = log.split('\n', 5000);
  const error = lines.find((line) => locateError(line) && !isStackFrame(line));
  return error ? [error] : lines.slice(0, 10);
}

async function searchText(typed: string, index: IndexReader): Promise<QueryMatches> {
  const query = typed.replaceAll('\r', '').trim();
  if (isPlainlyTyped(query)) return searchTyped(query, index);
  // Blank lines at the start count towards the numbers of the rest.
  const errors = await matchErrors(typed, index);
  const sure = errors.filter(({ isPartial }) => !isPartial);
  if (isPasted(query) && !CODE.test(query)) {
    if (sure.length > 0) return { kind: 'error', hits: errors };
    const steady = tellingLines(query, errors).flatMap(steadyWords).join(' ');
    const { hits } = await matchWords(steady, index);
    // To have an error's words somewhere is not to have the error.
    const isError = errors.length > 0 || query.includes('\n') || locateError(query) !== undefined;
    if (!isError) return { kind: 'words', hits };
    const others = without(hits, errors).map((hit) => ({ ...hit, isPartial: true }));
    return { kind: 'error', hits: [...errors, ...others] };
  }

  const matches = await searchTyped(query, index);
  // A message that no bug has in full is best shown beside the lines that resemble it.
  const isAnswered = sure.length > 0 || matches.hits.some(({ isPartial }) => !isPartial);
  if (errors.length > 0 && !isAnswered && MESSAGE_PUNCTUATION.test(query))
    return { ...matches, kind: 'error', hits: [...errors, ...without(matches.hits, errors)] };
  // Typed words can be an error too, and a few bugs that have them as one are the likeliest.
  const quoting = sure.length <= 3 && query.split(/\s+/).length > 3 ? sure : [];
  return { ...matches, hits: [...quoting, ...without(matches.hits, quoting)] };
}

/** Answers a query of any kind: an id, a name, a pasted log or some words. */
export async function search(typed: string, index: IndexReader): Promise<QueryMatches> {
  const query = typed.replaceAll('\r', '').trim();
  if (!query) return { kind: 'all', hits: everyBug(index) };
  const byId = splitNames(query).rest ? await matchId(query, index) : undefined;
  if (byId && byId.kind !== 'words') return byId;
  const matches = await searchText(typed, index);
  return byId ? { ...matches, hits: [...byId.hits, ...without(matches.hits, byId.hits)] } : matches;
}
