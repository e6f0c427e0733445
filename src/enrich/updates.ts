import type { Facts } from '../bug/bug.ts';
import { advisoriesIn } from '../versions/advisory.ts';
import { parseRelease } from '../versions/package/distribution.ts';
import { distributionTag, formatBuild, parseBuild } from '../versions/rpm.ts';
import type { Passage } from './passage.ts';

type Update = NonNullable<Facts['updates']>[number];

const RELEASE = String.raw`(?<release>(?:Fedora )?(?:EPEL )?\d+)`;

/** What Fedora's update system writes after the names of an update's builds. */
const EVENT = new RegExp(
  String.raw` (?:ha(?:s|ve) been|was) (?:(?<submitted>submitted) as an update|pushed|unpushed|obsoleted|revoked)\b(?: (?:to|for|from)(?: the)? ${RELEASE}(?:\.\d+)?(?: [A-Z]\w+)?(?: (?<repository>stable|testing))?)?`,
);

/** An update of a whole desktop lists far more builds than a bug has to do with. */
const MOST_BUILDS = 8;

function readNotice({ text, comment, date }: Passage): Update | undefined {
  const line = text.slice(0, 30_000).replaceAll(/\s+/g, ' ');
  const event = EVENT.exec(line);
  if (!event) return undefined;
  const { submitted, repository, release: named = '' } = event.groups ?? {};
  const subject = line.slice(0, event.index);
  const builds = subject
    .split(/[ ,()]+|:(?= |$)/)
    .flatMap((word) => parseBuild(word) ?? [])
    .filter((build) => build.name && distributionTag(build));
  const isWithdrawn = !event[0].includes(' pushed') && !submitted;
  // What follows `obsoleted by` is another update.
  const [advisory] = advisoriesIn(isWithdrawn ? subject : line);
  const release = parseRelease(named) ?? (builds[0] && distributionTag(builds[0]));
  if (!advisory && builds.length === 0) return undefined;
  const pushed = repository as 'stable' | 'testing' | undefined;
  const status = isWithdrawn ? 'withdrawn' : (pushed ?? 'submitted');
  return { builds: builds.map(formatBuild), release, status, advisory, comment, date };
}

function isSameUpdate(a: Update, b: Update): boolean {
  if (a.builds?.length && b.builds?.length)
    return a.builds.some((build) => b.builds?.includes(build));
  return a.advisory !== undefined && a.advisory === b.advisory;
}

/** The updates that notices announce, each as its last notice left it. */
export function findUpdates(passages: Passage[], ownPackage?: string): Update[] {
  const updates: Update[] = [];
  for (const passage of passages) {
    const notice = passage.isNotice && readNotice(passage);
    if (!notice) continue;
    const own = notice.builds?.filter((build) => parseBuild(build)?.name === ownPackage) ?? [];
    if (own.length > 0 && (notice.builds?.length ?? 0) > MOST_BUILDS) notice.builds = own;
    const earlier = updates.findLast((update) => isSameUpdate(update, notice));
    // Notices can arrive out of order, and nothing takes an update back out of stable.
    if (earlier?.status === 'stable' && notice.status !== 'stable') continue;
    if (!earlier || (earlier.status === 'stable' && `${earlier.builds}` !== `${notice.builds}`))
      updates.push(notice);
    else
      Object.assign(earlier, notice, {
        builds: notice.builds?.length ? notice.builds : earlier.builds,
        release: notice.release ?? earlier.release,
        advisory: notice.advisory ?? earlier.advisory,
      });
  }
  return updates;
}
