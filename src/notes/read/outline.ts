// Reads the outline of a document, whatever its syntax was: its releases, and the sections of each.
import type { Heading, Paragraph } from 'mdast';
import { wordsOf } from '../../bug/product.ts';
import { type Block, type Inline, textOf } from '../../markup/nodes.ts';
import { distinct } from '../../text/distinct.ts';
import { advisoriesIn, advisoryKey } from '../../versions/advisory.ts';
import { opensStream, streamKey, streamOf } from '../../versions/version.ts';
import { urlsIn } from '../../markup/transform.ts';
import {
  announcesRelease,
  dayIn,
  isUnreleased,
  isYanked,
  namesIn,
  readHeading,
} from './headings.ts';
import { type Kind, kindOfLabel } from './kinds.ts';

export interface NotedRelease {
  heading: string;
  /** Absent only under a heading such as `Unreleased`. */
  stream?: string;
  version?: string;
  /** The package that the heading names. */
  name?: string;
  /** Its date as written. */
  day?: string;
  advisories: string[];
  isUnreleased: boolean;
  isYanked: boolean;
}

/** The blocks under one heading, with what the headings above say about them. */
export interface Section {
  release?: NotedRelease;
  kind?: Kind;
  component?: string;
  /** Its own heading, if that names neither a release nor a kind. */
  label?: string;
  labelNodes?: Inline[];
  blocks: Block[];
}

export interface NotesOutline {
  releases: NotedRelease[];
  sections: Section[];
  /** Headings that have a version and are outside any release, yet were not taken for one. */
  unclear: string[];
}

interface Place extends Section {
  depth: number;
  /** Whether its text still introduces the release, and so may give its date and advisories. */
  isIntroduction?: boolean;
  /** It is a release, and no heading so far has been deeper than its own. */
  isFlat?: boolean;
}

/** How a document names its releases. */
interface Naming {
  productWords: Set<string>;
  hasWholeNumbers?: boolean;
}

/** A line in bold does the work of a heading, below any real one. */
const BOLD_KIND = 7;
const BOLD_LABEL = 8;

/** Parts of one entry, which do not start another. */
const ENTRY_PART =
  /^(?:workarounds?|details|description|symptoms?|cause|consequence|impact|result|resolution|solution|note|important|warning|tip|caution|example\b.*|procedure)$/i;

/** Where a release's introduction would say that it was withdrawn. */
const WITHDRAWAL =
  /^\W*\w+\W*$|\bthis (?:release|version) (?:was|has (?:since )?been|is) (?:\w+ly |later |since )?\w+|\bdo not (?:use|install) this (?:release|version)/i;

/** The words of a paragraph that is all in bold. */
export function labelIn(block: Block): string | undefined {
  const [first, ...rest] = block.type === 'paragraph' ? block.children : [];
  return first?.type === 'strong' && /^:?$/.test(textOf(rest))
    ? textOf(first).replace(/:$/, '')
    : undefined;
}

