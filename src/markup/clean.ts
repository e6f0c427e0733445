import { stripVTControlCharacters } from 'node:util';

const LINE_END = /\r\n?|[\u2028\u2029\v\f]/g;
const CONTROL = /[\0-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

const NEEDS_CLEANING = /[^\t\n -~\xa0-\u2027]/;

/** Removes colour codes, control bytes, and the overrides that show text in another order than it has. */
export function cleanText(source: string): string {
  if (!NEEDS_CLEANING.test(source)) return source;
  const printable = source.includes('\x1b') ? stripVTControlCharacters(source) : source;
  return printable.replace(LINE_END, '\n').replace(CONTROL, '').toWellFormed();
}

/** Text copied from a browser or a word processor, where any space may be a no-break one. */
export function cleanPage(source: string): string {
  return cleanText(source).replaceAll('\u00a0', ' ').normalize();
}

export function cleanLine(source: string): string {
  return cleanText(source).replaceAll(/\s+/g, ' ').trim();
}
