// Decides what an entry claims: its kind, and which of the bugs that it names it is about.
import type { NotesListing } from '../../bug/record.ts';
import type { Reference } from '../../bug/reference.ts';
import { type Block, paragraph, text, textOf } from '../../markup/nodes.ts';
import { findTracker } from '../../trackers/table.ts';
import { repositoryOf } from '../../trackers/reference.ts';
import { urlsIn } from '../../markup/transform.ts';
import type { CitingHabits } from './bug-links.ts';
import type { CitationRole } from './citations.ts';
import { changeUrlOf, type NoteEntry } from './entries.ts';
import { isDependencyUpdate, type Kind, kindOfWording, readTag, saysBugRemains } from './kinds.ts';

/** Where issues and pull requests share their numbers. */
const mayBeChange = (target: Reference): boolean => findTracker(target)?.numbering === 'repository';

function bugsOf(
  { citations, written, isProse }: NoteEntry,
  kind: Kind | undefined,
  habits: CitingHabits,
): Reference[] {
  const having = (...roles: CitationRole[]): Reference[] =>
    citations.flatMap(({ role, target }) =>
      roles.includes(role) && !habits.pullRequests.has(target.key) ? target : [],
    );
  const [closed, cited] = [having('closed'), having('cited')];
  // Beside a bug that the entry closes or refers to, a bare number is the pull request's own.
  if (closed.length > 0) return [...closed, ...cited.filter((target) => !mayBeChange(target))];
  if (kind === 'revert') return having('cited', 'aside', 'named');
  const isGenerated = urlsIn(written).some((url) => url.includes('/commit/'));
  if (isGenerated && having('related').length > 0)
    return cited.filter((target) => !mayBeChange(target));
  if (cited.length > 0) return cited;
  if (isProse && kind !== 'fixed' && kind !== 'known') return [];
  // A bug that is named in passing may be another project's.
  const isOwn = (target: Reference): boolean =>
    !mayBeChange(target) || repositoryOf(target) === repositoryOf(habits.home);
  const asides = having('aside').filter(isOwn);
  if (asides.length > 0 || kind !== 'known') return asides;
  const named = having('named', 'related').filter(isOwn);
  return new Set(named.map(({ key }) => key)).size === 1 ? named : [];
}

/** Takes a tag such as `[BUGFIX]` off the text. */
function withoutTag(blocks: Block[], length: number): Block[] {
  const [first, ...rest] = blocks;
  const [start, ...others] = first?.type === 'paragraph' ? first.children : [];
  if (start?.type !== 'text' || start.value.length < length) return blocks;
  return [paragraph([text(start.value.slice(length)), ...others]), ...rest];
}

/** The heading decides, unless the entry has a tag, is a revert, or the heading leaves it open. */
function kindOfEntry({ kind, isProse }: NoteEntry, words: string): Kind | undefined {
  if (kind === 'known' || kind === 'closed' || kind === 'credits' || kind === 'revert') return kind;
  const [tagged, worded] = [readTag(words)?.kind, kindOfWording(words)];
  if (worded === 'revert') return worded;
  if (isDependencyUpdate(words)) return 'feature';
  if (tagged && tagged !== 'mixed' && !(kind === 'fixed' && tagged === 'feature')) return tagged;
  if (kind === 'fixed' || kind === 'feature') return kind;
  if (tagged) return 'feature';
  return isProse && worded !== 'known' && !/^(?:fix|previously|before this)/i.test(words)
    ? undefined
    : worded;
}

/** Gives nothing for text that lists no change. */
export function listingOf(entry: NoteEntry, habits: CitingHabits): NotesListing | undefined {
  const { title, component, written, isProse } = entry;
  const words = [title ?? [], textOf(entry.blocks)].flat().join('\n');
  const stated = kindOfEntry(entry, words);
  if (stated === 'credits') return undefined;
  const targets = bugsOf(entry, stated, habits);
  const closes = entry.citations.some(({ role }) => role === 'closed');
  const change = { kind: 'feature', targets: [], blocks: written } satisfies NotesListing;
  if (stated === 'revert' && !closes) return { ...change, targets, isRevert: true };
  if (stated === 'closed') return change;
  // In `Fixes #1. #2 is still open`, what remains is the other bug.
  const mayMeanOther =
    targets.length > 0 &&
    entry.citations.some(({ role }) => role === 'named' || role === 'related');
  if (stated !== 'known' && saysBugRemains(textOf(written)) && !mayMeanOther)
    return isProse && stated !== 'fixed' ? undefined : change;

  // A bare summary under a bug's key is a fault's. Under a number it is as likely a pull request's.
  const isSummary = !isProse && words !== '' && !targets.some(mayBeChange);
  const saysFix =
    kindOfWording(words) === 'fixed' || (closes && /\bfix(?:e[sd])?\b/i.test(textOf(written)));
  const guessed = targets.length > 0 && (isSummary || saysFix) ? 'fixed' : 'feature';
  const kind = stated === 'fixed' || stated === 'known' || stated === 'feature' ? stated : guessed;
  if (targets.length === 0 && kind === 'feature')
    return (isProse && !entry.isChange) || !words ? undefined : { ...change, blocks: entry.blocks };
  const tag = title ? undefined : readTag(words);
  const blocks =
    tag && /^(?:\[|[\w ]+:)/.test(words) && tag.kind === kind
      ? withoutTag(entry.blocks, tag.length)
      : entry.blocks;
  return {
    kind,
    isKindGuessed: kind !== entry.kind && kind !== tag?.kind,
    targets,
    title,
    component: kind === 'feature' ? undefined : component,
    blocks: targets.length === 0 && blocks.length === 0 ? written : blocks,
    changeUrl: changeUrlOf(entry),
  };
}
