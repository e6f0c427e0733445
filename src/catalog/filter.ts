import type { State } from '../bug/state.ts';
import { InputError } from '../problems/diagnostic.ts';
import { likelyMeant } from '../schema/suggestion.ts';
import { distinct } from '../text/distinct.ts';
import type { Answer } from '../versions/answer.ts';
import { answerOf, objectionTo } from '../versions/verdict.ts';
import { isAmong } from '../text/among.ts';
import type { Entry } from './entry.ts';
import { historyIn, type Product } from './products.ts';

export interface ListFilters {
  product?: string;
  /** Gives each bug its verdict for this version. */
  version?: string;
  /** Needs `version`. */
  verdict?: Answer;
  component?: string;
  state?: State;
}

export interface ListedBug {
  id: string;
  title: string;
  state: State;
  product?: string;
  components: string[];
  fixedIn: string[];
  verdict?: Answer;
}

/** A mistyped component would give an empty list, which reads as an all-clear. */
function inComponent(entries: Entry[], typed: string): Entry[] {
  const own = entries.filter(({ bug }) => isAmong(bug.components ?? [], typed));
  if (own.length > 0) return own;
  const known = distinct(entries.flatMap(({ bug }) => bug.components ?? []));
  const meant = likelyMeant(typed, known);
  throw new InputError({
    message: `No bug has the component ${typed}.`,
    hint: meant
      ? `Did you mean ${meant}?`
      : `The components are: ${known.slice(0, 20).join(', ') || 'none'}.`,
  });
}

/** `product` is needed for a version. */
export function listBugs(
  entries: Entry[],
  product: Product | undefined,
  { version, verdict, component, state }: ListFilters,
): ListedBug[] {
  const objection = version && product && objectionTo(version, product.timeline);
  if (objection) throw new InputError({ message: objection });
  if (verdict && !version) throw new InputError({ message: 'A verdict needs a version.' });
  return (component ? inComponent(entries, component) : entries)
    .filter(({ bug }) => !state || bug.state === state)
    .map((entry): ListedBug => {
      const { id, title, components = [], fixedIn = [] } = entry.bug;
      const answer =
        version && product
          ? answerOf(historyIn(entry, product), version, product.timeline)
          : undefined;
      return {
        id,
        title,
        state: entry.bug.state,
        product: entry.bug.product,
        components: [...components],
        fixedIn: [...fixedIn],
        verdict: answer,
      };
    })
    .filter((bug) => !verdict || bug.verdict === verdict);
}
