import { getSystemErrorMap } from 'node:util';
import { InputError, type Problem } from '../problems/diagnostic.ts';
import { displayPath } from './paths.ts';

/** Turns a file system error into a message for the user. Returns `undefined` for other errors. */
export function describeSystemError(error: unknown): InputError | undefined {
  const { errno, path: file } = error as NodeJS.ErrnoException;
  const message = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return message ? new InputError({ file: file && displayPath(file), message }) : undefined;
}

/** Returns the user's problems that an error carries. Any other error is a bug, and is rethrown. */
export function problemsOf(error: unknown): Problem[] {
  const failure = error instanceof InputError ? error : describeSystemError(error);
  if (!failure) throw error;
  return failure.problems;
}

/** Reads every item, and reports all the bad ones together. */
export function collectProblems<Item, Result>(
  items: Item[],
  read: (item: Item) => Result,
): Result[] {
  const problems: Problem[] = [];
  const results = items.flatMap((item) => {
    try {
      return [read(item)];
    } catch (error) {
      problems.push(...problemsOf(error));
      return [];
    }
  });
  if (problems.length > 0) throw new InputError(...problems);
  return results;
}
