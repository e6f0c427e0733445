import { locateError } from '../../prose/error-line.ts';
import { referenceInUrl } from '../../trackers/reference.ts';
import { idsMeantBy } from '../../trackers/typed-id.ts';
import { exactTermOf, idTerm } from '../exact.ts';
import type { PageLink } from '../index-format.ts';
import { matchErrors } from './match-errors.ts';
import { type FullText, matchWords } from './match-words.ts';
import { type Hit, type IndexReader, ranked } from './reader.ts';
import { steadyWords } from '../signature.ts';

export interface QueryMatches {
  /** How the query was understood. `absent`: as the id of a bug that is not here. */
  kind: 'all' | 'id' | 'absent' | 'name' | 'error' | 'words' | 'broad';
  hits: Hit[];
  /** Releases and advisories that the query names. */
  pages?: PageLink[];
  /** For a number that was taken as an id: the query that finds it in the text instead. */
  asText?: string;
}

const hitsOf = (weights: Map<number, number>): Hit[] =>
  ranked(weights.entries().map(([bug, score]) => ({ bug, score })));

async function lookUpId(query: string, index: IndexReader): Promise<QueryMatches | undefined> {
  const ids = idsMeantBy(query);
  const hits = (await Promise.all(ids.map((id) => index.postings(idTerm(id))))).flatMap(
    ({ weights }) => hitsOf(weights),
  );
  // `404` may be a bug's number or an error's, and an alias may be an everyday word.
  const project = /^(.+)-\d+$/.exec(ids[0] ?? '')?.[1] ?? '';
  const isNumber = /^\d+$/.test(query);
  const isCertain = isNumber
    ? query.length >= 6
    : Boolean(referenceInUrl(query)) ||
      /^(bz|gh-.+)$/.test(project) ||
      index.manifest.projects.includes(project);
  if (hits.length === 0)
    return isCertain
      ? { kind: 'absent', hits, asText: isNumber ? `"${query}"` : undefined }
      : undefined;
  return { kind: isCertain || /\D\d|\d\D/.test(query) ? 'id' : 'words', hits };
}

/** In a log line a number varies, and is ignored. On its own it is an error's code. */
const CODE = /^["'(]?[-+]?(?:\d+|0x[\da-f]+)["')]?$/i;

/** A line with a timestamp, a path or a program's punctuation was pasted, not typed. */
const isPasted = (query: string): boolean =>
  query.includes('\n') ||
  locateError(query) !== undefined ||
  /\d\d:\d\d|\w\/\w+\/\w|0x[\da-f]|^\W/.test(query);

const without = (hits: Hit[], earlier: Hit[]): Hit[] => {
  const shown = new Set(earlier.map(({ bug }) => bug));
  return hits.filter(({ bug }) => !shown.has(bug));
};

async function searchText(
  query: string,
  index: IndexReader,
  fullText: FullText,
): Promise<QueryMatches> {
  const errors = await matchErrors(query, index);
  const sure = errors.filter(({ isPartial }) => !isPartial);
  if (isPasted(query) && !CODE.test(query)) {
    if (sure.length > 0) return { kind: 'error', hits: errors };
    const steady = (errors[0]?.line?.text ?? query)
      .split('\n')
      .slice(0, 10)
      .flatMap(steadyWords)
      .join(' ');
    const { hits } = await matchWords(steady, index, errors.length > 0 ? undefined : fullText);
    return {
      kind: errors.length > 0 ? 'error' : 'words',
      hits: [
        ...errors,
        ...without(hits, errors).map((hit) => ({
          ...hit,
          isPartial: hit.isPartial || errors.length > 0,
        })),
      ],
    };
  }

  const tokens = query.split(/\s+/);
  const names = tokens.length <= 4 ? tokens.flatMap((token) => exactTermOf(token) ?? []) : [];
  const required = await Promise.all(names.map((name) => index.postings(name)));
  const pages = (await Promise.all(names.map((name) => index.pages(name)))).flat();
  const rest = tokens.filter((token) => !names.includes(exactTermOf(token) ?? '')).join(' ');
  const hasNames = ({ bug }: Hit): boolean => required.every(({ weights }) => weights.has(bug));
  if (required[0] && !rest)
    return { kind: 'name', hits: hitsOf(required[0].weights).filter(hasNames), pages };

  const { hits, isBroad } = await matchWords(rest, index, fullText);
  // Typed words can be an error too, and a few bugs that have them as one are the likeliest.
  const quoting = sure.length <= 3 && tokens.length > 3 ? sure : [];
  return {
    kind: isBroad ? 'broad' : 'words',
    hits: [...quoting, ...without(hits, quoting)].filter(hasNames),
    pages,
  };
}

/** Answers a query of any kind: an id, a name, a pasted log or some words. */
export async function search(
  typed: string,
  index: IndexReader,
  fullText: FullText,
): Promise<QueryMatches> {
  const query = typed.replaceAll('\r', '').trim();
  if (!query)
    return {
      kind: 'all',
      hits: Array.from({ length: index.manifest.bugs }, (_, bug) => ({ bug, score: 0 })),
    };
  const byId = exactTermOf(query) ? undefined : await lookUpId(query, index);
  if (byId && byId.kind !== 'words') return byId;
  const matches = await searchText(query, index, fullText);
  return byId ? { ...matches, hits: [...byId.hits, ...without(matches.hits, byId.hits)] } : matches;
}
