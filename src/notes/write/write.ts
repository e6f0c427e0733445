import type { ListItem } from 'mdast';
import type { Directory } from '../../catalog/directory.ts';
import { announcementsOf } from '../../catalog/products.ts';
import { type DocumentedBug, NOTE_TYPES, type ReleaseNotes } from '../../catalog/release-notes.ts';
import { demoteHeadings } from '../../enrich/sections.ts';
import { type Block, heading, link, paragraph, text } from '../../markup/nodes.ts';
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

interface LinkBase {
  directory: Directory;
  /** The site's base, with its origin when that is known. */
  siteUrl: string;
}

function noteBlocks(
  { entry: { bug, record }, note }: DocumentedBug,
  { directory, siteUrl }: LinkBase,
): Block[] {
  const resolve = resolverFor({ id: bug.id, reference: record }, directory, siteUrl);
  const blocks = note ? demoteHeadings(parseDocument(note), 4) : [paragraph([text(bug.title)])];
  return transform(blocks, (node) => {
    if (node.type !== 'link') return undefined;
    const url = resolve(node.url);
    return url ? [link(url, node.children)] : node.children;
  });
}

function itemOf(documented: DocumentedBug, target: LinkBase): ListItem {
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
  target: LinkBase,
): Block[] {
  const title = from
    ? `${product.name}: changes from ${from} to ${release.version}`
    : `${product.name} ${release.version}`;
  const issued = announcementsOf(release).map(
    ({ date, advisories }) =>
      (date ? ` on ${formatDay(date)}` : '') +
      (advisories.length > 0 ? ` in ${advisories.join(', ')}` : ''),
  );
  return [
    heading(1, [text(title)]),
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
        ...(groups.length > 1 || members[0]?.entry.bug.components
          ? [heading(3, [text(component)])]
          : []),
        { type: 'list', spread: false, children: members.map((member) => itemOf(member, target)) },
      ]);
      return sections.length > 0 ? [heading(2, [text(type)]), ...sections] : [];
    }),
  ];
}

export function notesData(
  { product, release, from, documented, skipped }: ReleaseNotes,
  target: LinkBase,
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
  target: LinkBase,
): string {
  if (format === 'json') return `${JSON.stringify(notesData(notes, target), null, 2)}\n`;
  const blocks = documentOf(notes, target);
  if (format === 'html') return `${htmlOf(blocks, (url) => url)}\n`;
  return format === 'adoc' ? toAsciidoc(blocks) : toMarkdown(blocks);
}
