import fs from 'node:fs';
import path from 'node:path';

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

export const filesIfAny = (folder: string): string[] =>
  fs.existsSync(folder) ? filesAt(folder) : [];

/** Lists every file below a folder, hidden ones too, as relative paths with forward slashes. */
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
