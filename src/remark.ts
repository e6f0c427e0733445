import type { Link, Nodes, Root, Text } from 'mdast';
import type { VFile } from 'vfile';
import type { Catalog } from './catalog/catalog.ts';
import { openCatalog } from './catalog/load.ts';
import { mentionFinder } from './catalog/mentions.ts';
import { commentAnchor, paths } from './addresses/paths.ts';
import { idOf, labelOf, referenceInUrl } from './trackers/reference.ts';
import type { Reference } from './bug/reference.ts';
import { openSiteFolder, siteUrlOf } from './settings/site-folder.ts';

export interface Options {
  /** A site folder that has been imported into. By default, the current one. */
  dir?: string;
  /** Where that site is published. By default, as its settings say. */
  url?: string;
}

/** Markdown's own links, and `<a>` in MDX. A link cannot hold another. */
const isLink = (node: Nodes): boolean =>
  node.type === 'link' ||
  node.type === 'linkReference' ||
  ('name' in node && ['a', 'BugLink'].includes(node.name ?? ''));

function linkBugs(tree: Root, file: VFile, catalog: Catalog, siteUrl: string): void {
  const findMentions = mentionFinder(catalog);

  function addressOfPage(target: Reference, node: Nodes): string | undefined {
    const id = catalog.directory.byReference(target, idOf(target));
    if (id) return siteUrl + paths.bug(id);
    const why = catalog.isRestricted(idOf(target)) ? 'is withheld' : 'has no page';
    const message = file.message(`${labelOf(target)} ${why}`, {
      place: node.position,
      source: 'bugbook',
      ruleId: 'no-page',
    });
    // Astro does not show a file's messages.
    if ('astro' in file.data) console.warn(`[bugbook] ${String(message)}`);
    return undefined;
  }

  function linkMentions(node: Text): (Text | Link)[] {
    const parts: (Text | Link)[] = [];
    const slice = (start: number, end?: number): Text => ({
      type: 'text',
      value: node.value.slice(start, end),
    });
    let position = 0;
    for (const { target, start, end } of findMentions(node.value)) {
      const url = addressOfPage(target, node);
      if (!url) continue;
      parts.push(slice(position, start), { type: 'link', url, children: [slice(start, end)] });
      position = end;
    }
    return position === 0
      ? [node]
      : [...parts, slice(position)].filter((part) => part.type === 'link' || part.value);
  }

  function visit(node: Nodes): void {
    if (node.type === 'link' || node.type === 'definition') {
      const target = referenceInUrl(node.url);
      const page = target && addressOfPage(target, node);
      if (page) node.url = page + commentAnchor(node.url);
    }
    if (!('children' in node) || isLink(node)) return;
    // In Markdown, a link in HTML is two tags with the text between them.
    let isInAnchor = false;
    node.children = (node.children as Nodes[]).flatMap((child): Nodes[] => {
      if (child.type === 'html' && /^<\/?(?:a|code)\b/i.test(child.value))
        isInAnchor = /^<[^/]/.test(child.value) && !/<\/(?:a|code)>/i.test(child.value);
      if (isInAnchor) return [child];
      if (child.type === 'text') return linkMentions(child);
      visit(child);
      return [child];
    }) as typeof node.children;
  }
  visit(tree);
}

/** Links every mention of a bug to its page, and warns about one that has none. */
export default function remarkBugbook({ dir = '.', url }: Options = {}): (
  tree: Root,
  file: VFile,
) => Promise<void> {
  const site = openSiteFolder(dir);
  let catalog: Promise<Catalog> | undefined;
  return async (tree, file) =>
    linkBugs(
      tree,
      file,
      await (catalog ??= openCatalog(site, () => {}).then((opened) => opened.catalog)),
      url?.replace(/\/?$/, '/') ?? siteUrlOf(site),
    );
}
