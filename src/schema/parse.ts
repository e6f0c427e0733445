import { FAILSAFE_SCHEMA, boolCoreTag, loadAll, nullCoreTag, YAMLException } from 'js-yaml';
import type { z } from 'zod';
import { InputError, NewerFormatError, type Problem } from '../problems/diagnostic.ts';
import { FORMAT_VERSION } from './format-version.ts';
import { keysAt } from './json-schema.ts';
import { likelyMeant } from './suggestion.ts';

/** Numbers stay text, since YAML would read the version `3.10` as 3.1. */
const SCHEMA = FAILSAFE_SCHEMA.withTags(boolCoreTag, nullCoreTag);

/** Reads YAML against a schema, and reports every mistake with its key. */
export function parseYaml<Output>(
  source: string,
  schema: z.ZodType<Output>,
  file: string,
  firstLine = 1,
): Output {
  let data: unknown;
  try {
    const documents = loadAll(source, { schema: SCHEMA }).filter((document) => document !== null);
    if (documents.length > 1)
      throw new InputError({ file, message: 'holds more than one YAML document' });
    data = documents[0] ?? {};
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = `line ${firstLine + (error.mark?.line ?? 0)}`;
    throw new InputError({ file, place, message: `is not valid YAML: ${error.reason}` });
  }
  return validate(data, schema, file);
}

export function validate<Output>(data: unknown, schema: z.ZodType<Output>, file: string): Output {
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  throw new InputError(
    ...result.error.issues.flatMap((issue) => describeIssue(issue, schema, file)),
  );
}

const keyPath = (path: PropertyKey[]): string =>
  path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1);

const KINDS: Record<string, string> = {
  string: 'text',
  array: 'a list',
  object: 'a set of keys',
  boolean: 'true or false',
};

function suggestion(key: string, known: string[]): string {
  const nearest = likelyMeant(key, known);
  return nearest ? `Did you mean \`${nearest}\`?` : `The keys here are: ${known.join(', ')}.`;
}

function describeIssue(issue: z.core.$ZodIssue, schema: z.ZodType, file: string): Problem[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      file,
      place: keyPath([...issue.path, key]),
      message: 'is not a known key',
      hint: suggestion(key, keysAt(schema, issue.path)),
    }));
  }
  let message = issue.message;
  if (issue.code === 'invalid_type' && message.startsWith('Invalid input')) {
    message =
      issue.input === undefined
        ? 'is missing'
        : `must be ${KINDS[issue.expected] ?? issue.expected}`;
  } else if (issue.code === 'invalid_value') {
    message = `is ${JSON.stringify(issue.input)}, but must be one of: ${issue.values.join(', ')}`;
  }
  return [{ file, place: keyPath(issue.path) || undefined, message }];
}

/** Reads one of bugbook's own stored files. */
export function parseJson<Output>(json: string, schema: z.ZodType<Output>, file: string): Output {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw new InputError({
      file,
      message: 'is not valid JSON',
      hint: 'Restore it from version control.',
    });
  }
  return validateStored(data, schema, file);
}

export function validateStored<Output>(
  data: unknown,
  schema: z.ZodType<Output>,
  file: string,
): Output {
  if (Number((data as { formatVersion?: unknown } | null)?.formatVersion) > FORMAT_VERSION)
    throw new NewerFormatError(file);
  return validate(data, schema, file);
}
