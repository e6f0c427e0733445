import { mentionsIn } from '../../trackers/mentions.ts';
import { JIRA_KEY, type Reference, referenceInUrl } from '../../trackers/reference.ts';

/** Standards and algorithms whose names are shaped like Jira keys. */
const NOT_A_PROJECT =
  /^(?:UTF|UCS|SHA|MD|CRC|AES|RSA|ISO|RFC|IEEE|PEP|JSR|JEP|CWE|TLS|HTTP|GPL|LGPL|BSD|X|FIPS|RHEL|COVID)$/;

/** What an address with a bug's number in it looks like, even when it is mistyped. */
const TRACKER_ADDRESS = /^(https?:\/\/[^?#]+?)\/+(show_bug|browse\b)/i;

export interface TextMention {
  target: Reference;
  start: number;
  end: number;
}

/** The bugs that plain text of the notes names. `home` is their tracker, as far as it is known. */
export function bugsInText(text: string, home: Reference): TextMention[] {
  const keys = text.match(new RegExp(JIRA_KEY, 'g')) ?? [];
  const projects = keys
    .map((key) => key.replace(/-\d+$/, ''))
    .filter((project) => !NOT_A_PROJECT.test(project));
  const origin = home.tracker === 'github' ? undefined : home.origin;
  return mentionsIn(text, {
    own: home,
    projects: new Map(projects.map((project) => [project, origin])),
  });
}

/** What a link says of its bug, in its target and in its label. */
export interface BugLink {
  inTarget?: Reference;
  inLabel?: Reference;
  /** The target is meant for a tracker, but names no bug there. */
  isMalformed: boolean;
}

export function readBugLink(url: string, label: string, home: Reference): BugLink {
  const inTarget = /[*)]$/.test(url) ? undefined : referenceInUrl(url);
  const [, origin, page] = TRACKER_ADDRESS.exec(url) ?? [];
  const tracker =
    inTarget ??
    (origin
      ? { tracker: page === 'browse' ? ('jira' as const) : ('bugzilla' as const), key: '', origin }
      : undefined);
  const written = label
    .replaceAll(/[*_`()[\]]/g, '')
    .trim()
    .replace(/^(?!RHBZ|BZ|BUG)([A-Z]{2,})#(?=\d+$)/, '$1-');
  const isNumber = tracker?.tracker === 'bugzilla' && /^#?\d+$/.test(written);
  const [mention] = bugsInText(isNumber ? `bug ${written}` : written, tracker ?? home);
  const isWholeLabel = mention && (isNumber || written.length - (mention.end - mention.start) < 8);
  const isProject = page === 'browse' && /\/browse\/[A-Z]\w+\/?$/.test(url) && !isWholeLabel;
  return {
    inTarget,
    inLabel: isWholeLabel ? mention.target : undefined,
    isMalformed: Boolean(origin) && !inTarget && !isProject,
  };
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
