// Usage: npm run missing-words -- SITE_FOLDER INPUT...
// Lists the unmasked words of public descriptions and comments that their built pages lack. It compares
// the export's raw text with the page's HTML, so it shares no parser with the code that it checks.
import fs from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { stripVTControlCharacters } from 'node:util';
import { decodeHTML } from 'entities';
import type { Comment } from '../src/bug/record.ts';
import { sectionKindOf } from '../src/prose/template.ts';
import { inputFiles } from '../src/import/inputs.ts';
import { joinExports, readExport } from '../src/import/read-inputs.ts';
import { openSiteFolder } from '../src/settings/site-folder.ts';
import { commentsOf } from '../src/privacy/learn.ts';
import { Masker } from '../src/privacy/masking/masker.ts';
import { castOf } from '../src/privacy/people.ts';

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const withoutTags = (html: string): string =>
  decodeHTML(html.replaceAll(/<!--[^]*?-->|<\/?[a-z][^<>]*>/gi, ' '));

const WIKI_MARKUP =
  /\{(?:code|noformat|quote|panel|color|anchor)(?:[: ][^{}\n]*)?\}|^\s*(?:h[1-6]|bq)\.|\[~[^\]]+\]|\|[^!|\n]*(?=!)|\|smart-\w+|\(x\)/gim;

/** The text of a comment without its markup, its list numbers and its template's headings. */
function writtenText({ body }: Comment): string {
  if (body.syntax === 'adf')
    return [...JSON.stringify(body.source).matchAll(/"text":("(?:[^"\\]|\\.)*")/g)]
      .map(([, text = '']) => JSON.parse(text))
      .join(' ');
  let text = stripVTControlCharacters(body.source)
    .replaceAll(/\r\n?/g, '\n')
    .replaceAll(/[\0-\x08\x0e-\x1f\ufeff]/g, '');
  if (body.syntax === 'html') text = withoutTags(text);
  if (body.syntax === 'wiki') {
    text = text
      .replaceAll(/\{html\}([^]*?)(?:\{html\}|$)/g, (_, html: string) => withoutTags(html))
      .replace(WIKI_MARKUP, ' ');
  }
  return text
    .replaceAll(/^[>\s*#]*\d\d?[.)](?!\d)|^\s*(?:```|~~~).*/gm, ' ')
    .split('\n')
    .filter((line) => !sectionKindOf(line.replaceAll(/[*_+#]/g, '')))
    .map((line) => line.replace(/^\W*(?:known |possible |temporary )?work[- ]?arounds?\W*:/i, ''))
    .join('\n');
}

const [directory = '.', ...given] = process.argv.slice(2);
const site = openSiteFolder(directory);
const { bugs } = joinExports(
  await Promise.all(
    inputFiles(site, given).map((file) =>
      readExport(
        file,
        () => {},
        () => [],
      ),
    ),
  ),
);
const totals = { texts: 0, words: 0, missing: 0 };

for (const [id, records] of bugs) {
  const file = path.join(site.dist, 'bugs', id, 'index.html');
  const html = fs.existsSync(file)
    ? fs.readFileSync(file, 'utf8').replace(/^[^]*?<main/, '<main')
    : undefined;
  if (html === undefined) {
    console.log(`${id}: no page`);
    continue;
  }
  // A link's address is on the page too, and styling may start in the middle of a word.
  const addresses = [...html.matchAll(/href="([^"]*)"/g)]
    .map(([, url = '']) => `${decodeHTML(url)} ${unescape(url)}`)
    .join(' ');
  const shown = new Set(
    wordsOf(
      `${withoutTags(html)} ${withoutTags(html.replaceAll(/<\/?(?:em|strong|del|code|a|span)\b[^>]*>/g, ''))} ${addresses}`,
    ),
  );
  const logins = records.flatMap(({ record }) =>
    record.kind === 'bug' ? [...castOf(record, 'names').logins] : [],
  );
  const masker = new Masker(site.settings.masking, { logins: new Set(logins) });
  for (const comment of records
    .flatMap(({ record }) => commentsOf(record))
    .filter(({ isPrivate }) => !isPrivate)) {
    const words = wordsOf(masker.text(writtenText(comment)).replaceAll(/\[masked [^\]]*\]/g, ' '));
    const missing = [...new Set(words.filter((word) => !shown.has(word)))];
    totals.texts++;
    totals.words += words.length;
    totals.missing += missing.length;
    if (missing.length > 0)
      console.log(`${id}, comment ${comment.number}: ${missing.slice(0, 12).join(' ')}`);
  }
}
console.log(
  `${totals.texts} descriptions and comments, ${totals.words} words, ${totals.missing} missing.`,
);
process.exitCode = totals.missing > 0 || totals.texts === 0 ? 1 : 0;
