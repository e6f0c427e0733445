import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Catalog } from '../catalog/catalog.ts';
import { type Leak, leaksIn, readableText } from '../check/leaks.ts';
import { type Block, textOf } from '../markup/nodes.ts';
import { parseDocument } from '../markup/parse.ts';
import { forEachNode } from '../markup/transform.ts';
import { readBody } from '../mdx/read.ts';
import { distinct } from '../model/name.ts';
import { paths } from '../model/paths.ts';
import { Masker } from '../privacy/masking/masker.ts';
import { displayPath } from './files.ts';
import type { Workspace } from './workspace.ts';

/** Code that bugbook and Pagefind ship, and pictures. No record's text is in them. */
const NOT_TEXT =
  /^_astro\/|^pagefind(?:-\d+)?\/(?:pagefind\.js|wasm\.)|\.(?:png|jpe?g|gif|webp|avif|ico|woff2?)$/;

const INDEX = /^(?:pagefind(?:-\d+)?|search\/[^/]+)\//;

/** An index drops case and punctuation. */
const asIndexed = (text: string): string => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, '');

function contentOf(file: string): string {
  const bytes = fs.readFileSync(file);
  return (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes).toString();
}

function textWithLinks(blocks: Block[]): string {
  const urls: string[] = [];
  forEachNode(blocks, (node) => void (node.type === 'link' && urls.push(node.url)));
  return [textOf(blocks), ...urls].join('\n');
}

/** Looks for what masking would mask, in the stored pages and then in every file of the site. */
export function audit(
  { site, store, report }: Workspace,
  catalog: Catalog,
  files: Set<string>,
): void {
  const versions = catalog.entries.flatMap(({ bug }) =>
    [bug.foundIn, bug.fixedIn, bug.verifiedIn, bug.mergedIn, bug.targets].flatMap(
      (list) => list ?? [],
    ),
  );
  const releases = catalog.products.flatMap((product) =>
    product.releases.map(({ version }) => version),
  );
  const masker = new Masker(site.settings.masking, { versions: [...versions, ...releases] });
  const fail = (file: string, leaks: Leak[]): void => {
    const rules = distinct(leaks.map(({ rule }) => rule)).join(', ');
    const hint =
      'Import and render again. If it is meant to be public, list it under `masking.keep`.';
    if (rules)
      report({
        severity: 'error',
        file,
        message: `holds text that should be masked: ${rules}`,
        hint,
      });
  };

  const leaked = new Set<string>();
  const texts = catalog.entries.map(({ bug, record, pageId, article }) => {
    const page = pageId ? store.stored(pageId) : { text: '', file: `the article for ${bug.id}` };
    const { report: description, attachments, discussion } = readBody(page, record);
    const notes = [bug.releaseNote, bug.workaround].map((note) => parseDocument(note ?? ''));
    const parts = [
      description,
      attachments,
      article,
      ...notes,
      ...discussion.posts.map(({ blocks }) => blocks),
    ].map(textWithLinks);
    const whole = [
      bug.title,
      bug.reporter,
      bug.assignee,
      bug.sourceUrl,
      ...(bug.labels ?? []),
      ...parts,
    ].join('\n\n');
    const leaks = leaksIn(whole, masker);
    for (const { value } of leaks) leaked.add(value);
    fail(page.file, leaks);
    return whole.replaceAll(/\s+/g, ' ');
  });

  // An index or an excerpt can put harmless words into a row that reads like a secret.
  const indexed = texts.map(asIndexed);
  const isHarmless = (value: string, name: string): boolean =>
    INDEX.test(name)
      ? value
          .split(/\s+/)
          .map(asIndexed)
          .every((word) => indexed.some((text) => text.includes(word)))
      : texts.some((text) => text.includes(value.replace(/[.…]$/, '')));
  for (const name of files) {
    const file = path.join(site.dist, name);
    const id = /^bugs\/([^/]+)\/index\.html$/.exec(name)?.[1];
    if (id && catalog.isRestricted(id) && !catalog.directory.byId(id)) {
      report({
        severity: 'error',
        file: displayPath(file),
        message: `${paths.bug(id)} is the page of a withheld bug`,
        hint: 'Run `bugbook render`.',
      });
    }
    if (!NOT_TEXT.test(name))
      fail(
        displayPath(file),
        leaksIn(readableText(name, contentOf(file)), masker).filter(
          ({ value }) => leaked.has(value) || !isHarmless(value, name),
        ),
      );
  }
}
