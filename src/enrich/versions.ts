import type { Facts } from '../bug/bug.ts';
import { compareVersions, parseVersion, refines, versionKey } from '../versions/version.ts';
import { beforeFix, type Passage, type ProseFact } from './passage.ts';
import { claimsIn } from './version-claims.ts';
import type { Claim } from './version-cues.ts';
import { linesIn } from './version-lines.ts';
import { ownVersionTest, surest } from './version-fit.ts';
import { mentionsIn } from './version-mentions.ts';
import { type Naming, namingOf } from './version-owners.ts';

const AFTER_TESTING = /verified|release.?pending|ready.for.release/i;

/** The versions in the tracker's labels, apart from those of another line: `CLI Release 7.1.0`. */
function statedVersions(labels: string[], naming: Naming): string[] {
  return labels.flatMap((label) => {
    const [, name = '', version = ''] = /^(\D*)(.*)/.exec(label) ?? [];
    const isOwn = ['product', 'part', 'nobody'].includes(naming.ownerAtEnd(name));
    return isOwn && parseVersion(version) ? version : [];
  });
}

/** The fact that a claim amounts to, given who made it and what became of the bug. */
function factOf(
  claim: Claim,
  passage: Passage,
  facts: Facts,
  isEarly: boolean,
): ProseFact['fact'] | undefined {
  const { comment, isNotice, isMaintainer, text } = passage;
  if (claim === 'absent') {
    // Someone who cannot reproduce a bug that is fixed later has only missed it.
    const isGone = facts.state === 'closed' || (facts.state === 'fixed' && !isEarly);
    return comment === 0 || (isGone && !isNotice && !facts.fixedIn) ? 'absentIn' : undefined;
  }
  if (comment === 0)
    return ['seen', 'confirmed', 'failed', 'tested', 'used', 'listed'].includes(claim)
      ? 'foundIn'
      : undefined;
  if (claim === 'merged') return 'mergedIn';
  if (claim === 'shipped') {
    // A release bot says one thing. A program that writes at length is offering a guess.
    const isInformed = isNotice ? text.length < 500 : isMaintainer;
    return isInformed && facts.state !== 'open' ? 'fixedIn' : undefined;
  }
  // A program's advice to testers is no test.
  if (isNotice) return undefined;
  // Once there is a fix, it is the fix that people confirm.
  if (claim === 'seen' || (claim === 'confirmed' && isEarly)) return 'foundIn';
  // On a bug that was not fixed, `verified` confirms the report and not a fix.
  const hasFix =
    facts.state === 'fixed' || facts.state === 'unknown' || AFTER_TESTING.test(facts.status ?? '');
  return claim === 'verified' && hasFix && !/\breopening\b/i.test(text) ? 'verifiedIn' : undefined;
}

/** Finds where a bug was seen, and where its fix was merged, verified and released. */
export function findVersions(
  passages: Passage[],
  facts: Facts,
  productNames: string[],
): ProseFact[] {
  const naming = namingOf(productNames.join('\n'));
  const statedIn = (...lists: (string[] | undefined)[]): string[] =>
    statedVersions(
      lists.flatMap((list) => list ?? []),
      naming,
    );
  const stated = statedIn(facts.foundIn, facts.fixedIn, facts.targets);
  const hasWholeVersions = stated.some((version) => !version.includes('.'));
  const readings = passages
    .filter(({ text }) => (hasWholeVersions ? /\d/ : /\d\.\d/).test(text))
    .map((passage) => {
      // A comment quotes what others said, but a report quotes its own set-up.
      const lines = linesIn(
        passage.blocks.filter(({ type }) => type !== 'blockquote' || passage.comment === 0),
      );
      const mentions = mentionsIn(lines, naming, hasWholeVersions);
      return { passage, mentions: claimsIn(lines, mentions, passage.comment === 0) };
    });
  const isOwn = ownVersionTest(
    readings.flatMap(({ mentions }) => mentions),
    {
      stated,
      isNamed: naming.isKnown,
      isUnnumbered: Boolean(facts.reportedAgainst?.length),
    },
  );

  const closedOn = facts.closed?.slice(0, 10) ?? '9';
  const early = new Set(beforeFix(passages).filter(({ date = '' }) => date < closedOn));
  const findings: ProseFact[] = [];
  const valuesOf = (name: ProseFact['fact']): string[] =>
    findings.filter(({ fact }) => fact === name).map(({ value }) => value);
  for (const { passage, mentions } of readings) {
    const claimed = mentions.filter(isOwn).flatMap((mention) => {
      const { version, claim } = mention;
      const testsMerge =
        claim === 'tested' &&
        facts.state === 'fixed' &&
        valuesOf('mergedIn').some((merged) => compareVersions(version, merged) >= 0);
      const fact = factOf(testsMerge ? 'verified' : claim, passage, facts, early.has(passage));
      // A whole number names a line of releases, and no build of it.
      return fact && (fact === 'foundIn' || version.includes('.')) ? { ...mention, fact } : [];
    });
    for (const [fact, group] of Map.groupBy(claimed, (each) => each.fact)) {
      const versions = surest(group).map(({ version }) => version);
      for (const value of versions) {
        const isVague = versions.some((other) => refines(other, value));
        if (!isVague && !valuesOf(fact).includes(value))
          findings.push({ fact, value, comment: passage.comment });
      }
    }
  }

  const sighted = [...statedIn(facts.foundIn), ...valuesOf('foundIn')];
  // A build on which the bug was seen did not hold a working fix.
  const seen = new Set(sighted.map(versionKey));
  const fixed = new Set(statedIn(facts.fixedIn).map(versionKey));
  return findings.filter(({ fact, value, comment }) => {
    if (fact === 'absentIn') {
      // A report says what worked before the bug, and a comment what works since.
      const side = comment === 0 ? -1 : 1;
      return seen.size > 0 && sighted.every((each) => side * compareVersions(value, each) > 0);
    }
    if (fixed.has(versionKey(value))) return fact !== 'fixedIn';
    return fact === 'foundIn' || !seen.has(versionKey(value));
  });
}
