import type { Facts } from '../bug/bug.ts';
import { textOf } from '../markup/nodes.ts';
import { distributionFamily } from '../versions/package/distribution.ts';
import { isBuiltFrom } from '../versions/package/subpackage.ts';
import {
  type Build,
  compareBuilds,
  distributionTag,
  formatBuild,
  parseBuild,
  withoutTag,
} from '../versions/rpm.ts';
import {
  areOneBuild,
  buildMentions,
  deniesFix,
  fixedReleases,
  isOnlyInRawhide,
  listedBuilds,
  namesRelease,
} from './build-mentions.ts';
import type { Passage } from './passage.ts';
import { sectionsOf } from './sections.ts';
import { findUpdates } from './updates.ts';

type Findings = Pick<
  Facts,
  'updates' | 'seenInBuilds' | 'claimedInBuilds' | 'claimedInReleases' | 'disputedIn'
>;

/** The package that a bug is filed under. */
interface OwnPackage {
  name: string;
  /** In a distribution's tracker, a build may be written without its name or its tag. */
  isInDistribution: boolean;
  /** Its builds that have the fix. */
  fixes: Build[];
  /** The other packages that updates name, which are not its parts. */
  others: (string | undefined)[];
}

/** The crash reporter's comment for one more crash of the same kind. */
const CRASH_REPORT =
  /^(?:Similar problem has been detected|Another user experienced a similar problem)[^]*?^package:\s+(\S+)/m;

/** What goes on for longer is a log. */
const LONGEST = 8000;

/** Whether a build is of the package or a part of it, whose version starts as one of `known` does. */
function belongsTo(own: OwnPackage, build: Build, known = own.fixes, segments = 2): boolean {
  if (!own.isInDistribution && !(build.name && distributionTag(build))) return false;
  if (!build.name) return true;
  const start = (version: string): string => version.split('.', segments).join('.');
  const isKnown = (version: string): boolean =>
    known.some((each) => start(each.version) === start(version));
  return !own.others.includes(build.name) && isBuiltFrom(build, own.name, isKnown);
}

function ownInList(own: OwnPackage, listed: Build[]): Build[] {
  const exact = listed.filter(({ name }) => name === own.name);
  if (exact.length > 0) return listed.filter((build) => belongsTo(own, build, exact, 9));
  // Asked for the component's version, people first give that of the part that they use.
  const known = own.fixes.length > 0 ? own.fixes : listed.slice(0, 1);
  return listed.filter((build, index) => belongsTo(own, build, known, index === 0 ? 1 : 2));
}

function seenInReport(own: OwnPackage, { blocks, text }: Passage): Build[] {
  const listed = sectionsOf(blocks)
    .filter(({ kind }) => kind === 'version')
    .flatMap((section) => ownInList(own, listedBuilds(textOf(section.blocks).slice(0, LONGEST))));
  const mentions = buildMentions(text.slice(0, LONGEST), (build) => belongsTo(own, build));
  // A report that names only one build of its package, older than the fix, is about that build.
  const isSubject = (build: Build): boolean =>
    listed.length === 0 &&
    areOneBuild(mentions) &&
    distributionTag(build) !== undefined &&
    own.fixes.every((fix) => compareBuilds(withoutTag(build), withoutTag(fix)) < 0);
  const seen = mentions.filter(
    ({ build, claim }) => claim === 'seen' || (claim === 'named' && isSubject(build)),
  );
  return [...listed, ...seen.map(({ build }) => build)];
}

function readPassage(own: OwnPackage, passage: Passage): { seen: Build[]; fixed: Build[] } {
  if (passage.comment === 0) return { seen: seenInReport(own, passage), fixed: [] };
  const text = passage.text.slice(0, LONGEST);
  const isOwn = (build: Build): boolean => belongsTo(own, build);
  const crashed = CRASH_REPORT.exec(text)?.[1];
  if (crashed) return { seen: listedBuilds(crashed).filter(isOwn), fixed: [] };
  const mentions = buildMentions(text, isOwn);
  return {
    seen: mentions.flatMap(({ build, claim }) => (claim === 'seen' ? build : [])),
    fixed: mentions.flatMap(({ build, claim }) =>
      claim === 'fixed' ? { ...build, name: own.name } : [],
    ),
  };
}

/**
 * A denial of the fix that came after it and stands: the reporter's last word, or anyone's that got
 * no answer. One that names a release may only ask for the fix to be taken there.
 */
function findDispute(
  comments: Passage[],
  facts: Facts,
  updates: Findings['updates'] = [],
): number | undefined {
  const shipped = updates.filter(({ status }) => status === 'stable').map(({ comment }) => comment);
  const late = comments.filter(({ comment, date = '' }) =>
    shipped.length > 0 ? comment > Math.max(...shipped) : date > (facts.closed ?? '9'),
  );
  // Others often have a different bug, so only the reporter's word counts against an update that shipped.
  const unanswered = shipped.length > 0 ? undefined : late.at(-1);
  return [late.findLast(({ isReporter }) => isReporter), unanswered].find((passage) => {
    const text = passage?.text.slice(0, LONGEST) ?? '';
    return deniesFix(text) && !namesRelease(text);
  })?.comment;
}

/** Finds a bug's updates, and the builds of its own package that people say have the bug or the fix. */
export function findPackages(passages: Passage[], facts: Facts): Findings {
  const name = facts.components?.[0];
  const updates = findUpdates(passages, name);
  if (!name) return { updates };
  const fixing = [
    ...updates.flatMap(({ builds = [] }) => builds),
    ...(facts.fixedInBuilds ?? []),
  ].flatMap((text) => parseBuild(text) ?? []);
  const own: OwnPackage = {
    name,
    isInDistribution: distributionFamily(facts.product) !== undefined,
    fixes: fixing.filter((build) => build.name === name),
    others: fixing.map((build) => build.name).filter((other) => other !== name),
  };
  const read = passages
    .filter(
      ({ isNotice, text }) => !isNotice && (own.isInDistribution || text.includes(`${name}-`)),
    )
    .map((passage) => ({ ...passage, ...readPassage(own, passage) }));
  const firstMentions = (kind: 'seen' | 'fixed'): Facts['seenInBuilds'] =>
    read
      .flatMap(({ comment, date, [kind]: builds }) =>
        builds.map((build) => ({ build: formatBuild({ name, ...build }), comment, date })),
      )
      .filter(({ build }, index, all) => all.findIndex((each) => each.build === build) === index);
  const comments =
    own.isInDistribution && facts.state === 'fixed'
      ? read.filter(({ comment }) => comment > 0)
      : [];
  const closing = comments.findLast(({ isMaintainer }) => isMaintainer);
  return {
    updates,
    seenInBuilds: firstMentions('seen'),
    claimedInBuilds: firstMentions('fixed'),
    claimedInReleases: comments.flatMap(({ text, comment }) => {
      const releases = fixedReleases(text.slice(0, LONGEST));
      if (comment === closing?.comment && isOnlyInRawhide(text)) releases.push('rawhide');
      return releases.map((release) => ({ release, comment }));
    }),
    disputedIn: findDispute(comments, facts, updates),
  };
}
