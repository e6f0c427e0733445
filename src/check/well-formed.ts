import { SaxesParser } from 'saxes';
import type { FileDiagnostic } from '../problems/diagnostic.ts';

export const isDataFile = (name: string): boolean => /\.(?:xml|jsonl?)$/.test(name);

/** Checks that a program can parse an XML, JSON or JSON Lines file of the built site. */
export function checkWellFormed(text: string, name: string): FileDiagnostic[] {
  if (name.endsWith('.json')) return findFault('JSON', () => JSON.parse(text));
  if (!name.endsWith('.jsonl')) {
    // The parser that reads exports forgives faults that a feed reader does not.
    return findFault('XML', () => new SaxesParser({ xmlns: true }).write(text).close());
  }
  for (const [index, line] of text.split('\n').entries()) {
    const [fault] = line ? findFault('JSON', () => JSON.parse(line)) : [];
    if (fault) return [{ ...fault, place: `line ${index + 1}` }];
  }
  return [];
}

function findFault(format: string, parse: () => unknown): FileDiagnostic[] {
  try {
    parse();
    return [];
  } catch (error) {
    // A JSON error may quote the file, which could put a secret in a public log.
    const cause = (error as Error).message.replace(/, (?:\.\.\.)?".*/s, '');
    return [{ severity: 'error', message: `is not valid ${format}: ${cause}` }];
  }
}
