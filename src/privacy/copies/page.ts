import { type Block, textOf } from '../../markup/nodes.ts';
import { toMarkdown } from '../../markup/serialise.ts';
import type { Draft, Parts } from '../../bug/draft.ts';
import { LEFT_OUT } from '../../bug/placeholder.ts';
import type { Span } from '../splice.ts';
import { isCopyAnywhere, type WithheldPhrases } from './anywhere.ts';
import { cutCopies } from './cut.ts';
import { type Copies, flagsFor, markLines, markRuns } from './matches.ts';
import { isCopyNearby, matchNearby, ShortPhrases, shownIn } from './nearby.ts';
import { commentOrigin } from './originals.ts';
import { layOut, type Original, partName, type CopyableText, splitPassages } from './passage.ts';
import { clonedSpan, copiedComments, leftOutBefore, quotedLines } from './structure.ts';
import { findTracker } from '../../trackers/table.ts';

/** What is withheld of one bug. */
export interface Secrets {
  id: string;
  isRestricted: boolean;
  /** Its restricted comments. */
  comments: Set<string>;
  /** The withheld text that this import can see, and its phrases. */
  originals: Original[];
  phrases: ShortPhrases<Original>;
  /** For each origin, the parts of it that can be seen. */
  seen: Map<string, Set<string>>;
  labels?: string[];
}

/** Everything needed to find the copies in one page. */
export interface CopyContext {
  everywhere: WithheldPhrases;
  secretsOf: (id: string) => Secrets;
  ancestors: string[];
  /** What the ancestors' pages show. */
  inherited: ShortPhrases[];
  /** The page before this import, and the origins that it had been cleared of. */
  former?: Draft;
  clearedOf: string[];
}

export interface Cleared {
  /** The same draft if it has no copy. */
  draft: Draft;
  /** The passages as they are now. */
  passages: CopyableText[];
  /** The withheld bugs and comments that it was checked against, whether or not text was cut. */
  origins: Set<string>;
}

/** The id of another bug in the same tracker. */
export const siblingId = (id: string, number: string): string => id.replace(/\d+$/, number);

/** Whether a clone's title is its parent's, however short that is and whatever was added to it. */
function isTitleOf({ originals }: Secrets, passage: CopyableText): boolean {
  if (passage.part !== 'title') return false;
  const own = new Set(passage.words.map(({ hash }) => hash));
  return originals.some(
    ({ part, words }) =>
      part === 'title' && words.filter(({ hash }) => own.has(hash)).length * 2 > words.length,
  );
}

/** Finds the copies in one page, passage by passage in the order of writing. */
class CopyFinder {
  readonly origins = new Set<string>();
  /** What the page has shown so far. */
  readonly shown = new ShortPhrases();
  readonly #draft: Draft;
  readonly #around: CopyContext;
  readonly #own: Secrets;
  readonly #ancestors: Secrets[];
  readonly #former: Map<string, CopyableText>;

  constructor(draft: Draft, around: CopyContext) {
    this.#draft = draft;
    this.#around = around;
    this.#own = around.secretsOf(draft.id);
    this.#ancestors = around.ancestors.map(around.secretsOf);
    const former = splitPassages(draft.id, around.former?.parts ?? {});
    this.#former = new Map(former.map((passage) => [partName(passage), passage]));
  }

