import { evidenceFor, isDefect } from '../bug/bug.ts';
import { distinct } from '../text/distinct.ts';
import {
  type Fix,
  type History,
  isTestBuild,
  type Point,
  shippedFixes,
  STRENGTH,
} from '../versions/history.ts';
import type { PackageFacts } from '../versions/packages.ts';
import { compareVersions, streamKey } from '../versions/version.ts';
import type { Entry } from './entry.ts';

/** What people add to a title to say that it is a copy, or which stream it is for. */
const COPY_MARK =
  /\b(?:clone|copy|backport(?:ed)?|cherry.?pick)(?: (?:of|to|for))?(?: v?\d[\w.]*)?\b|[[(][^\])]{0,30}\d\.[\dxz][^\])]{0,20}[\])]|^\s*v?\d+\.[\w.]+\s*:|\b(?:in|on|for|to) v?\d+\.[\d.xz]+\s*$/gi;

const essenceOf = (title: string): string =>
  (
    title
      .replaceAll(COPY_MARK, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join(' ');

/** People also clone a bug to copy a template, or to report its like on another platform. */
function isSameBug(a: Entry, b: Entry): boolean {
  if (a.relations.some(({ type, entry }) => entry === b && type.startsWith('backport')))
    return true;
  // Release notes give a bug a title and a component of their own.
  if (a.record.isFromNotes || b.record.isFromNotes) return true;
  const [left = [], right = []] = [a.bug.components, b.bug.components];
  const sharesComponent =
    left.length === 0 || right.length === 0 || left.some((name) => right.includes(name));
  const lacksTitle = [a, b].some(({ bug }) => evidenceFor(bug, 'title'));
  return sharesComponent && (lacksTitle || essenceOf(a.bug.title) === essenceOf(b.bug.title));
}

/** The members of a bug's family that are the same bug. */
export function backportsOf(entry: Entry): Entry[] {
  return entry.family.filter((other) => other !== entry && isSameBug(entry, other));
}

function borrowed<Fact extends Point>(fact: Fact, { bug, label }: Entry): Fact {
  return {
    ...fact,
    strength: STRENGTH.borrowed,
    comment: undefined,
    via: fact.via ?? { id: bug.id, label },
  };
}

/** Adds what a relative knows about the streams in which `history` has no fix of its own. */
function borrow(history: History, other: History, fixes: Fix[], relative: Entry): History {
  const fixed = new Set(shippedFixes(history).map(({ stream }) => streamKey(stream)));
  const seen = new Set(history.sightings.map(({ version }) => version));
  const sightings = other.sightings.filter(
    ({ version }) => !fixed.has(streamKey(version)) && !seen.has(version),
  );
  return {
    ...history,
    sightings: [...history.sightings, ...sightings.map((each) => borrowed(each, relative))],
    fixes: [
      ...history.fixes,
      ...fixes
        .filter(({ stream }) => !fixed.has(streamKey(stream)))
        .map((each) => borrowed(each, relative)),
    ],
  };
}

/** The original's package facts, with the builds of that package in which its duplicate was seen. */
function borrowPackages(
  own: PackageFacts | undefined,
  other: PackageFacts,
  { bug, label }: Entry,
): PackageFacts {
  const via = { id: bug.id, label };
  return {
    ...other,
    claims: other.claims?.map((each) => ({ ...each, source: { ...each.source, bug: bug.id } })),
    dispute: other.dispute && { ...other.dispute, bug: bug.id },
    reportedIn: distinct([...(own?.reportedIn ?? []), ...other.reportedIn]),
    sightings: [
      ...(own && own.name === other.name ? own.sightings : []),
      ...other.sightings.map((sighting) => ({ ...sighting, via })),
    ],
    fixes: other.fixes.map((fix) => ({ ...fix, via, source: { ...fix.source, bug: bug.id } })),
  };
}

/** The fixes of a backport or its original that can speak for this bug, whose own state wins. */
function usableFixes({ standing, rejectedAs, planned }: History, other: History): Fix[] {
  if (standing !== 'open') return rejectedAs ? [] : shippedFixes(other);
  // A backport that is still open is open only in the stream that it is for, so elsewhere there is a doubt.
  const elsewhere = shippedFixes(other).filter(
    ({ stream }) => planned && compareVersions(stream, planned) > 0,
  );
  return elsewhere.map((fix) => ({ ...fix, kind: 'merged' }));
}

function inheritFromBackports(entries: Entry[]): void {
  const own = new Map(
    entries
      .filter(({ family, twins }) => family.length + twins.length > 0)
      .map((entry) => [entry, new Map(entry.histories)]),
  );
  for (const entry of own.keys()) {
    for (const relative of new Set([...backportsOf(entry), ...entry.twins])) {
      for (const [line, history] of entry.histories) {
        const other = own.get(relative)?.get(line);
        if (other && !other.rejectedAs)
          entry.histories.set(line, borrow(history, other, usableFixes(history, other), relative));
      }
    }
  }
}

/** A backport's fix answers for its stream, and a duplicate shares the fate of its original. */
export function inheritHistories(entries: Entry[]): void {
  inheritFromBackports(entries);
  for (const entry of entries) {
    const { original } = entry;
    if (!original) continue;
    for (const [line, other] of original.histories) {
      const {
        sightings = [],
        fixes = [],
        packages,
        hasWorkaround,
        lastGood,
      } = entry.histories.get(line) ?? {};
      const own = {
        ...other,
        sightings,
        fixes: fixes.filter((fix) => !isTestBuild(fix)),
        packages: other.packages ? borrowPackages(packages, other.packages, original) : packages,
        hasWorkaround,
        backports: other.backports?.map((each) => borrowed(each, original)),
        lastGood: lastGood ?? (other.lastGood && borrowed(other.lastGood, original)),
        isNoDefect: entry.bug.type ? !isDefect(entry.bug) || undefined : other.isNoDefect,
      };
      entry.histories.set(line, borrow(own, other, other.fixes, original));
    }
  }
}
