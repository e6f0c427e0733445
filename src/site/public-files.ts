import fs from 'node:fs';
import path from 'node:path';
import type { Report } from '../problems/diagnostic.ts';
import { isHidden } from '../files/list.ts';
import { displayPath, isInside } from '../files/paths.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

/** The dot files that web hosts read. Others, such as `.env` and `.git`, are often secret. */
const READ_BY_HOSTS = new Set([
  '.well-known',
  '.nojekyll',
  '.htaccess',
  '.domains',
  '.assetsignore',
]);

const isPrivateName = (name: string): boolean => isHidden(name) && !READ_BY_HOSTS.has(name);

/** Why a link may not be followed: it must lead to something that is itself meant to be published. */
function objectionToLink(link: string, folder: string, site: SiteFolder): string | undefined {
  if (!fs.existsSync(link)) return 'is a link to nothing';
  const [target, root] = [fs.realpathSync(link), fs.realpathSync(site.root)];
  const home = [fs.realpathSync(folder), root].find((each) => isInside(each, target));
  if (!home) return 'is a link that leads out of the site folder';
  if (isInside(target, fs.realpathSync(path.dirname(link))))
    return 'is a link to a folder that holds it';
  const unpublished = [
    path.dirname(site.pages),
    site.dist,
    ...site.settings.sources.map((source) => source.path),
  ]
    .map((each) => path.resolve(root, path.relative(site.root, path.resolve(site.root, each))))
    .filter((each) => home === root && (isInside(each, target) || isInside(target, each)));
  return unpublished.length > 0 || path.relative(home, target).split(path.sep).some(isPrivateName)
    ? 'is a link to something that is not published'
    : undefined;
}

/** The files of `public/` that may be published, by their paths in it. Reports the rest. */
export function publishableFiles(site: SiteFolder, report: Report): Map<string, string> {
  const [folder, files] = [site.public, new Map<string, string>()];
  if (!folder || !fs.existsSync(folder)) return files;
  const visit = (name: string, ancestors: string[]): void => {
    const file = path.join(folder, name);
    const objection = isPrivateName(path.basename(name))
      ? 'is a hidden file'
      : fs.lstatSync(file).isSymbolicLink() && objectionToLink(file, folder, site);
    if (objection)
      return report({
        severity: 'notice',
        file: displayPath(file),
        message: `${objection}, so it is left out of the site`,
      });
    const [stats, real] = [fs.statSync(file), fs.realpathSync(file)];
    if (stats.isFile()) files.set(name, file);
    if (!stats.isDirectory() || ancestors.includes(real)) return;
    for (const child of fs.readdirSync(file).toSorted())
      visit(path.posix.join(name, child), [...ancestors, real]);
  };
  for (const name of fs.readdirSync(folder).toSorted()) visit(name, []);
  return files;
}

export function copyFiles(files: Iterable<[name: string, source: string]>, folder: string): void {
  for (const [name, source] of files) {
    const target = path.join(folder, name);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    // `cpSync` takes a link to a file for a folder.
    fs.copyFileSync(source, target);
  }
}
