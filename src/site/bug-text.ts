import path from 'node:path';
import type { BugEntry } from '../catalog/look-up.ts';
import { displayPath } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import { unfolded } from '../markup/components.ts';
import type { Block } from '../markup/nodes.ts';
import { toMarkdown } from '../markup/serialise.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { readBody } from '../store/read.ts';
import { withoutThread } from './without-thread.ts';

const heading = (value: string): Block => ({
  type: 'heading',
  depth: 2,
  children: [{ type: 'text', value }],
});

/** The article, report and comments that a bug's page shows, as Markdown. */
export function bugText(site: SiteFolder, { pageId, record, article }: BugEntry): string {
  if (!pageId) return toMarkdown(article);
  const file = path.join(site.pages, `${pageId}.mdx`);
  const stored = readBody({ text: readText(file), file: displayPath(file) }, record);
  const { report, discussion } = site.settings.publish.discussion ? stored : withoutThread(stored);
  const comments = discussion.posts
    .filter(({ isNotice }) => !isNotice)
    .flatMap(({ number, author, created, blocks }) => [
      heading([`Comment ${number}`, author, created?.slice(0, 10)].filter(Boolean).join(', ')),
      ...unfolded(blocks),
    ]);
  return toMarkdown([...article, heading('Report'), ...unfolded(report), ...comments]);
}
