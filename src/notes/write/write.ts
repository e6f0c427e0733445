import type { Heading, ListItem } from 'mdast';
import type { Directory } from '../../catalog/directory.ts';
import { announcementsOf } from '../../catalog/products.ts';
import { type DocumentedBug, NOTE_TYPES, type ReleaseNotes } from '../../catalog/release-notes.ts';
import { demoteHeadings } from '../../enrich/sections.ts';
import { type Block, heading, link, paragraph, text, textOf } from '../../markup/nodes.ts';
import { parseDocument } from '../../markup/parse.ts';
import { toMarkdown } from '../../markup/serialise.ts';
import { transform } from '../../markup/transform.ts';
import { formatDay } from '../../text/days.ts';
import { byComponent } from '../../bug/components.ts';
import { API_VERSION } from '../../addresses/api-data.ts';
import { paths } from '../../addresses/paths.ts';
import { toAsciidoc } from './asciidoc.ts';
import { htmlOf } from '../../markup/html/write.ts';
import { resolverFor } from '../../catalog/link-resolver.ts';

export type NotesFormat = 'md' | 'adoc' | 'html' | 'json';

interface Destination {
  directory: Directory;
  /** The site's base, with its origin when that is known. */
  siteUrl: string;
  /** The level of the title. */
  headingLevel: number;
}

function labelWorkaround(blocks: Block[]): Block[] {
  if (/^.{0,30}work.?around/i.test(textOf(blocks))) return blocks;
  const [first, ...rest] = blocks;
  return first?.type === 'paragraph'
    ? [paragraph([text('Workaround: '), ...first.children]), ...rest]
    : [paragraph([text('Workaround:')]), ...blocks];
}

function noteBlocks(
  { entry: { bug, record }, note, workaround }: DocumentedBug,
  { directory, siteUrl, headingLevel }: Destination,
): Block[] {
  const resolve = resolverFor({ id: bug.id, reference: record }, directory, siteUrl);
  const parse = (markdown: string): Block[] =>
    demoteHeadings(parseDocument(markdown), Math.min(headingLevel + 3, 6) as Heading['depth']);
  const blocks = [
    ...(note ? parse(note) : [paragraph([text(bug.title)])]),
    ...(workaround ? labelWorkaround(parse(workaround)) : []),
  ];
  return transform(blocks, (node) => {
    if (node.type !== 'link') return undefined;
    const url = resolve(node.url);
    return url ? [link(url, node.children)] : node.children;
  });
}

function itemOf(documented: DocumentedBug, target: Destination): ListItem {
  const { label, bug } = documented.entry;
  const blocks = noteBlocks(documented, target);
  const citation = [text('('), link(target.siteUrl + paths.bug(bug.id), [text(label)]), text(')')];
  const [first, ...rest] = blocks;
  const children =
    first?.type === 'paragraph'
      ? [paragraph([...first.children, text(' '), ...citation]), ...rest]
      : [paragraph(citation), ...blocks];
  return { type: 'listItem', spread: children.length > 1, children };
}

function documentOf(
  { product, release, from, documented }: ReleaseNotes,
  target: Destination,
): Block[] {
  const title = from
    ? `${product.name}: changes from ${from} to ${release.version}`
    : `${product.name} ${release.version}`;
  const issued = announcementsOf(release).map(
    ({ date, advisories }) =>
      (date ? ` on ${formatDay(date)}` : '') +
      (advisories.length > 0 ? ` in ${advisories.join(', ')}` : ''),
  );
  const headingAt = (depth: number, words: string): Block =>
    heading((target.headingLevel + depth) as Heading['depth'], [text(words)]);
  return [
    headingAt(0, title),
    ...(issued.length > 0
      ? [
          paragraph([
            text(`Version ${release.version} was released${issued.join(', and updated')}.`),
          ]),
        ]
      : []),
    ...NOTE_TYPES.flatMap((type) => {
      const groups = byComponent(
        documented.filter((each) => each.type === type),
        ({ entry }) => entry.bug.components,
      );
      const sections = groups.flatMap(([component, members]): Block[] => [
        ...(groups.length > 1 || members[0]?.entry.bug.components ? [headingAt(2, component)] : []),
        { type: 'list', spread: false, children: members.map((member) => itemOf(member, target)) },
      ]);
      return sections.length > 0 ? [headingAt(1, type), ...sections] : [];
    }),
  ];
}

function notesData(
  { product, release, from, documented, skipped }: ReleaseNotes,
  target: Destination,
): object {
  return {
    formatVersion: API_VERSION,
    product: product.name,
    version: release.version,
    from,
    date: release.date,
    advisories: release.advisories,
    entries: documented.map((each) => {
      const { id, title, components = [] } = each.entry.bug;
      const note = toMarkdown(noteBlocks(each, target)).trim();
      return { id, url: target.siteUrl + paths.bug(id), type: each.type, components, title, note };
    }),
    skipped,
  };
}

export function writeReleaseNotes(
  notes: ReleaseNotes,
  format: NotesFormat,
  target: Destination,
): string {
  if (format === 'json') return `${JSON.stringify(notesData(notes, target), null, 2)}\n`;
  const blocks = documentOf(notes, target);
  if (format === 'html') return `${htmlOf(blocks, (url) => url)}\n`;
  return format === 'adoc' ? toAsciidoc(blocks) : toMarkdown(blocks);
}
