import { InputError } from '../problems/diagnostic.ts';
import { plural } from '../text/plural.ts';
import { labelOf } from '../trackers/reference.ts';
import type { Sourced } from './read-inputs.ts';
import { READERS } from './tracker-readers.ts';

const PLAIN_HINT = { field: 'restrictions', remedy: 'Export all fields', alsoPublished: '' };

const cannotShowRestriction = ({ record }: Sourced): boolean =>
  record.kind === 'bug' && record.unmarked?.includes('bug') === true;

/** Whether the record shows if its bug is restricted or not. A bare thread or a removal cannot. */
function vouches(input: Sourced): boolean {
  const { record } = input;
  if (record.kind !== 'bug' || record.lineage || record.isRemoved || record.isReturned)
    return false;
  return Boolean(record.restriction) || !cannotShowRestriction(input);
}

/** Stops the import if it would publish a bug that no record shows to be unrestricted. */
export function refuseUnmarkedExports(bugs: Map<string, Sourced[]>): void {
  const doubted = [...bugs.values()]
    .filter((inputs) => !inputs.some(vouches))
    .flat()
    .filter((input) => cannotShowRestriction(input) && !input.source.public);
  const problems = [...Map.groupBy(doubted, ({ file }) => file)].map(([file, inputs]) => {
    const { reference } = (inputs[0] as Sourced).record;
    const { field, remedy, alsoPublished } =
      READERS.find(({ tracker }) => tracker.name === reference.tracker)?.hints.unmarked ??
      PLAIN_HINT;
    const others = inputs.length > 1 ? ` and ${plural(inputs.length - 1, 'other bug')}` : '';
    return {
      file,
      message: `has no field for ${field}, so ${labelOf(reference)}${others} may be restricted`,
      hint: `${remedy}. If it was exported while logged out, or you have checked it, pass --public or set \`public: true\` on its source${alsoPublished ? `, which also publishes ${alsoPublished}` : ''}.`,
    };
  });
  if (problems.length > 0) throw new InputError(...problems);
}
