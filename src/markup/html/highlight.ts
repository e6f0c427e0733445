import type { ElementContent } from 'hast';
import bash from 'refractor/bash';
import { refractor } from 'refractor/core';
import cpp from 'refractor/cpp';
import css from 'refractor/css';
import diff from 'refractor/diff';
import go from 'refractor/go';
import java from 'refractor/java';
import json from 'refractor/json';
import markup from 'refractor/markup';
import python from 'refractor/python';
import ruby from 'refractor/ruby';
import rust from 'refractor/rust';
import sql from 'refractor/sql';
import typescript from 'refractor/typescript';
import yaml from 'refractor/yaml';

for (const language of [
  bash,
  cpp,
  css,
  diff,
  go,
  java,
  json,
  markup,
  python,
  ruby,
  rust,
  sql,
  typescript,
  yaml,
]) {
  refractor.register(language);
}

/** Longer blocks are logs, and Prism's time is not linear in what it is given. */
const MAX_LENGTH = 6000;

/** The kinds of token that have a colour. The rest stay plain text, which keeps pages small. */
const COLOURED = new Set([
  'comment',
  'string',
  'attr-value',
  'keyword',
  'boolean',
  'number',
  'tag',
  'key',
  'property',
  'inserted',
  'deleted',
]);

function simplify(node: ElementContent): ElementContent[] {
  if (node.type !== 'element') return [node];
  const kind = node.properties.className?.find((name) => COLOURED.has(name));
  const children = node.children.flatMap(simplify);
  return kind ? [{ ...node, properties: { className: [`t-${kind}`] }, children }] : children;
}

/** Colours code whose author named its language. The language is never guessed. */
export function highlight(value: string, language: string | null | undefined): ElementContent[] {
  if (!language || value.length > MAX_LENGTH || !refractor.registered(language))
    return [{ type: 'text', value }];
  try {
    return (refractor.highlight(value, language).children as ElementContent[]).flatMap(simplify);
  } catch {
    // Prism lists its own helpers, such as `extend`, among the languages.
    return [{ type: 'text', value }];
  }
}
