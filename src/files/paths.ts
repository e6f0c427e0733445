import path from 'node:path';

export const packageRoot = path.resolve(import.meta.dirname, '../..');

/** A path as the user would type it from where they stand. */
export function displayPath(file: string): string {
  const relative = path.relative(process.cwd(), file);
  return relative.startsWith('..') ? file : relative || '.';
}

/** Whether a path is the folder, or below it. */
export const isInside = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder + path.sep);

export const isMarkdown = (file: string): boolean => /\.(mdx?|markdown)$/i.test(file);
