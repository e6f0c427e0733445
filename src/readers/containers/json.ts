import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../../problems/diagnostic.ts';

export type JsonObject = Record<string, unknown>;

export const looksLikeJson = (text: string): boolean =>
  /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{\]]|\[\s*[{[\]]|$))/.test(text);

/** The values of a file: one, one per line, or one after another as paging tools print them. */
export function* parseJsonValues(text: string, file: string): Generator<unknown> {
  const whole = tryParse(text);
  if (whole) return yield whole.value;
  for (const [start, end] of topLevelSpans(text)) {
    const part = tryParse(text.slice(start, end));
    if (!part) throw syntaxError(text, start, end, file);
    yield part.value;
  }
}

function tryParse(text: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(text) };
  } catch {
    // The engine's message quotes the text around the fault, which may be private.
    return undefined;
  }
}

function* topLevelSpans(text: string): Generator<[number, number]> {
  const scanner = createScanner(text, true);
  let depth = 0;
  let start = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    if (depth === 0) start = offset;
    if ('{['.includes(text.charAt(offset))) depth++;
    else if ('}]'.includes(text.charAt(offset))) depth--;
    if (depth <= 0) yield [start, scanner.getPosition()];
  }
  if (depth > 0) yield [start, text.length];
}

function syntaxError(text: string, start: number, end: number, file: string): InputError {
  let fault = { offset: start, cause: 'it is nested too deeply' };
  try {
    visit(
      text.slice(start, end),
      {
        onError(code, offset, length) {
          // A file that ends in a bracket is whole, as when a comma comes before it.
          const isAtEnd =
            text.slice(start + offset + length).trim() === '' &&
            !/[}\]]/.test(text.charAt(start + offset));
          const name = printParseErrorCode(code)
            .replaceAll(/\B[A-Z]/g, ' $&')
            .toLowerCase();
          fault = { offset: start + offset, cause: isAtEnd ? 'the file ends too early' : name };
          throw new RangeError('Only the first fault matters.');
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  const lines = text.slice(0, fault.offset).split('\n');
  const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  return new InputError({
    file,
    place,
    message: `is not valid JSON: ${fault.cause}`,
    hint: 'Export it again.',
  });
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const objectsOf = (value: unknown): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** A whole number that is not negative, which some servers send as text. */
export function countOf(value: unknown): number | undefined {
  return /^\d+$/.test(stringOf(value) ?? '') ? Number(value) : undefined;
}

function nameOf(item: unknown): string | undefined {
  const name = isObject(item) ? (item.name ?? item.value) : item;
  return typeof name === 'boolean' ? String(name) : stringOf(name);
}

/** A field may be text, a list, or `{id, name}`, depending on the tracker and its age. */
export function namesOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).map(nameOf).filter((name) => name !== undefined);
}
