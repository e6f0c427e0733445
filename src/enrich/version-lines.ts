import type { Nodes, Table } from 'mdast';
import { type Block, textOf } from '../markup/nodes.ts';

/** A line of a report or a comment, as it bears on versions. */
export interface Line {
  text: string;
  /** The nearest heading or bold label above it, which a heading has in itself. */
  heading: string;
  isCode: boolean;
}

/** What follows is a log or a dump, whose versions come first. */
const MAX_BLOCK = 6000;

/** A template's examples, the range in `^2.4.0 => 2.4.1`, and how Go programs begin their version. */
const NO_ANSWER =
  /[[(](?:e\.?g\b|ex\.|i\.e\.|for example)[^\])]*[\])]|[~^]?\d[\w.-]{0,40} => |version\.Info\{.{0,60}?GitVersion:/gi;

/** Only where an upgrade ended was the bug met. */
const UPGRADE =
  /\b((?:upgrad|updat)ing|(?:I|we)(?:'ve| have| just)? (?:upgrad|updat)ed)((?: [\w-]+){0,2}) from (?:\w+ )?v?\d\S* to /gi;
const RELEASE_PAGE = /https:\/\/[\w.-]+\/[\w.-]+\/([\w.-]+)\/releases\/tag\/(?=v?\d)/g;

/** Rewrites a line so that each version that matters follows its owner's name. */
const plainly = (line: string): string =>
  line.replace(NO_ANSWER, '').replace(UPGRADE, '$1 to$2 ').replace(RELEASE_PAGE, '$1 ');

const TICK = /\(\/\)|✅/;
const CROSS = /(?:^|\s)\([x!]\)|❌/;

/** Over such a column, each row names its own subject. */
const VALUE_COLUMN = /^(?:versions?(?:\(s\))?|a|answers?|values?|details?|info\w*|.*\d.*)?$/i;

function rowsOf({ children }: Table): string[] {
  const rows = children.map((row) => row.children.map((cell) => textOf(cell).trim()));
  const [header = []] = rows;
  return rows.map((cells, position) =>
    position === 0 || header.slice(1).every((title) => VALUE_COLUMN.test(title))
      ? cells.join(': ')
      : cells.map((cell, column) => `${header[column] ?? ''}: ${cell}`).join(', '),
  );
}

/** Text without what its writer struck out. */
function standingText(node: Nodes): string {
  if (node.type === 'delete') return '';
  return 'children' in node ? node.children.map(standingText).join('') : textOf(node);
}

/** Lays blocks out as lines: a table's cells get their labels, and an unticked choice is left out. */
export function linesIn(blocks: Block[]): Line[] {
  const lines: Line[] = [];
  let heading = '';
  const add = (text: string, isCode = false): void => {
    for (const line of text.slice(0, MAX_BLOCK).replaceAll('’', "'").split('\n'))
      if (line.trim()) lines.push({ text: plainly(line).trim(), heading, isCode });
  };
  const visit = (node: Nodes): void => {
    if (node.type === 'listItem' && node.checked === false) return;
    if (node.type === 'table') for (const row of rowsOf(node)) add(row);
    else if (node.type === 'code') add(node.value, true);
    else if (node.type === 'heading' || node.type === 'paragraph') {
      const text = standingText(node);
      const [first] = node.children;
      const label = first?.type === 'strong' ? textOf(first) : undefined;
      if (node.type === 'heading') heading = text;
      else if (label && /^:?(?:\n|$)/.test(text.slice(label.length))) heading = label;
      add(text);
    } else if ('children' in node) node.children.forEach(visit);
  };
  blocks.forEach(visit);
  // Where some set-ups are marked as failing, the ticked ones work.
  return lines.some(({ text }) => CROSS.test(text))
    ? lines.filter(({ text }) => !TICK.test(text))
    : lines;
}
