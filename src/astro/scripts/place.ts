// Keeps the reader's place in a list in the address. A browser cannot restore it for rows that a
// script draws, and a row, unlike a distance, means the same on the screen of whoever gets the link.
import { setParameter } from './dom.ts';

const PAUSE = 150;

const visibleRows = (): HTMLElement[] =>
  [...document.querySelectorAll<HTMLElement>('[data-row]')].filter((row) => row.checkVisibility());

/** The id of the bug that was at the top of the window. */
export const placeInAddress = (): string | null => new URLSearchParams(location.search).get('at');

function notePlace(): void {
  const rows = visibleRows();
  const top = rows.find((row) => row.getBoundingClientRect().bottom > 0) ?? rows.at(-1);
  const offset = top?.getBoundingClientRect().top ?? 0;
  history.replaceState({ offset }, '');
  setParameter('at', top === rows[0] && offset >= 0 ? '' : (top?.dataset.row ?? ''));
}

/** Goes to the place in the address, and follows the reader from then on. Call it once the rows are drawn. */
export function keepPlace(): void {
  const place = placeInAddress();
  const row = visibleRows().find(({ dataset }) => dataset.row === place);
  const { offset = 0 } = (history.state ?? {}) as { offset?: number };
  if (row) scrollBy(0, row.getBoundingClientRect().top - offset);
  else document.getElementById(location.hash.slice(1))?.scrollIntoView();

  let timer: ReturnType<typeof setTimeout>;
  addEventListener('scroll', () => {
    clearTimeout(timer);
    timer = setTimeout(notePlace, PAUSE);
  });
  // A link may be followed before the pause is over.
  addEventListener('click', notePlace, { capture: true });
}
