// Reads only the exports that could change a page, which gives the same result as reading them all.
import { problemsOf } from '../files/errors.ts';
import { notesSyntaxOf } from '../notes/read/read.ts';
import { InputError, type Problem } from '../problems/diagnostic.ts';
import { cacheKey } from '../run/cache.ts';
import type { Workspace } from '../run/workspace.ts';
import { digestOfExport, type InputFile } from './inputs.ts';
import type { PageResult } from './make-page.ts';
import { type Export, type Inputs, joinExports, type Outline, readExport } from './read-inputs.ts';

/** What the cache keeps of a bug's last import. It holds none of its text. */
export interface LastImport extends Omit<PageResult, 'page'> {
  /** The key of its records, and the digest of the page that they gave. */
  records: string;
  page?: string;
  /** The keys of the exports that held those records, unless they may hold withheld text. */
  exports?: string;
  /** The key of the restricted bugs, of which one may be this bug under another name. */
  restricted?: string;
}

export const keyOfRestricted = ({ store }: Pick<Workspace, 'store'>): string =>
  cacheKey(store.restrictions.ids().toSorted());

export interface ChangedInputs extends Inputs {
  /** For each bug, what `LastImport` calls its `exports`. */
  exportKeys: Map<string, string>;
}

interface Slot {
  input: InputFile;
  key: string;
  known?: Outline;
  read?: Export;
}

const outlineIn = ({ read, known }: Slot): Outline | undefined => read ?? known;

function exportKeysOf(slots: Slot[]): Map<string, string> {
  const keys = new Map<string, string>();
  for (const slot of slots)
    for (const id of outlineIn(slot)?.ids ?? []) keys.set(id, (keys.get(id) ?? '') + slot.key);
  return keys;
}

/** Whether all that it does is to make its own bugs' pages. */
const isSelfContained = ({ records, diagnostics }: Export): boolean =>
  diagnostics.length === 0 &&
  records.every(({ record }) => record.kind !== 'notes' && record.kind !== 'release');

const restrictsBug = ({ read }: Slot): boolean =>
  read?.records.some(({ record }) => record.kind === 'bug' && record.restriction) ?? false;

/** Reports all the bad files together. */
export async function readChangedExports(
  workspace: Workspace,
  files: InputFile[],
  last: Map<string, LastImport>,
): Promise<ChangedInputs> {
  const { store, cache, report, progress } = workspace;
  const outlines = cache.read<Outline>('exports');
  // Notes come last, since a bare `#22` in them may mean a record beside them.
  const isNotes = ({ path }: InputFile): number => Number(notesSyntaxOf('', path) !== undefined);
  const slots = files
    .toSorted((a, b) => isNotes(a) - isNotes(b))
    .map((input): Slot => {
      const key = cacheKey(input, digestOfExport(workspace, input.path), process.cwd());
      return { input, key, known: outlines.get(key) };
    });

  const onDone = progress('Reading exports', files.length);
  async function read(chosen: Slot[]): Promise<void> {
    const problems: Problem[] = [];
    for (const slot of chosen) {
      onDone(1);
      const beside = (): Outline['origins'] =>
        slots.slice(0, slots.indexOf(slot)).flatMap((each) => outlineIn(each)?.origins ?? []);
      try {
        slot.read = await readExport(slot.input, report, beside);
      } catch (error) {
        problems.push(...problemsOf(error));
      }
    }
    if (problems.length > 0) throw new InputError(...problems);
  }

  await read(slots.filter(({ known }) => !known));
  const exportKeys = exportKeysOf(slots);
  const restricted = keyOfRestricted(workspace);
  const isSettled = (id: string, known = last.get(id)): boolean =>
    known?.restricted === restricted &&
    known.exports === exportKeys.get(id) &&
    known.page === store.digestOf(id) &&
    !store.restrictions.touches(id);
  // A bug that has just been restricted may be in another export too, under another name.
  const readsAll = slots.some(restrictsBug);
  // A page is made from all of its bug's records, so one export that is read can call for another.
  for (;;) {
    const readIds = new Set(slots.flatMap((slot) => slot.read?.ids ?? []));
    const needed = slots.filter(
      (slot) =>
        !slot.read && (readsAll || slot.known?.ids.some((id) => readIds.has(id) || !isSettled(id))),
    );
    if (needed.length === 0) break;
    await read(needed);
  }

  cache.write(
    'exports',
    slots.flatMap((slot): [string, Outline][] => {
      const { ids, origins, pages } = outlineIn(slot) as Outline;
      return !slot.read || isSelfContained(slot.read) ? [[slot.key, { ids, origins, pages }]] : [];
    }),
  );
  return { ...joinExports(slots.map((slot) => outlineIn(slot) as Outline)), exportKeys };
}
