import { MAX_LINE } from '../signature.ts';
import { FIELD_NAME, plainLog } from './log-shapes.ts';

const ESCAPED_FIELD = new RegExp(String.raw`${FIELD_NAME}("[^"\\]*(?:\\.[^"\\]*)+")`, 'gi');

function unescaped(field: string): string {
  try {
    return plainLog(JSON.parse(field));
  } catch {
    // A logger's own escapes, or none at all, as in a Windows path.
    return '';
  }
}

/**
 * A line of a log, and the lines within it: those that a progress bar wrote over one another, and
 * those in a JSON field, as Docker stores them.
 */
export function withInnerLines(whole: string): string[] {
  const line = whole.trim();
  const fields = line.includes('\\') ? [...line.slice(0, MAX_LINE).matchAll(ESCAPED_FIELD)] : [];
  const inner = [
    ...(line.includes('\r') ? line.split('\r') : []),
    ...fields.flatMap(([, field = '']) => unescaped(field).split(/[\r\n]/)),
  ];
  return [...new Set([line, ...inner.map((each) => each.trim())])].filter(Boolean);
}
