import { paths } from '../addresses/paths.ts';
import type { Catalog } from './catalog.ts';

/** Addresses that people may have saved, with where each now is: old keys, aliases, and other spellings of an advisory. */
export function redirectsOf({ directory, advisories }: Catalog): Map<string, string> {
  const moves = [
    ...[...directory.redirects].map(([former, id]) => [paths.bug(former), paths.bug(id)] as const),
    ...advisories.flatMap(({ names: [name = '', ...others] }) =>
      others.map((other) => [paths.advisory(other), paths.advisory(name)] as const),
    ),
  ];
  return new Map(moves.filter(([from, to]) => from !== to));
}
