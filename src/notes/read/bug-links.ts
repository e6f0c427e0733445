import type { Block } from '../../markup/nodes.ts';
import { urlsIn } from '../../markup/transform.ts';
import { commonest } from '../../text/commonest.ts';
import { type Mention, mentionsIn } from '../../trackers/mentions.ts';
import { referenceInUrl } from '../../trackers/reference.ts';
import type { Reference } from '../../bug/reference.ts';
import { findTracker, TRACKERS } from '../../trackers/table.ts';

export const CHANGE_URL = /\/(?:pull|commits?|merge_requests|pull-requests)\/\w/;

/** How one document cites bugs. */
export interface CitingHabits {
  home: Reference;
  /** The commonest length of a bug's key. */
  usualLength: number;
  /** The keys of the numbers that it links as pull requests, and which are therefore no bugs. */
  pullRequests: Set<string>;
  onUnclear: (label: string, url: string) => void;
}

export function findHabits(blocks: Block[]): Pick<CitingHabits, 'usualLength' | 'pullRequests'> {
  const urls = urlsIn(blocks);
  const keyIn = (url: string): string[] => [referenceInUrl(url)?.key ?? []].flat();
  return {
    usualLength: commonest(urls.flatMap(keyIn).map(({ length }) => length)) ?? 0,
    pullRequests: new Set(
      urls
        .filter((url) => url.includes('/pull/'))
        .flatMap((url) => keyIn(url.replace('/pull/', '/issues/'))),
    ),
  };
}

/** Standards and algorithms whose names are shaped like `PROJECT-12`. */
const NOT_A_PROJECT =
  /^(?:UTF|UCS|SHA|MD|CRC|AES|RSA|ISO|RFC|IEEE|PEP|JSR|JEP|CWE|TLS|HTTP|GPL|LGPL|BSD|X|FIPS|RHEL|COVID|GH|PR|ECMA)$/;

/** The bugs that plain text of the notes names. `home` is their tracker, as far as it is known. */
export function bugsInText(text: string, home: Reference): Mention[] {
  const projects = TRACKERS.flatMap(({ projectKey }) =>
    projectKey ? Array.from(text.matchAll(projectKey), ([, project = '']) => project) : [],
  ).filter((project) => !NOT_A_PROJECT.test(project));
  const origin = findTracker(home)?.numbering === 'repository' ? undefined : home.origin;
  // `GH-12` and `GH#12` are `#12`. The spaces keep every position in the text as it was.
  const respelled = text.replaceAll(/\bGH[-#](?=\d)/gi, '  #');
  const mentions = mentionsIn(respelled, {
    own: home,
    projects: new Map(projects.map((project) => [project, origin])),
  });
  return mentions.map((each) =>
    /^GH[-#]/i.test(text.slice(each.start - 2)) ? { ...each, start: each.start - 2 } : each,
  );
}

/** What a link says of its bug, in its target and in its label. */
export interface BugLink {
  inTarget?: Reference;
  inLabel?: Reference;
  /** The target is meant for a tracker, but names no bug there. */
  isMalformed: boolean;
}

/** The tracker that an address is meant for, even if it names no bug there. */
function trackerMeantBy(url: string): Reference | undefined {
  for (const { name, looseBugUrl } of TRACKERS) {
    const origin = looseBugUrl?.exec(url)?.[1];
    if (origin) return { tracker: name, key: '', origin };
  }
  return undefined;
}

/** The bug that a label names, if it says little else. `linked` is the tracker of its target. */
function bugInLabel(
  label: string,
  linked: Reference | undefined,
  home: Reference,
): Reference | undefined {
  const written = label.replaceAll(/[*_`()[\]]/g, '').trim();
  const number = /^#?([1-9]\d{0,8})$/.exec(written)?.[1];
  if (number && linked && findTracker(linked)?.numbering === 'site')
    return { ...linked, key: number };
  // People also write `PROJECT#12` for `PROJECT-12`.
  const [mention] = [written, written.replace(/^([A-Z]{2,})#(?=\d+$)/, '$1-')].flatMap((text) =>
    bugsInText(text, linked ?? home),
  );
  return mention && written.length - (mention.end - mention.start) < 8 ? mention.target : undefined;
}

export function readBugLink(url: string, label: string, home: Reference): BugLink {
  const inTarget = /[*)]$/.test(url) ? undefined : referenceInUrl(url);
  const meant = trackerMeantBy(url);
  const inLabel = bugInLabel(label, inTarget ?? meant, home);
  const isProject = !inLabel && meant && findTracker(meant)?.projectUrl?.test(url);
  return { inTarget, inLabel, isMalformed: Boolean(meant) && !inTarget && !isProject };
}

export function disagrees({ inTarget, inLabel }: BugLink): boolean {
  return Boolean(inTarget && inLabel && inTarget.key.toLowerCase() !== inLabel.key.toLowerCase());
}

/**
 * The bug that a link means. Where its label and target disagree, one usually has a digit too many
 * or too few, which the length of the other keys shows. If that does not settle it, neither counts.
 */
export function bugOfLink(link: BugLink, usualLength: number): Reference | undefined {
  if (!disagrees(link)) return link.inTarget ?? link.inLabel;
  const [plausible, other] = [link.inTarget, link.inLabel].filter(
    (each) => each?.key.length === usualLength,
  );
  return other ? undefined : plausible;
}
