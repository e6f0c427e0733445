import path from 'node:path';
import { wordsOf } from '../bug/product.ts';
import { type Reference, repositoryNamedBy } from '../bug/reference.ts';
import type { Origin } from './read-inputs.ts';

/** The one repository whose records have the notes' name or, failing that, are in their folder. */
export function findRepository(
  origins: Origin[],
  notesFile: string,
  name = '',
): Reference | undefined {
  const candidates = origins.flatMap(({ reference, file }) => {
    const repository = repositoryNamedBy(reference);
    return repository ? { repository, reference, file } : [];
  });
  const spelling = wordsOf(name).join();
  const named = candidates.filter(({ repository }) =>
    [repository, path.posix.basename(repository)].some((each) => wordsOf(each).join() === spelling),
  );
  const found =
    named.length > 0
      ? named
      : candidates.filter(({ file }) => path.dirname(file) === path.dirname(notesFile));
  const [first] = found;
  if (!first || found.some(({ repository }) => repository !== first.repository)) return undefined;
  return {
    tracker: first.reference.tracker,
    key: `${first.repository}#0`,
    origin: first.reference.origin,
  };
}
