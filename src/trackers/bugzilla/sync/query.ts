import { InputError } from '../../../problems/diagnostic.ts';
import { distinct } from '../../../text/distinct.ts';
import { CREDENTIAL } from '../tracker.ts';

export type Parameters = [name: string, value: string][];

/** Such as `['bug_id', 'greaterthan', '12']`. */
export type Condition = [field: string, operator: string, value: string];

/** Paging and the choice of fields are sync's own, and the rest only shape the web page. */
export const PRESENTATION =
  /^(?:limit|offset|order|(?:in|ex)clude_fields|extra_fields|count_only|columnlist|ctype|format|human|list_id|query_format|query_based_on|known_name)$/;

const CONDITION = /^([fovnj])(\d+)$/;

export function parseSearch(query: string): Parameters {
  const all = [...new URLSearchParams(query)];
  if (all.some(([name]) => CREDENTIAL.test(name))) {
    throw new InputError({
      message: 'the query holds a login or a key',
      hint: 'Remove it, and name the variable that holds the key in `tokenEnv`.',
    });
  }
  if (all.some(([name]) => name === 'namedcmd')) {
    throw new InputError({
      message: "a saved search cannot be run through Bugzilla's API",
      hint: 'Choose "Edit Search", search again, and use the address of that result.',
    });
  }
  const parameters = all.filter(([name]) => !PRESENTATION.test(name));
  if (parameters.some(([, value]) => value !== '')) return parameters;
  throw new InputError({
    message: 'the query has no search parameters',
    hint: 'Write them as in the address of a search: product=Lanternfish&component=Router',
  });
}

/** The API ignores how a search wants comments to match, unless it says so in a condition. */
function liftCommentSearch(search: Parameters): [rest: Parameters, conditions: Condition[]] {
  const given = new URLSearchParams(search);
  const names = ['longdesc', 'long_desc'].filter((name) => given.get(`${name}_type`));
  return [
    search.filter(([name]) => !names.includes(name.replace(/_type$/, ''))),
    names.flatMap((name): Condition[] => {
      const words = given.getAll(name).join().trim();
      return words ? [['longdesc', given.get(`${name}_type`) ?? '', words]] : [];
    }),
  ];
}

/**
 * Adds conditions to a search. Its own go in brackets, or `j_top=OR` would absorb ours, and are
 * numbered anew, since Bugzilla's additions would fall into a gap.
 */
export function narrow(original: Parameters, conditions: Condition[]): Parameters {
  const [search, onComments] = liftCommentSearch(original);
  const numberOf = (name: string): number => Number(CONDITION.exec(name)?.[2]);
  const numbers = distinct(
    search.flatMap(([name, value]) => (/^f\d+$/.test(name) && value ? numberOf(name) : [])),
  ).toSorted((a, b) => a - b);
  const result = search.filter(([name]) => name !== 'j_top' && !CONDITION.test(name));

  let last = 0;
  if (numbers.length > 0) {
    const join = search.findLast(([name]) => name === 'j_top')?.[1] || 'AND';
    result.push([`f${++last}`, 'OP'], [`j${last}`, join]);
    let depth = 1;
    for (const number of numbers) {
      const parts = search.filter(([name]) => numberOf(name) === number);
      const field = parts.find(([name]) => name.startsWith('f'))?.[1];
      // Bugzilla forgives unmatched brackets, but they must not pair with ours.
      if (field === 'CP' && depth === 1) continue;
      depth += Number(field === 'OP') - Number(field === 'CP');
      last++;
      for (const [name, value] of parts) result.push([`${name.charAt(0)}${last}`, value]);
    }
    for (; depth > 0; depth--) result.push([`f${++last}`, 'CP']);
  }
  for (const [field, operator, value] of [...onComments, ...conditions])
    result.push([`f${++last}`, field], [`o${last}`, operator], [`v${last}`, value]);
  return result;
}
