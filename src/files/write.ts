import fs from 'node:fs';
import path from 'node:path';

/** Makes a folder that git ignores, whatever the repository's own rules are. */
export function makeIgnoredFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, '.gitignore'), '*\n');
}

type File = [path: string, content: string | Uint8Array];

/** Gives a function that writes files below a folder, and makes the folders that they need. */
export function fileWriter(folder: string): (...file: File) => void {
  let made: string | undefined;
  return (name, content) => {
    const file = path.join(folder, name);
    if (path.dirname(file) !== made) fs.mkdirSync((made = path.dirname(file)), { recursive: true });
    fs.writeFileSync(file, content);
  };
}

export function writeFiles(folder: string, files: Iterable<File>): void {
  const write = fileWriter(folder);
  for (const file of files) write(...file);
}

/** Hard-links files into another folder. That is quicker than a copy, and deploy tools see no change. */
export function shareFiles(from: string, to: string, names: string[]): void {
  for (const name of names) {
    const [source, target] = [`${from}/${name}`, `${to}/${name}`];
    fs.mkdirSync(path.dirname(target), { recursive: true });
    try {
      fs.linkSync(source, target);
    } catch {
      // Some file systems, such as exFAT and many shared folders, have no hard links.
      fs.cpSync(source, target, { preserveTimestamps: true });
    }
  }
}

/** Merges one folder into another, replacing files of the same name. */
export function moveInto(from: string, to: string): void {
  for (const name of fs.readdirSync(from)) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    if (fs.statSync(target, { throwIfNoEntry: false })?.isDirectory()) moveInto(source, target);
    else if (!tryRename(source, target))
      fs.cpSync(source, target, { recursive: true, preserveTimestamps: true });
  }
}

/** Returns false if the rename fails, as it does across mounts. Only trying can tell. */
export function tryRename(from: string, to: string): boolean {
  try {
    fs.renameSync(from, to);
    return true;
  } catch {
    return false;
  }
}
