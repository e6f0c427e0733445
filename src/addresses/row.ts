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

/** The line under a row's title. `within` is the product that the whole list is about, if any. */
export function detailsOf(row: BugRow, within: string | undefined): string {
  const { label, product, components, fixedIn, date } = row;
  return [
    label,
    product !== within && product,
    components.join(', '),
    fixedIn && `fixed in ${fixedIn.join(', ')}`,
    date && formatDay(date),
  ]
    .filter(Boolean)
    .join(' · ');
}
