const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** `20 Jun 2017`, which reads the same in every country. */
export function formatDay(iso: string): string {
  return `${Number(iso.slice(8, 10))} ${MONTHS[Number(iso.slice(5, 7)) - 1]} ${iso.slice(0, 4)}`;
}

/** How recent a site's data is, given the date of its newest record. */
export const recencyOf = (asOf: string | undefined): string =>
  asOf ? `The newest record here is from ${formatDay(asOf)}.` : 'The records here are not dated.';