/** A heading's words, without the anchor that some generators write after them. */
export const headingText = (heading: Heading | Paragraph): string =>
  textOf(heading)
    .slice(0, 500)
    .replace(/(?<=\S) (?:\[[a-z][\w.]*-[\w.-]+\]|\{#[^}]*\})$/, '')
    .replace(/:$/, '')
    .trim();

function depthOf(block: Block, next: Block | undefined, place: Place): number | undefined {
  if (block.type !== 'heading' && block.type !== 'paragraph') return undefined;
  // A date alone, straight under a release, is that release's however it is set.
  const isDateDue = place.release && !place.release.day && place.blocks.length === 0;
  if (isDateDue && place.isIntroduction && dayIn(headingText(block)) === headingText(block))
    return undefined;
  if (block.type === 'heading')
    return ENTRY_PART.test(headingText(block)) ? undefined : block.depth;
  const label = labelIn(block);
  // A bold line over a listing is its caption.
  if (label !== undefined && (ENTRY_PART.test(label) || next?.type === 'code')) return undefined;
  const words =
    label ?? (next?.type === 'list' ? /^[\w -]{3,30}:?$/.exec(textOf(block))?.[0] : undefined);
  // Once a label such as `Bug fixes:` has had its list, the next label is its equal and not its topic.
  const isSibling =
    place.depth === BOLD_KIND && place.blocks.at(-1)?.type === 'list' && next?.type === 'list';
  if (words && (isSibling || kindOfLabel(words))) return BOLD_KIND;
  return label === undefined ? undefined : BOLD_LABEL;
}

/** `root` is what the file's name says of all of it. */
export function readOutline(
  blocks: Block[],
  naming: Naming,
  root: Pick<Section, 'kind' | 'release'>,
): NotesOutline {
  const top: Place = { ...root, depth: 0, blocks: [], isIntroduction: true };
  const outline: NotesOutline = {
    releases: root.release ? [root.release] : [],
    sections: [top],
    unclear: [],
  };
  const places = [top];
  const current = (): Place => places.at(-1) as Place;
  for (const [index, block] of blocks.entries()) {
    const depth = depthOf(block, blocks[index + 1], current());
    if (depth && (block.type === 'heading' || block.type === 'paragraph')) {
      const heading = headingText(block);
      const isSection = kindOfLabel(heading) !== undefined && !readHeading(heading).version;
      // Some generators give a release's sections the depth of its own heading.
      const isClosed = (place: Place): boolean =>
        place.depth >= depth && !(isSection && place.isFlat && place.depth === depth);
      while (isClosed(current())) places.pop();
      const parent = current();
      if (depth > parent.depth && depth < BOLD_KIND) parent.isFlat = false;
      const place = enter(block, depth, parent, naming);
      if (place.release && place.release !== parent.release) outline.releases.push(place.release);
      else if (!place.release && readHeading(heading).version) outline.unclear.push(heading);
      places.push(place);
      outline.sections.push(place);
    } else {
      const { release, isIntroduction, blocks: own } = current();
      const body: Block =
        block.type === 'heading'
          ? { type: 'paragraph', children: [{ type: 'strong', children: block.children }] }
          : block;
      if (release && isIntroduction && (body.type === 'paragraph' || body.type === 'blockquote'))
        release.isYanked ||= isYanked(WITHDRAWAL.exec(textOf(body))?.[0] ?? '');
      const isRead =
        release && isIntroduction && body.type === 'paragraph' && introduce(release, body);
      if (!isRead) own.push(body);
    }
  }
  return outline;
}

function readRelease(
  block: Heading | Paragraph,
  parent: Place,
  { productWords, hasWholeNumbers }: Naming,
): NotedRelease | undefined {
  const heading = headingText(block);
  const announcement = readHeading(heading, hasWholeNumbers);
  const { version, advisories, day, lead, isBare } = announcement;
  const outer = parent.release?.stream;
  const standing = {
    heading,
    advisories,
    day,
    isUnreleased: isUnreleased(heading),
    isYanked: isYanked(heading),
  };
  if (!version && standing.isUnreleased) return standing;

  const isPlain = isBare && namesIn(lead).length === 0;
  const isNamed = wordsOf(namesIn(lead).join(' ')).every((word) => productWords.has(word));
  const isTitle = block.type === 'heading' && block.depth === 1;
  const isAnnounced =
    outer && (parent.kind || block.type === 'paragraph')
      ? isPlain && (day !== undefined || block.type === 'heading')
      : announcesRelease(announcement, productWords) ||
        (version && !outer && (isTitle || standing.isUnreleased || kindOfLabel(heading)));
  // Under the title of one stream, a version of another is a dependency's or a slip of the pen.
  const isOwn =
    version !== undefined &&
    (!outer ||
      streamKey(version) === streamKey(outer) ||
      (advisories.length === 0 && (day !== undefined || isPlain || (isBare && isNamed))));
  // An advisory that names only the stream shipped between two of its releases.
  const isRelease = isOwn && !(advisories.length > 0 && outer && version === streamOf(version));
  const stream = isOwn ? streamOf(version) : outer;
  if (!isAnnounced || !stream || !(isRelease || advisories.length > 0)) return undefined;

  // A heading that shows only the version often links to the whole tag.
  const linked = readHeading(
    /(?:\.\.\.|\/tag\/|\/tree\/)(.+)$/
      .exec(urlsIn([block])[0] ?? '')?.[1]
      ?.replaceAll('%40', '@')
      .replaceAll('%2F', '/') ?? '',
  );
  const [word, another] = advisories.length === 0 && day ? namesIn(lead) : [];
  const name =
    announcement.tagged ??
    (linked.version === version ? linked.tagged : undefined) ??
    (another ? undefined : word);
  return { ...standing, stream, version: isRelease ? version : undefined, name };
}

function enter(block: Heading | Paragraph, depth: number, parent: Place, naming: Naming): Place {
  const heading = headingText(block);
  const kind = kindOfLabel(heading);
  const release = readRelease(block, parent, naming);
  if (release) {
    // In `2.4.1 bug fixes` the words are a kind. After a date or an advisory they are a remark.
    const own = release.advisories.length > 0 || release.day ? undefined : kind;
    const inherited = parent.release || parent.kind === 'mixed' ? undefined : parent.kind;
    return {
      depth,
      release,
      kind: own ?? inherited,
      blocks: [],
      isIntroduction: true,
      isFlat: depth > 1,
    };
  }

  const place = { depth, release: parent.release, blocks: [] };
  // Under `Bug fixes` or `New features`, a heading such as `Performance` or `Security` is a topic.
  const isInKind =
    parent.release && !parent.isIntroduction && parent.kind && parent.kind !== 'mixed';
  const isTopic =
    kind === 'feature' ||
    kind === 'mixed' ||
    /^(?:security|limitations|caveats)$/i.test(heading) ||
    (kind === 'fixed' && heading.split(' ').length > 3);
  if (kind && !(isInKind && isTopic))
    return { ...place, kind, component: isInKind ? undefined : parent.label };
  const isIntroduction = /^about (?:this|the) release$/i.test(heading);
  return {
    ...place,
    depth: depth === BOLD_KIND ? BOLD_LABEL : depth,
    kind: parent.kind,
    component: parent.component ?? (parent.kind ? parent.label : undefined),
    ...(parent.release && !isIntroduction && { label: heading, labelNodes: block.children }),
    isIntroduction,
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

/** Takes what a paragraph says of its release, and says whether that was all that it had to say. */
function introduce(release: NotedRelease, introduction: Paragraph): boolean {
  const text = textOf(introduction);
  const day = dayIn(text);
  const isDateLine =
    /^\W*(?:issued|released?(?: date| on)?|date|published)\b/i.test(text) && text.length < 80;
  if (
    day &&
    (isDateLine ||
      text.length < day.length + 15 ||
      /^(?:this|version|\S+ \S*\d\S*) [^.]{0,30}released on/i.test(text))
  ) {
    release.day ??= day;
    return true;
  }
  if (isDateLine || text.length < 25) release.isUnreleased ||= isUnreleased(`0.0 ${text}`);
  if (!release.stream || !/is\s+now\s+available|are\s+(?:documented|provided)/.test(text))
    return false;
  const kept = release.advisories.slice(overrules(introduction, release.advisories[0]) ? 1 : 0);
  release.advisories = distinct([...kept, ...advisoriesIn(text)]);
  const version = /\brelease\s+(\d[\w.-]*\d)\b[^.]{0,60}?\sis\s+now\s+available/.exec(text)?.[1];
  if (version && streamKey(version) === streamKey(release.stream) && !opensStream(version))
    release.version ??= version;
  return true;
}
