import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { TRACKERS } from './trackers/table.ts';

/** A folder may import only from those before it. `*` is any tracker. */
const ORDER = `text problems prose files schema versions bug addresses trackers settings markup
  readers trackers/*/read privacy enrich store run notes/read catalog notes search site
  sync trackers/*/sync git scan import check astro build init library.ts index.ts remark.ts mcp cli`.split(
  /\s+/,
);

const root = import.meta.dirname;
const sources = new Map(
  fs
    .globSync('**/*.{ts,astro}', { cwd: root, exclude: ['**/*.test.ts', 'testing'] })
    .map((file) => [file.replaceAll('\\', '/'), fs.readFileSync(path.join(root, file), 'utf8')]),
);

const withoutComments = (code) => code.replaceAll(/\/\*\*[^]*?\*\/|(?<=^|\s)\/\/ .*/g, '');

function importsOf(file, { types = true } = {}) {
  const code = withoutComments(sources.get(file) ?? '');
  const kept = types ? code : code.replaceAll(/^import type [^;]*;/gm, '');
  return Array.from(kept.matchAll(/(?:\bfrom |^import |\bimport\()'([^']+)'/gm), ([, name]) =>
    name.startsWith('.') ? path.posix.join(file, '..', name) : name,
  );
}

const rankOf = (file) =>
  ORDER.findIndex((folder) => folder.includes('/') && path.matchesGlob(file, `${folder}/**`)) + 1 ||
  ORDER.indexOf(file.split('/')[0]) + 1;

test('folders import in one direction', () => {
  expect([...sources.keys()].filter((file) => !rankOf(file))).toEqual([]);
  const upward = [...sources.keys()].flatMap((file) =>
    importsOf(file)
      .filter((target) => sources.has(target) && rankOf(target) > rankOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test.each(TRACKERS.map(({ name }) => name))('only its own folder has code for %s', (name) => {
  // As a value, a folder or part of an identifier. An example address or a vendor's name is none.
  const capital = name[0].toUpperCase() + name.slice(1);
  const inCode = new RegExp(
    `'${name}'|[./]/${name}/|trackers/${name}|${name.toUpperCase()}_(?!TOKEN)|\\b${name}(?!Pages)[A-Z]|[a-z]${capital}`,
  );
  const naming = [...sources]
    .filter(([file]) => !file.startsWith(`trackers/${name}/`))
    .filter(([, code]) => inCode.test(withoutComments(code)));
  expect(naming.map(([file]) => file)).toEqual(['trackers/table.ts']);
});

test("search's query side and the table of trackers run both in Node and in a browser", () => {
  const loaded = new Set(
    [...sources.keys()].filter((file) => /^search\/query\/|^trackers\/[\w-]+\.ts/.test(file)),
  );
  for (const file of loaded) for (const each of importsOf(file, { types: false })) loaded.add(each);
  expect([...loaded].filter((name) => !sources.has(name))).toEqual(['stemmer']);
  const globals = /(?<![\w./])(?:document|window|location|localStorage|process|Buffer)\.\w/;
  expect(
    [...loaded].filter((file) => globals.test(withoutComments(sources.get(file) ?? ''))),
  ).toEqual([]);
});
