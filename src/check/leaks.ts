import { decodeHTML } from 'entities';
import type { MaskRule } from '../privacy/masking/finding.ts';
import type { Masker } from '../privacy/masking/masker.ts';
import { MASK } from '../bug/placeholder.ts';

export interface Leak {
  rule: MaskRule;
  value: string;
}

/**
 * Separates strings. After a mere line end, one that ends in `password` would make the next look
 * secret.
 */
export const STRING_BREAK = '\n.\n';

/** The bytes between the words of a binary index. */
const BINARY = /[\0-\x08\x0e-\x1f\ufffd]+/g;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Array.isArray(value)
    ? value.flatMap(stringsIn)
    : Object.entries(value).flatMap(([key, item]) =>
        typeof item === 'string' ? `${key}\n${item}` : [key, ...stringsIn(item)],
      );
}

function jsonText(json: string): string {
  try {
    return stringsIn(JSON.parse(json)).join(STRING_BREAK);
  } catch {
    return json;
  }
}

/** The text that a file of the site holds for a reader, without its syntax. */
export function readableText(name: string, content: string): string {
  if (/\.(?:html|xml|svg)$/.test(name)) {
    const attributes = [...content.matchAll(/="([^"]{7,})"/g)].map(([, value]) => value);
    const text = content
      .replaceAll(/<\/?(?:a|span|code|strong|em|del|b)\b[^>]*>/g, '')
      .replaceAll(/<(?!!--)[^<>]*>/g, '\n');
    return decodeHTML([text, ...attributes].join('\n'));
  }
  if (name.endsWith('.jsonl')) return content.split('\n').map(jsonText).join('\n');
  return name.endsWith('.json') ? jsonText(content) : content.replaceAll(BINARY, STRING_BREAK);
}

export function leaksIn(published: string, masker: Masker): Leak[] {
  // Rename the masks, or the word in `[masked password]` would make the next word look secret.
  const text = published.replaceAll(MASK, '[masked text]');
  return masker.find(text).map(({ rule, start, end }) => ({ rule, value: text.slice(start, end) }));
}