  find(passage: CopyableText): boolean[] {
    const { everywhere, inherited } = this.#around;
    const copies: Copies = { isCopied: flagsFor(passage), origins: this.origins };
    const isCloned = this.#isCloned(passage);
    const anywhere = everywhere.match(passage);
    // A cloned field counts as public only where an ancestor's page shows it, not where this page does.
    const isShown = shownIn(passage, isCloned ? inherited : [this.shown, ...inherited]);
    const isPublic = isShown.map((flag, index) => flag || Boolean(anywhere.isPublic[index]));
    const withheld = [this.#own, ...this.#ancestors].map(({ phrases }) => phrases);
    const nearby = { originals: matchNearby(passage, withheld), isPublic };
    markRuns(passage, { ...anywhere, isPublic }, isCopyAnywhere, copies);
    markRuns(passage, nearby, (run) => isCopyNearby(run, isCloned), copies);

    const isSuspect = flagsFor(passage);
    const suspects = [...(isCloned ? this.#cloned(passage) : []), ...this.#quoted(passage)];
    for (const { start, end } of suspects) isSuspect.fill(true, start, end);
    markLines(passage, isSuspect, isShown, copies.isCopied);
    for (const { start, end } of this.#leftOutBefore(passage))
      copies.isCopied.fill(true, start, end);

    // If most of a copied comment is cut, also cut the line that gives its author and date.
    for (const { heading, body } of copiedComments(passage)) {
      const count = copies.isCopied.slice(body.start, body.end).filter(Boolean).length;
      copies.isCopied.fill(count * 2 > body.end - body.start, heading.start, heading.end);
    }
    return copies.isCopied;
  }

  /** The labels that did not come from a restricted ancestor. */
  ownLabels(labels: string[]): string[] {
    const restricted = this.#ancestors.filter(({ isRestricted }) => isRestricted);
    return labels.filter((label) =>
      restricted.every((parent) =>
        parent.labels
          ? !parent.labels.includes(label)
          : this.#around.clearedOf.includes(parent.id) &&
            this.#around.former?.parts.labels?.includes(label),
      ),
    );
  }

  /** Whether cloning may have filled this text. A comment older than its bug was copied. */
  #isCloned({ part, created }: CopyableText): boolean {
    if (this.#ancestors.length === 0) return false;
    if (typeof part !== 'string')
      return Boolean(created && created < (this.#draft.parts.created ?? ''));
    return part !== 'attachments' || findTracker(this.#draft.reference)?.clonesAttachments === true;
  }

  /** Whether the passage has been compared with an origin's text, in this import or an earlier one. */
  #isCompared(passage: CopyableText, { seen }: Secrets, origin: string, part?: string): boolean {
    this.origins.add(origin);
    const parts = seen.get(origin);
    return (
      (parts !== undefined && (!part || parts.has(part))) ||
      (this.#around.clearedOf.includes(origin) && this.#former.has(partName(passage)))
    );
  }

  #hasUnseenComment(passage: CopyableText, secrets: Secrets, keys: Iterable<string>): boolean {
    return [...keys].some(
      (key) => !this.#isCompared(passage, secrets, commentOrigin(secrets.id, key)),
    );
  }

  /** The parts that a clone probably copied from withheld text which this import cannot see. */
  #cloned(passage: CopyableText): Span[] {
    const isReport = passage.part === 'report';
    // A record with the description is whole enough to show that the other fields are empty.
    const needed = passage.part === 'title' ? 'title' : 'report';
    const comments = isReport ? copiedComments(passage) : [];
    return this.#ancestors.flatMap((parent) => {
      if (parent.isRestricted) {
        const isCompared = this.#isCompared(passage, parent, parent.id, needed);
        return isCompared && !isTitleOf(parent, passage) ? [] : clonedSpan(passage);
      }
      if (isReport && parent.comments.has('0') && this.#hasUnseenComment(passage, parent, ['0']))
        return clonedSpan(passage);
      return comments.length > 0 && this.#hasUnseenComment(passage, parent, parent.comments)
        ? comments.map(({ body }) => body)
        : [];
    });
  }

  /** Quotations of withheld comments: those that say so, and those that no public text accounts for. */
  #quoted(passage: CopyableText): Span[] {
    const { part } = passage;
    if (typeof part === 'string') return [];
    const lines = quotedLines(passage);
    const isNumbered = findTracker(this.#draft.reference)?.hasStableCommentNumbers;
    const earlier = this.#own.comments
      .values()
      .filter((key) => !isNumbered || Number(key) < part.number);
    const mayQuoteUnseen =
      lines.some(({ repliesTo }) => !repliesTo) &&
      this.#hasUnseenComment(passage, this.#own, earlier);
    return lines.filter(({ repliesTo, isCode }) => {
      if (!repliesTo) return mayQuoteUnseen && !isCode;
      const { bug, comment } = repliesTo;
      const quoted = bug ? this.#around.secretsOf(siblingId(passage.bug, bug)) : this.#own;
      return quoted.isRestricted || quoted.comments.has(comment);
    });
  }

  /** The parts that an earlier import cut, by comparing with withheld text that this one lacks. */
  #leftOutBefore(passage: CopyableText): Span[] {
    const former = this.#former.get(partName(passage));
    if (!former?.text.includes(LEFT_OUT)) return [];
    const isUnseen = (origin: string): boolean => {
      const [id = ''] = origin.split('#');
      const parts = this.#around.secretsOf(id).seen.get(origin);
      return !parts || (origin === id && !parts.has('report'));
    };
    return this.#around.clearedOf.some(isUnseen) ? leftOutBefore(passage, former) : [];
  }
}

function withParts(parts: Parts, cut: Map<CopyableText['part'], Block[]>): Parts {
  const changed = { ...parts };
  const posts = new Map<number, Block[]>();
  for (const [part, blocks] of cut) {
    if (typeof part !== 'string') posts.set(part.number, blocks);
    else if (part === 'title') changed.title = textOf(blocks);
    else if (part === 'report' || part === 'attachments') changed[part] = blocks;
    else changed[part] = toMarkdown(blocks).trim();
  }
  changed.discussion &&= {
    ...changed.discussion,
    posts: changed.discussion.posts.map((post) => ({
      ...post,
      blocks: posts.get(post.number) ?? post.blocks,
    })),
  };
  return changed;
}

/** Takes every copy of withheld text out of one page. */
export function clearPage(draft: Draft, written: CopyableText[], around: CopyContext): Cleared {
  const finder = new CopyFinder(draft, around);
  const cut = new Map<CopyableText['part'], Block[]>();
  const passages = written.map((passage) => {
    const blocks = cutCopies(passage, finder.find(passage));
    if (blocks) cut.set(passage.part, blocks);
    const kept = blocks ? layOut(passage, blocks) : passage;
    finder.shown.add(kept);
    return kept;
  });
  const { labels } = draft.parts;
  const ownLabels = labels && finder.ownLabels(labels);
  const isSame = cut.size === 0 && ownLabels?.length === labels?.length;
  return {
    draft: isSame
      ? draft
      : { ...draft, parts: withParts({ ...draft.parts, labels: ownLabels }, cut) },
    passages,
    origins: finder.origins,
  };
}
