import type { Heading, Paragraph } from 'mdast';
import { type Block, textOf } from '../../markup/nodes.ts';
import { advisoriesIn, advisoryKey } from '../../versions/advisory.ts';
import { distinct } from '../../text/distinct.ts';
import type { NotesListing, NotesShipment } from '../../bug/record.ts';
import type { ListingKind } from '../../bug/shipment.ts';
import { opensStream, streamKey, streamOf } from '../../versions/version.ts';
import { type Citations, entriesOf, type NoteEntry } from './entries.ts';
import { announcesRelease, dayIn, isUnreleased, kindOfHeading, readHeading } from './headings.ts';

/** What the headings above a block say about it. */
interface Place {
  depth: number;
  shipment?: NotesShipment;
  kind?: ListingKind;
  component?: string;
  /** Whether its text still introduces the release, and so may give its date and advisories. */
  isIntroduction?: boolean;
  /** A release whose sections have headings of its own depth. */
  isFlat?: boolean;
}

const INTRODUCTION = /^about (?:this|the) release$/i;

/** Reads releases and their entries from the outline of a document, whatever its syntax was. */
export function readOutline(
  blocks: Block[],
  productWords: Set<string>,
  citations: Citations,
): NotesShipment[] {
  const shipments: NotesShipment[] = [];
  const places: Place[] = [];
  let uncited: Block[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.type === 'heading') {
      while (closes(block, places.at(-1))) places.pop();
      const parent = places.at(-1);
      const place = enter(textOf(block).trim(), block.depth, parent, productWords);
      if (place.shipment && place.shipment !== parent?.shipment) {
        shipments.push(place.shipment);
        place.isFlat = isSectionAt(block.depth, blocks[index + 1]);
      }
      places.push(place);
      uncited = [];
      continue;
    }
    const place = places.at(-1);
    if (!place?.shipment) continue;
    const entries = entriesOf(block, citations);
    const label =
      block.type === 'paragraph' &&
      block.children.length === 1 &&
      block.children[0]?.type === 'strong' &&
      textOf(block).replace(/:$/, '');
    if (label && entries.every(({ cited }) => cited.length === 0)) {
      // A line in bold does the work of a heading.
      Object.assign(
        place,
        kindOfHeading(label) && !place.component && place.isIntroduction
          ? { kind: kindOfHeading(label) }
          : { component: label },
      );
    } else if (
      place.isIntroduction &&
      !place.kind &&
      block.type === 'paragraph' &&
      !entries[0]?.cited.length
    )
      introduce(place.shipment, block);
    else {
      for (const entry of entries) {
        // A stray blank line leaves a citation in a paragraph of its own, under its entry.
        const own = entry.blocks.length > 0 ? entry.blocks : uncited;
        place.shipment.listings.push(...listingOf({ ...entry, blocks: own }, place));
        if (entry.cited.length > 0) uncited = [];
        else
          uncited =
            block.type === 'list' && place.kind !== 'feature' ? own : [...uncited, ...entry.blocks];
      }
    }
  }
  return shipments;
}

/** Whether a block is a heading such as `Bug fixes`, which names no release of its own. */
function isSectionAt(depth: number, block: Block | undefined): boolean {
  if (block?.type !== 'heading' || block.depth !== depth) return false;
  const heading = textOf(block);
  return kindOfHeading(heading) !== undefined && !readHeading(heading).version;
}

function closes(heading: Heading, place: Place | undefined): boolean {
  if (!place || place.depth < heading.depth) return false;
  return !(place.isFlat && isSectionAt(place.depth, heading));
}

function enter(
  heading: string,
  depth: number,
  parent: Place | undefined,
  productWords: Set<string>,
): Place {
  if (isUnreleased(heading)) return { depth };
  const kind = kindOfHeading(heading);
  const { version, advisories, date } = readHeading(heading);
  const outer = parent?.shipment;
  const isTitle = !parent && depth === 1;
  const isAnnounced =
    !parent?.kind &&
    (announcesRelease(heading, productWords) || (version && !outer && (isTitle || kind)));

  // Under the title of one stream, a version of another is a dependency's or a slip of the pen.
  const isOwn =
    version !== undefined &&
    (!outer ||
      streamKey(version) === streamKey(outer.stream) ||
      (advisories.length === 0 && date !== undefined));
  // An advisory that names only the stream shipped between two of its releases.
  const isRelease = isOwn && !(advisories.length > 0 && outer && version === streamOf(version));
  const stream = isOwn ? streamOf(version) : outer?.stream;
  if (isAnnounced && stream && (isRelease || advisories.length > 0)) {
    const shipment = {
      stream,
      version: isRelease ? version : undefined,
      date,
      advisories,
      listings: [],
    };
    return {
      depth,
      shipment,
      kind: advisories.length > 0 ? undefined : kind,
      isIntroduction: true,
    };
  }

  // Under `Bug fixes`, a heading names a component even if it reads like `Performance`.
  const isComponent =
    (parent?.kind === 'fixed' || parent?.kind === 'known') &&
    (!kind || kind === 'feature' || /^security$/i.test(heading));
  if (isComponent)
    return { depth, shipment: outer, kind: parent.kind, component: parent.component ?? heading };
  return {
    depth,
    shipment: outer,
    kind: kind ?? parent?.kind,
    isIntroduction: INTRODUCTION.test(heading),
  };
}

/** A heading is often copied from the last release's, with its advisory. The text under it has the links. */
function overrules(introduction: Paragraph, advisory = ''): boolean {
  const urls = introduction.children.flatMap((child) => (child.type === 'link' ? child.url : []));
  const text = [textOf(introduction), ...urls].join(' ');
  const keys = advisoriesIn(text).map(advisoryKey);
  return (
    /is\s+now\s+available[^]*are\s+documented/.test(text) &&
    keys.length > 0 &&
    !keys.includes(advisoryKey(advisory))
  );
}

function introduce(shipment: NotesShipment, introduction: Paragraph): void {
  const text = textOf(introduction);
  if (/^[*_\s]*(?:issued|released?(?: date| on)?|date|published)\b/i.test(text) || text.length < 25)
    shipment.date ??= dayIn(text);
  if (!/is\s+now\s+available|are\s+(?:documented|provided)/.test(text)) return;
  const kept = shipment.advisories.slice(overrules(introduction, shipment.advisories[0]) ? 1 : 0);
  shipment.advisories = distinct([...kept, ...advisoriesIn(text)]);
  const version = /\brelease\s+(\d[\w.-]*\d)\b[^.]{0,60}?\sis\s+now\s+available/.exec(text)?.[1];
  if (version && streamKey(version) === streamKey(shipment.stream) && !opensStream(version))
    shipment.version ??= version;
}

function listingOf(
  { blocks, cited, named }: NoteEntry,
  { kind, component }: Place,
): NotesListing[] {
  const opening = textOf(blocks[0] ?? []);
  const saysFixed = /^(?:fix|resolve|correct)/i.test(opening);
  // Only where the text is known to be about a bug does a bug named in passing count.
  const isAboutBugs = kind === 'fixed' || kind === 'known' || saysFixed;
  const targets = cited.length > 0 || !isAboutBugs ? cited : named;
  if (targets.length === 0 && !(isAboutBugs && blocks.length > 0)) return [];
  const isBugFix =
    saysFixed || /^(?:previously|before this)|\bthis (?:bug )?fix\b/i.test(textOf(blocks));
  return [
    {
      kind: kind ?? (isBugFix ? 'fixed' : 'feature'),
      targets,
      component: kind === 'feature' ? undefined : component,
      blocks,
    },
  ];
}
