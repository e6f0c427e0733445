import path from 'node:path';
import { productWords } from '../../bug/product.ts';
import type { NotesListing, NotesRecord } from '../../bug/record.ts';
import { type Reference, repositoryNamedBy } from '../../bug/reference.ts';
import { cleanPage } from '../../markup/clean.ts';
import { parseMarkdown } from '../../markup/markdown.ts';
import { type Block, textOf } from '../../markup/nodes.ts';
import { tidy } from '../../markup/tidy.ts';
import { transform } from '../../markup/transform.ts';
import { safeUrl } from '../../markup/urls.ts';
import type { ReadContext } from '../../readers/context.ts';
import { TRACKERS } from '../../trackers/table.ts';
import { parseAsciidoc } from './asciidoc.ts';
import { type CitingHabits, findHabits } from './bug-links.ts';
import { entriesOf } from './entries.ts';
import { productInTitle, readHeading } from './headings.ts';
import { kindOfLabel } from './kinds.ts';
import { listingOf } from './listings.ts';
import { headingText, type NotesOutline, readOutline, type NotedRelease } from './outline.ts';
import { plainTextToMarkdown } from './plain-text.ts';
import { nameOfReleases, productsOfReleases, releaseOfFile, settleReleases } from './releases.ts';
import { reportReading } from './report.ts';

export type NotesSyntax = 'asciidoc' | 'markdown' | 'text';

const CHANGELOG_NAME =
  /^(?:change[-_ ]?log|changes|news|history|releases|release[-_ ]?notes|known[-_ ]?issues)(?:[-_ .]v?\d[\d.x]*)?(?:\.txt)?$/i;

export function notesSyntaxOf(text: string, file: string): NotesSyntax | undefined {
  if (/\.(?:adoc|asciidoc|asc)$/i.test(file)) return 'asciidoc';
  if (/\.(?:mdx?|markdown)$/i.test(file)) return 'markdown';
  if (/\.rst$/i.test(file)) return 'text';
  const opening = text.slice(0, 2000);
  if (/^\s*= \S/.test(opening)) return 'asciidoc';
  if (/^\s*# .*(?:change ?log|release notes)/i.test(opening)) return 'markdown';
  if (!CHANGELOG_NAME.test(path.basename(file))) return undefined;
  return /^#{1,3} \W?v?\d/m.test(opening) ? 'markdown' : 'text';
}

/** The tracker of bugs that the notes cite without a link. A changelog names its repository in its links. */
export function homeOf(text: string, { url }: ReadContext['source']): Reference {
  for (const tracker of TRACKERS) {
    const repository = tracker.findRepository?.(text, url);
    if (repository) return { tracker: tracker.name, ...repository };
  }
  return { tracker: 'article', key: '', origin: url };
}

export async function parseNotes(
  text: string,
  syntax: NotesSyntax,
  context: ReadContext,
): Promise<Block[]> {
  const parsed =
    syntax === 'asciidoc'
      ? await parseAsciidoc(text, context)
      : parseMarkdown(
          syntax === 'text' ? plainTextToMarkdown(text) : text.replace(/^---\n[^]*?\n---\n/, ''),
          { keepsLineEnds: false },
        );
  // A link to another page of the product's documentation means nothing here, but its words do.
  return tidy(
    transform(parsed, (node) =>
      node.type === 'link' && !safeUrl(node.url) ? node.children : undefined,
    ),
    {},
  );
}

function readListings(
  { sections }: NotesOutline,
  habits: CitingHabits,
): Map<NotedRelease | undefined, NotesListing[]> {
  return new Map(
    Map.groupBy(sections, ({ release }) => release)
      .entries()
      .map(([release, own]) => [
        release,
        own
          .flatMap((section) => entriesOf(section, habits))
          .flatMap((entry) => listingOf(entry, habits) ?? []),
      ]),
  );
}

/** One record for each product that the notes have releases of. */
export async function readReleaseNotes(
  raw: string,
  context: ReadContext,
): Promise<NotesRecord[] | undefined> {
  const syntax = notesSyntaxOf(raw, context.file);
  if (!syntax) return undefined;
  const text = cleanPage(raw);
  const blocks = await parseNotes(text, syntax, context);
  const headings = blocks.filter((block) => block.type === 'heading');
  const title = headings[0]?.depth === 1 ? headingText(headings[0]) : '';
  const isSectionTitle = ![undefined, 'known'].includes(kindOfLabel(title));
  const titled = isSectionTitle ? undefined : productInTitle(title);
  const named = titled ?? nameOfReleases(headings.map((each) => readHeading(textOf(each))));

  const linked = homeOf(text, context.source);
  const isHomeless = linked.tracker === 'article' && !linked.origin && /#\d/.test(text);
  const home = (isHomeless && context.findRepository?.(context.source.product ?? named)) || linked;
  const product =
    context.source.product ??
    named ??
    repositoryNamedBy(home) ??
    path.basename(path.dirname(context.path));

  const words = productWords([product, named ?? '', home.key.replace('/', ' ')]);
  const fileName = path.basename(context.path).replace(/\.[a-z]+$/i, '');
  const kind = [fileName, title].map(kindOfLabel).includes('known') ? 'known' : undefined;
  const naming = { productWords: words };
  let outline = readOutline(blocks, naming, { kind });
  if (outline.releases.length === 0 && syntax !== 'asciidoc')
    outline = readOutline(blocks, naming, { kind, release: releaseOfFile(fileName, text, words) });
  // This comes last because, beside `2.1.0`, a heading such as `Version 2` only groups releases.
  if (!outline.releases.some(({ stream }) => stream))
    outline = readOutline(blocks, { ...naming, hasWholeNumbers: true }, { kind });
  // An AsciiDoc file without releases is a module or a list of attributes, there to be included.
  if (outline.releases.length === 0) return syntax === 'asciidoc' ? [] : undefined;

  const unclearLinks = new Map<string, string>();
  const listings = readListings(outline, {
    home,
    ...findHabits(blocks),
    onUnclear: (label, url) => unclearLinks.set(url, label),
  });
  const { shipped, unreleased, undated } = settleReleases(outline.releases, context);
  reportReading(context, {
    shipped: [...shipped.keys()],
    unreleased,
    undated,
    listings,
    unclearLinks,
    unclearHeadings: outline.unclear,
  });

  return productsOfReleases(outline.releases, product, context.source.product !== undefined).map(
    ({ releases, ...names }) => ({
      kind: 'notes',
      ...names,
      shipments: releases.flatMap((release) => {
        const shipment = shipped.get(release);
        return shipment
          ? { ...shipment, isFromKnownIssues: kind && true, listings: listings.get(release) ?? [] }
          : [];
      }),
      unreleased: releases.flatMap((release) => (!shipped.has(release) && release.version) || []),
    }),
  );
}
