import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import chardet from 'chardet';
import { InputError, type Problem } from '../problems/diagnostic.ts';
import { MAX_FILE_BYTES } from '../problems/limits.ts';

export const packageRoot = path.resolve(import.meta.dirname, '../..');

/** A path as the user would type it from where they stand. */
export function displayPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith('..') ? file : relative || '.';
}

/** Whether a path is the folder, or below it. */
export const isInside = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder + path.sep);

/** Words a failure of the file system, or gives `undefined` for any other error. */
export function describeSystemError(error: unknown): InputError | undefined {
  const { errno, path: file } = error as NodeJS.ErrnoException;
  const message = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return message ? new InputError({ file: file && displayPath(file), message }) : undefined;
}

export function readBytes(file: string): Buffer {
  const { size } = fs.statSync(file);
  if (size <= MAX_FILE_BYTES) return fs.readFileSync(file);
  throw new InputError({
    file: displayPath(file),
    message: `is ${Math.ceil(size / 1e6)} MB, over the limit of ${MAX_FILE_BYTES / 1e6} MB for one file`,
    hint: 'Export it in several parts; any number of files can be imported together.',
  });
}

/** chardet reads 3 MB a second, so it sees only what is not UTF-8, and only the start of that. */
export function decode(bytes: Buffer): string {
  const encoding = isUtf8(bytes) ? 'utf-8' : chardet.detect(bytes.subarray(0, 1_000_000));
  return new TextDecoder(encoding ?? undefined).decode(bytes);
}

export function readText(file: string): string {
  return decode(readBytes(file)).replaceAll('\r\n', '\n');
}

/** Dot files, and what editors, Office and file managers leave beside real files. */
export const isHidden = (name: string): boolean =>
  /^\.|^~\$|~$|^(?:Thumbs\.db|desktop\.ini|__MACOSX)$/i.test(name);

/** The files at or below a path, in a fixed order. */
export function filesAt(
  start: string,
  isSkipped = isHidden,
  visited = new Set<string>(),
): string[] {
  const stats = fs.statSync(start);
  if (!stats.isDirectory()) return stats.isFile() ? [start] : [];
  const real = fs.realpathSync(start);
  if (visited.has(real)) return [];
  visited.add(real);
  const names = fs.readdirSync(start).filter((name) => !isSkipped(name));
  return names.toSorted().flatMap((name) => filesAt(path.join(start, name), isSkipped, visited));
}

/** Makes a folder that git ignores, whatever the repository's own rules are. */
export function makeIgnoredFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, '.gitignore'), '*\n');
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

/** The problems that an error stands for. A fault of bugbook's own is thrown again. */
export function problemsOf(error: unknown): Problem[] {
  const failure = error instanceof InputError ? error : describeSystemError(error);
  if (!failure) throw error;
  return failure.problems;
}

export function writeFiles(
  folder: string,
  files: Iterable<[path: string, content: string | Uint8Array]>,
): void {
  let made: string | undefined;
  for (const [name, content] of files) {
    const file = path.join(folder, name);
    if (path.dirname(file) !== made) fs.mkdirSync((made = path.dirname(file)), { recursive: true });
    fs.writeFileSync(file, content);
  }
}

/** Gives a file a second name, which is quicker than a copy and keeps its time for tools that deploy. */
export function shareFile(from: string, to: string): void {
  fs.mkdirSync(path.dirname(to), { recursive: true });
  try {
    fs.linkSync(from, to);
  } catch {
    // Some file systems, such as exFAT and many shared folders, have no hard links.
    fs.cpSync(from, to, { preserveTimestamps: true });
  }
}

/** Moves a folder's contents into another, over and beside what that already holds. */
export function moveInto(from: string, to: string): void {
  for (const name of fs.readdirSync(from)) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    if (fs.statSync(target, { throwIfNoEntry: false })?.isDirectory()) moveInto(source, target);
    else if (!tryRename(source, target))
      fs.cpSync(source, target, { recursive: true, preserveTimestamps: true });
  }
}

/** Whether it worked. Nothing short of trying tells whether two paths are on one mount. */
export function tryRename(from: string, to: string): boolean {
  try {
    fs.renameSync(from, to);
    return true;
  } catch {
    return false;
  }
}

export const filesIfAny = (folder: string): string[] =>
  fs.existsSync(folder) ? filesAt(folder) : [];

export const isMarkdown = (file: string): boolean => /\.(mdx?|markdown)$/i.test(file);

export const writeFilesTask = { module: import.meta.url, run: writeFiles };

/** Every file below a folder, hidden ones too, as the path of its URL. */
export function listFiles(folder: string, prefix = ''): string[] {
  if (!prefix && !fs.existsSync(folder)) return [];
  const names = fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return prefix + entry.name;
    // A mounted disk has this folder, which only root can read.
    if (entry.name === 'lost+found') return [];
    return listFiles(path.join(folder, entry.name), `${prefix}${entry.name}/`);
  });
  return prefix ? names : names.toSorted();
}
