import type { List, Nodes, Paragraph } from 'mdast';
import { type Block, type Inline, paragraph, text, textOf } from '../../markup/nodes.ts';
import { forEachNode } from '../../markup/transform.ts';
import { referenceInUrl } from '../../trackers/reference.ts';
import type { Reference } from '../../bug/reference.ts';
import { bugOfLink, bugsInText, readBugLink } from './bug-links.ts';

/** What it takes to read the bugs out of one document's entries. */
export interface Citations {
  home: Reference;
  /** The commonest length of a bug's key in the document. */
  usualLength: number;
  onUnclear: (label: string, url: string) => void;
}

export function usualKeyLength(blocks: Block[]): number {
  const lengths: number[] = [];
  forEachNode(
    blocks,
    (node) =>
      void (node.type === 'link' && lengths.push(referenceInUrl(node.url)?.key.length ?? 0)),
  );
  const [commonest] = [...Map.groupBy(lengths.filter(Boolean), Number).values()].toSorted(
    (a, b) => b.length - a.length,
  );
  return commonest?.[0] ?? 0;
}

export interface NoteEntry {
  blocks: Block[];
  /** The bugs that it is filed under: those cited at the start or the end of a paragraph. */
  cited: Reference[];
  /** Bugs named in the middle of a sentence, which may be causes or comparisons. */
  named: Reference[];
}

type Piece = { node: Inline; isCitation: boolean; target?: Reference };

function piecesOf(node: Inline, citations: Citations): Piece[] {
  if (node.type === 'link') {
    const link = readBugLink(node.url, textOf(node), citations.home);
    const target = bugOfLink(link, citations.usualLength);
    if (link.inTarget && !target) citations.onUnclear(textOf(node), node.url);
    // A pull request or a commit is cited beside the bugs, without being one.
    const isChange = /\/(?:pull|commit|merge_requests)\//.test(node.url);
    return [
      {
        node,
        isCitation: isChange || Boolean(link.inTarget ?? link.inLabel),
        target: isChange ? undefined : target,
      },
    ];
  }
  if (node.type === 'strong' || node.type === 'emphasis') {
    const inner = node.children.flatMap((child) => piecesOf(child, citations));
    return inner.some(({ isCitation }) => isCitation) ? inner : [{ node, isCitation: false }];
  }
  if (node.type !== 'text') return [{ node, isCitation: false }];
  const pieces: Piece[] = [];
  let position = 0;
  for (const { target, start, end } of bugsInText(node.value, citations.home)) {
    pieces.push(
      { node: text(node.value.slice(position, start)), isCitation: false },
      { node: text(node.value.slice(start, end)), isCitation: true, target },
    );
    position = end;
  }
  return [...pieces, { node: text(node.value.slice(position)), isCitation: false }];
}

const isGlue = ({ node, isCitation }: Piece): boolean =>
  isCitation || /^(?:[\s.,;:()[\]*]|and)*$/.test(textOf(node));

/** Takes the citations off both ends of a paragraph. */
function readParagraph(block: Paragraph, citations: Citations): NoteEntry {
  const pieces = block.children.flatMap((child) => piecesOf(child, citations));
  const targets = (some: Piece[]): Reference[] => some.flatMap(({ target }) => target ?? []);
  const [first, last] = [
    pieces.findIndex((piece) => !isGlue(piece)),
    pieces.findLastIndex((piece) => !isGlue(piece)),
  ];
  if (first < 0)
    return {
      blocks: pieces.some(({ isCitation }) => isCitation) ? [] : [block],
      cited: targets(pieces),
      named: [],
    };

  const [opening, closing] = [textOf(pieces[first]?.node ?? []), textOf(pieces[last]?.node ?? [])];
  const hasCitation = (some: Piece[]): boolean => some.some(({ isCitation }) => isCitation);
  // In `as a result of BZ#1.` the bug is part of the sentence, and stays in it.
  const start =
    hasCitation(pieces.slice(0, first)) && /^\s*(?:[-–:)\]]|[A-Z])/.test(opening) ? first : 0;
  const tail =
    closing + textOf(paragraph(pieces.slice(last + 1).map(({ node }) => node))).slice(0, 2);
  const isSetOff = /[.!?([]\s*$/.test(closing) || /^\s*[.(]/.test(tail.slice(closing.length));
  const end = hasCitation(pieces.slice(last + 1)) && isSetOff ? last + 1 : pieces.length;

  const kept = pieces.slice(start, end).map(({ node }) => node);
  if (start > 0 && kept[0]?.type === 'text') kept[0] = text(opening.replace(/^[\s–:)\]-]+/, ''));
  const final = kept.at(-1);
  if (end < pieces.length && final?.type === 'text')
    kept[kept.length - 1] = text(final.value.trimEnd().replace(/[([]$/, ''));
  if (end < pieces.length && textOf(pieces[end]?.node ?? []).startsWith('.')) kept.push(text('.'));
  return {
    blocks: [paragraph(kept)],
    cited: targets([...pieces.slice(0, start), ...pieces.slice(end)]),
    named: targets(pieces.slice(start, end)),
  };
}

function readBlocks(blocks: Nodes[], citations: Citations): NoteEntry {
  const parts = blocks.map((block): NoteEntry =>
    block.type === 'paragraph'
      ? readParagraph(block, citations)
      : { blocks: [block as Block], cited: [], named: [] },
  );
  return {
    blocks: parts.flatMap((part) => part.blocks),
    cited: parts.flatMap((part) => part.cited),
    named: parts.flatMap((part) => part.named),
  };
}

/** Each item is an entry. A nested list is more entries if it cites bugs, and else part of its item. */
function entriesOfList(list: List, citations: Citations): NoteEntry[] {
  return list.children.flatMap(({ children }) => {
    const nested = children.flatMap((child) =>
      child.type === 'list' ? entriesOfList(child, citations) : [],
    );
    const whole = readBlocks(children, citations);
    if (!nested.some(({ cited }) => cited.length > 0)) return [whole];
    // Steps of a workaround often end with the citation of the entry that they belong to.
    const isEntryWithSteps =
      whole.cited.length === 0 &&
      nested.slice(0, -1).every(({ cited }) => cited.length === 0) &&
      textOf(children[0] ?? []).length > 60;
    if (isEntryWithSteps) return [{ ...whole, cited: nested.flatMap(({ cited }) => cited) }];
    return [
      readBlocks(
        children.filter(({ type }) => type !== 'list'),
        citations,
      ),
      ...nested,
    ];
  });
}

export function entriesOf(block: Block, citations: Citations): NoteEntry[] {
  if (block.type === 'list') return entriesOfList(block, citations);
  if (block.type !== 'table') return [readBlocks([block], citations)];
  return block.children.map((row) =>
    readBlocks(
      row.children.map((cell) => paragraph(cell.children)),
      citations,
    ),
  );
}
