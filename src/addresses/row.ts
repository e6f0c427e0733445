import { formatDay } from '../text/days.ts';
import type { State } from '../bug/state.ts';

/** What a list says of a bug, whether the build or the browser draws it. */
export interface BugRow {
  id: string;
  label: string;
  title: string;
  state: State;
  stateName: string;
  product?: string;
  components: string[];
  /** Its own fixes, without those of its backports or its original. */
  fixedIn?: string[];
  /** The day of its latest activity. */
  date?: string;
}

const MAX_NAMED = 5;

/** A bug has a row in the list of each of its components, so a row cannot name them all. */
const someOf = (names: string[]): string =>
  names.length > MAX_NAMED + 1
    ? `${names.slice(0, MAX_NAMED).join(', ')} and ${(names.length - MAX_NAMED).toLocaleString('en')} more`
    : names.join(', ');

/** The line under a row's title. `within` is the product that the whole list is about, if any. */
export function detailsOf(row: BugRow, within: string | undefined): string {
  const { label, product, components, fixedIn, date } = row;
  return [
    label,
    product !== within && product,
    someOf(components),
    fixedIn && `fixed in ${someOf(fixedIn)}`,
    date && formatDay(date),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** All that a row shows. */
export type ShownRow = Pick<BugRow, 'id' | 'title' | 'state' | 'stateName'> & { details: string };

export function shownRow(row: BugRow, within: string | undefined): ShownRow {
  const { id, title, state, stateName } = row;
  return { id, title, state, stateName, details: detailsOf(row, within) };
}
