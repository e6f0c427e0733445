// The commits and pull requests that a bug's page points to.
import { recordedChanges } from '../bug/bug.ts';
import type { Header } from '../bug/page.ts';
import { type Change, changeInUrl, findChangeLinks } from '../prose/change-links.ts';
import { splitFrontmatter } from '../store/read.ts';
import { repositoryOf } from '../trackers/reference.ts';
import type { Role } from './claims.ts';

export interface ThreadLink {
  change: Change;
  role: Role;
}

/** `text` is the stored page. Its tree is not needed, and parsing every page would take long. */
export function threadLinks({ bug, record }: Header, text: string): ThreadLink[] {
  const recorded = recordedChanges(bug).flatMap((url) => changeInUrl(url) ?? []);
  return [
    ...recorded.map((change): ThreadLink => ({ change, role: 'closes' })),
    ...findChangeLinks(splitFrontmatter(text)?.content ?? '', repositoryOf(record)),
  ];
}
