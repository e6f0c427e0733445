import { hash } from 'node:crypto';

/** Stored stamps and folder names use this hash, so its output must never change. */
export const stableHashOf = (...values: unknown[]): string =>
  hash('sha256', JSON.stringify(values), 'hex').slice(0, 16);
