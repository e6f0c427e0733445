import { referenceInUrl } from '../../trackers/reference.ts';
import { idsMeantBy, numberMeantBy } from '../../trackers/typed-id.ts';
import { idTerm } from '../exact.ts';
import type { QueryMatches } from './engine.ts';
import { hitsOf, type IndexReader } from './reader.ts';

/** Answers with the kind `words` if the query may be an id, but may as well be text. */
export async function matchId(
  query: string,
  index: IndexReader,
): Promise<QueryMatches | undefined> {
  const number = numberMeantBy(query);
  const ids = number ? [number] : idsMeantBy(query);
  const postings = await Promise.all(ids.map((id) => index.postings(idTerm(id))));
  const hits = postings.flatMap(({ weights }) => hitsOf(weights));

  // `404` may be a bug's number or an error's, `kafka 3` a version, and an alias an everyday word.
  const isBare = number !== undefined && !/[#a-z]/i.test(query);
  const project = /^(.+)-\d+$/.exec(ids[0] ?? '')?.[1] ?? '';
  const isDoubtful = isBare ? number.length < 6 : /^\S+ \d\d?$/.test(query) && project !== 'bz';
  const isShaped =
    number !== undefined ||
    referenceInUrl(query) !== undefined ||
    /^(bz|gh-.+)$/.test(project) ||
    index.manifest.projects.includes(project);
  if (hits.length === 0)
    return isShaped && !isDoubtful
      ? { kind: 'absent', hits, asText: number && `"${number}"` }
      : undefined;
  return { kind: !isDoubtful && (isShaped || /\d/.test(query)) ? 'id' : 'words', hits };
}
