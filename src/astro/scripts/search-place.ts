/** Where the reader was in the results. It is kept with the history's entry, so Back returns there. */
export interface Place {
  rows: number;
  top: number;
  /** The result that had the focus, or -1. */
  focused: number;
}

const linksIn = (list: HTMLElement): HTMLElement[] => [
  ...list.querySelectorAll<HTMLElement>('a[data-result]'),
];

export function notePlace(list: HTMLElement): void {
  const links = linksIn(list);
  const focused = links.indexOf(document.activeElement as HTMLElement);
  history.replaceState({ rows: links.length, top: scrollY, focused } satisfies Place, '');
}

export function returnTo({ top, focused }: Place, list: HTMLElement): void {
  linksIn(list)[focused]?.focus({ preventScroll: true });
  scrollTo({ top, behavior: 'instant' });
}
