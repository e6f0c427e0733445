// Usage: node scripts/audit-notes.ts FILE...
// Imports each file of release notes, and lists the releases, fixes and known issues that were
// neither stored nor reported. It reads the files line by line, and shares no code with the reader.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Shipment } from '../src/bug/shipment.ts';

interface Heading {
  depth: number;
  text: string;
}

interface Item {
  line: number;
  text: string;
  /** Outermost first. */
  headings: Heading[];
}

const CLI = path.join(import.meta.dirname, '../src/cli/main.ts');
const RELEASE =
  /[A-Z]{4}-\d{4}:\d+|(?<=^(?:\S+ +){0,5}\[?(?:\S+[@-])?v?)(?<![\d.])\d+\.\d[\w.-]*(?=\]|$| [-(/]| Release Notes)/;
const ABOUT_BUGS = /^\W*(?:bug ?fix(?:es)?|bugs|fix(?:es|ed)|patch changes|known issues?)\b/i;
const UNDERLINE = /^([=~^#-])\1{3,}$/;

/** Deep in a document, a heading such as `Operator SDK v0.17.2` is about a dependency. */
const namesRelease = ({ depth, text }: Heading): boolean =>
  RELEASE.test(text) && !(depth > 2 && /^[A-Za-z{][^:(]* v?[\d.]+$/.test(text));

/** The letters and digits that a reader sees. */
const squeeze = (text: string): string =>
  text
    .replaceAll(/&#x(\w+);/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)))
    .replaceAll(/\]\([^)]*\)|&#?\w+;/g, '')
    .replaceAll(/[^\p{L}\d]/gu, '')
    .toLowerCase();

function scan(file: string): { releases: Item[]; entries: Item[] } {
  const blank = (text: string): string => text.replaceAll(/[^\n]/g, '');
  const isAsciidoc = /\.a(?:scii)?doc$/.test(file);
  const hidden = isAsciidoc
    ? /^(\/{4,}|-{4,})$[^]*?^\1$|^\/\/.*/gm
    : /<!--[^]*?-->|^ *```[^]*?```/gm;
  const lines = fs
    .readFileSync(file, 'utf8')
    .replaceAll('\r', '')
    .replaceAll(hidden, blank)
    .split('\n');
  const [releases, entries, underlines]: [Item[], Item[], string[]] = [[], [], []];
  let headings: Heading[] = [];

  function readHeading(text: string, next = ''): Heading | undefined {
    const [, marks, words = ''] = /^(#+|=+) +(.+)/.exec(text) ?? [];
    if (marks) return { depth: marks.length, text: words };
    if (/^\*\*[^*]+\*\*$/.test(text)) return { depth: 9, text };
    const underline = !isAsciidoc && /^\w/.test(text) && UNDERLINE.exec(next)?.[1];
    if (underline && !underlines.includes(underline)) underlines.push(underline);
    return underline ? { depth: underlines.indexOf(underline) + 1, text } : undefined;
  }

  for (const [index, text] of lines.entries()) {
    const heading = readHeading(text, lines[index + 1]);
    if (heading) {
      const isRelease = namesRelease(heading);
      // A release stays open over sections whose headings have its own depth.
      const isOpen = (each: Heading): boolean =>
        each.depth < heading.depth ||
        (!isRelease && each.depth === heading.depth && namesRelease(each));
      headings = [...headings.filter(isOpen), heading];
      if (isRelease) releases.push({ line: index + 1, text: heading.text, headings });
    } else if (
      /^(?:[-*+] |\| \[)/.test(text) &&
      headings.some((each) => ABOUT_BUGS.test(each.text))
    ) {
      const length = lines
        .slice(index + 1, index + 9)
        .findIndex((each) => /^(?:[-*+|#=]|\s*$)/.test(each));
      entries.push({
        line: index + 1,
        text: lines.slice(index, index + 1 + (length < 0 ? 8 : length)).join(' '),
        headings,
      });
    }
  }
  return { releases, entries };
}

function importAlone(file: string): { shipments: Shipment[]; messages: string } {
  const site = fs.mkdtempSync(path.join(os.tmpdir(), 'audit-notes-'));
  const { stderr } = spawnSync(process.execPath, [CLI, 'import', file, '--dir', site], {
    encoding: 'utf8',
  });
  const stored = path.join(site, 'content/bugs/releases.json');
  const shipments = fs.existsSync(stored)
    ? JSON.parse(fs.readFileSync(stored, 'utf8')).shipments
    : [];
  fs.rmSync(site, { recursive: true });
  return { shipments, messages: stderr };
}

/** The longest stretch of an entry that has no markup, citation or credit in it. */
function plainPhrase(entry: string): string {
  const phrases = entry.split(
    /(?:link:|xref:|https?:)[^\s[)]*|\{[\w-]+\}|\S*[\d@]\S*|[^\p{L}\s]|\b(?:Thanks|closes|fix(?:es)?)\b/iu,
  );
  return phrases.map(squeeze).toSorted((a, b) => b.length - a.length)[0] ?? '';
}

function audit(file: string): number {
  const { releases, entries } = scan(file);
  const { shipments, messages } = importAlone(file);
  const texts = new Map(
    shipments.map((each) => [
      each,
      each.listings
        .map(({ title = '', component = '', note }) => squeeze(component + title + note))
        .join(),
    ]),
  );
  const storedAs = (heading: string): Shipment[] => {
    const name = RELEASE.exec(heading)?.[0] ?? '';
    return shipments.filter(
      ({ version, advisories }) =>
        version === name ||
        advisories.includes(name) ||
        (advisories.length > 0 && heading.includes(` ${version} `)),
    );
  };
  const releaseOf = ({ headings }: Item): string | undefined =>
    headings.findLast(namesRelease)?.text;
  const isReported = (item: Item): boolean =>
    squeeze(messages).includes(squeeze(releaseOf(item) ?? item.headings.at(-2)?.text ?? item.text));
  const isStored = (entry: Item): boolean => {
    const release = releaseOf(entry);
    return (release ? storedAs(release) : shipments).some((each) =>
      texts.get(each)?.includes(plainPhrase(entry.text)),
    );
  };

  const unstored = [
    ...releases.filter(({ text }) => storedAs(text).length === 0),
    ...entries.filter((entry) => !isStored(entry)),
  ];
  const lost = unstored.filter((item) => !isReported(item));
  console.log(
    `${file}: ${releases.length} releases and ${entries.length} entries, ${unstored.length - lost.length} only reported, ${lost.length} lost`,
  );
  for (const { line, text } of lost) console.log(`  line ${line}: ${text.slice(0, 160)}`);
  return lost.length;
}

const lost = process.argv.slice(2).map(audit);
process.exitCode = lost.some((count) => count > 0) ? 1 : 0;
