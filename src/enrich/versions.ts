import { textOf } from '../markup/nodes.ts';
import type { Facts } from '../bug/bug.ts';
import { productWords } from '../bug/product.ts';
import { compareVersions, parseVersion } from '../versions/version.ts';
import type { ProseFact, Passage } from './passage.ts';
import { sectionsOf } from './sections.ts';
import { claimsIn } from './version-claims.ts';
import { type ProductClues, productVersionsIn } from './version-mentions.ts';

const AFTER_TESTING = /verified|release.?pending|ready.for.release/i;

/** Finds where a bug was seen, merged and verified. Nothing in prose is taken as a shipped fix. */
export function findVersions(
  passages: Passage[],
  facts: Facts,
  productNames: string[],
): ProseFact[] {
  const stated = [facts.foundIn, facts.fixedIn, facts.targets]
    .flat()
    .map((label) => label?.replace(/^\D*/, '') ?? '');
  const product: ProductClues = {
    words: productWords(productNames),
    anchors: stated.filter((version) => parseVersion(version)),
  };
  const findings: ProseFact[] = [];
  const add = (fact: ProseFact['fact'], value: string, comment: number): void => {
    if (!findings.some((finding) => finding.fact === fact && finding.value === value))
      findings.push({ fact, value, comment });
  };

  const description = passages.find(({ comment }) => comment === 0);
  for (const { kind, blocks } of sectionsOf(description?.blocks ?? [])) {
    if (kind !== 'version') continue;
    for (const version of productVersionsIn(textOf(blocks).slice(0, 2000), product))
      add('foundIn', version, 0);
  }
  if (product.anchors.length === 0) product.anchors = findings.map(({ value }) => value);

  // On a bug that was not fixed, `verified` confirms the report and not a fix.
  const hasFix =
    facts.state === 'fixed' || facts.state === 'unknown' || AFTER_TESTING.test(facts.status ?? '');
  for (const { comment, text, isNotice } of passages) {
    if (comment === 0 || !/\d/.test(text)) continue;
    for (const { kind, version } of claimsIn(text, product)) {
      // A program knows where it merged a fix, but its advice to testers is no test.
      if (isNotice && kind !== 'merged') continue;
      const followsMerge = findings.some(
        ({ fact, value }) => fact === 'mergedIn' && compareVersions(version, value) >= 0,
      );
      if (kind === 'seen') add('foundIn', version, comment);
      // A whole number names a release line, and no build of it.
      else if (!version.includes('.')) continue;
      else if (kind === 'merged') add('mergedIn', version, comment);
      else if (hasFix && (kind === 'verified' || (followsMerge && facts.state === 'fixed')))
        add('verifiedIn', version, comment);
    }
  }

  // A build on which the bug was seen did not hold a working fix.
  const seen = new Set(
    [
      facts.foundIn ?? [],
      findings.filter(({ fact }) => fact === 'foundIn').map(({ value }) => value),
    ].flat(),
  );
  return findings.filter(
    ({ fact, value }) => fact === 'foundIn' || !seen.has(value) || facts.fixedIn?.includes(value),
  );
}
