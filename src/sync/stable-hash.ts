import { hash } from 'node:crypto';

/** Stored stamps and the names of folders are made of it, so its output must never change. */
export const stableHashOf = (...values: unknown[]): string =>
  hash('sha256', JSON.stringify(values), 'hex').slice(0, 16);
