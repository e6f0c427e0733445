// Says what kind of change a heading or an entry's own words announce.
import type { ListingKind } from '../../bug/shipment.ts';

/**
 * Besides the stored kinds: `mixed` leaves it to each entry's words, `closed` names bugs without
 * saying that they were fixed, `revert` undoes a change, and `credits` lists no changes at all.
 */
export type Kind = ListingKind | 'mixed' | 'closed' | 'revert' | 'credits';

/** The first that matches a whole label decides. */
const LABELS: [Kind, RegExp][] = [
  [
    'fixed',
    /^(?:known |security )?(?:issues?|bugs?|problems?) (?:fixed|(?:re)?solved|addressed)\b/,
  ],
  [
    'fixed',
    /^(?:fixed|resolved|corrected)(?: (?:\w+ )?(?:issues?|bugs?|problems?|cves?)\b| in\b|$)/,
  ],
  [
    'known',
    /^(?:(?!and )\S+ ){0,5}(?:known|outstanding|unresolved) (?:issue|problem|limitation|bug|regression)s?\b|^(?:open|unfixed|remaining) (?:issues?|bugs?|problems?)\b|^(?:not (?:yet )?fixed|won t fix|still open)\b|^limitations$/,
  ],
  [
    'closed',
    /^(?:closed (?:issues|tickets)|(?:issues|tickets) closed|roadmap|caveats$)\b|^(?:planned|future|upcoming) (?:fixes|work)$/,
  ],
  ['revert', /^revert(?:s|ed)?(?: changes| commits)?$/],
  [
    'credits',
    /^(?:new )?(?:contributors|committers|credits|thanks|authors|acknowledge?ments|checksums|downloads?)\b/,
  ],
  [
    'mixed',
    /\b(?:features?|improvements?|enhancements?|changes|updates) (?:and )?(?:bug ?)?fixes$|\bfixes (?:and )?(?:\w+ )?(?:features|improvements|enhancements|changes|updates)$/,
  ],
  [
    'feature',
    /^(?:doc(?:s|umentation)?|tests?|testing|ci|chores?|internal|translations?|build system|refactor\w*|(?:updated )?dependenc(?:y|ies))(?: (?:updates?|changes|fixes|upgrades?|only))?$|^(?:improved documentation|code refactoring)$/,
  ],
  [
    'fixed',
    /^(?:\S+ ){0,3}(?:bug ?|hot)?fixes(?: in\b| for\b|$)|^(?:bug ?fix(?:es)?\b|(?:fix|hotfix|bugs?|defects?|corrections|regressions?|patch(?:es| changes)?|security(?: updates?| issues| advisories)?)$)/,
  ],
  [
    'feature',
    /^(?:new \w+|(?:implemented )?enhancements?|notable (?!changes)|improvements?|(?:breaking|incompatible|backwards? incompatible)\b|technology preview|performance \w|deprecat|remov(?:ed|als?)\b)|^(?:feat|features?(?: added)?|add(?:ed|itions)?|new|perf|wish|(?:sub )?tasks?|(?:major|minor) changes)$/,
  ],
  [
    'mixed',
    /^(?:(?:what s|other|notable|all|internal) )?(?:changed?|changes|new)$|^(?:misc(?:ellaneous)?|others?|highlights|performance|general|(?:merged )?pull requests|commits|changelog)$|^(?:\w+ )?changes (?:since|relative to|from|in behaviou?r|in this)\b/,
  ],
];

/** The kind of a heading, or of a tag such as `[BUGFIX]`. */
export function kindOfLabel(label: string): Kind | undefined {
  if (label.length > 100) return undefined;
  const words = label
    .toLowerCase()
    .replaceAll(/:\w+:|\(.*\)/g, '')
    .match(/[\p{L}\d]+/gu)
    ?.join(' ');
  return LABELS.find(([, pattern]) => pattern.test(words ?? ''))?.[0];
}

/** `[BUGFIX]`, `Fixed:` or `fix(timer)!:`. */
const TAG = /^\[([\w -]{2,20})\]:?\s*|^([\w ]{2,20})(?:\([^()]{1,40}\))?!?:\s+/;

export function readTag(text: string): { kind: Kind; length: number } | undefined {
  const [tag = '', inBrackets, beforeColon] = TAG.exec(text) ?? [];
  const kind = kindOfLabel(inBrackets ?? beforeColon ?? '');
  return kind && kind !== 'credits' ? { kind, length: tag.length } : undefined;
}

/** The component that many entries start with, as `[server]` or `server:`. */
const SCOPE = /^(?:\[[^\]]{1,40}\]:?\s*|[^\s:]{1,30}(?: \S{1,20})?:\s+)/;

const OPENINGS: [Kind, RegExp][] = [
  ['known', /^(?:there is (?:currently )?a |a )?known (?:issue|bug)\b/i],
  [
    'revert',
    /^(?:revert(?:s|ed)?|undo(?= (?:the )?(?:fix|change))|back(?:ed)? out|roll(?:ed)? back)\b/i,
  ],
  [
    'fixed',
    /^(?:(?:bug ?|hot)?fix(?:e[sd]|ing)?|resolve[sd]?|correct(?:s|ed)?|prevent(?:s|ed)?|do(?: not|n['’]t)|previously|before this)\b(?!-)/i,
  ],
  [
    'feature',
    /^(?:add|allow|support|introduc|implement|provid|enabl|expos|improv|remov|deprecat|drop|renam|upgrad|updat|bump|document|refactor|optimi[sz]|new|mov|replac|switch|migrat|chang)(?:e?[sd]?|ped)\b/i,
  ],
];

const FAULT =
  /\b(?:(?:bug ?)?fix(?:e[sd])?|no longer (?:crash|fail|hang|throw|leak|panic|error|break|cause|raise)\w*|broken|properly|crash(?:e[sd]|ing)?|regression|deadlock|overflow|panic(?:s|king)?|segfault|memory leak|incorrect(?:ly)?|(?:in)?correctly)\b(?!-)/i;

/** The kind that an entry's own words show, if they show one. */
export function kindOfWording(text: string): Kind | undefined {
  const openings = text.split('\n', 2).flatMap((line) => [line, line.replace(SCOPE, '')]);
  const [kind] = openings.flatMap(
    (each) => OPENINGS.find(([, pattern]) => pattern.test(each))?.[0] ?? [],
  );
  // Far into a long entry, such a word is about a detail.
  return kind ?? (FAULT.test(text.slice(0, 250)) ? 'fixed' : undefined);
}

export const isDependencyUpdate = (text: string): boolean =>
  /^(?:updated? dependenc(?:y|ies)\b|@?[\w./-]+@\d\S*$)/i.test(text);

const REMAINS = new RegExp(
  [
    String.raw`(?:\b(?:bug|issue|problem|cause|itself)|\d\)?) (?:itself )?(?:remains|persists|is still|is not (?:yet |fully )?(?:fixed|resolved|solved)|has not (?:yet )?been (?:fixed|resolved))`,
    String.raw`\b(?:not yet (?:fixed|resolved)|not fixed|not a (?:full |complete )?fix|no fix (?:yet|is)|remains? (?:unfixed|unresolved)|still (?:being investigated|under investigation|unfixed|unresolved))`,
    String.raw`\b(?:does not|doesn['’]t) (?:yet |fully )?(?:fix|solve)|\bpartial(?:ly)? (?:fix|address|resolve)|\bwill be fixed\b|\bfix (?:is planned|will follow)`,
    String.raw`(?:;|\bbut|\b(?:al)?though) (?:\S+ ){1,4}still (?!work|support|accept|allow|appl|us|need|requir)\w+s\b`,
    String.raw`(?:[;.]|\bbut|\b(?:al)?though) (?:\S+ ){1,4}(?:still (?:occur|happen|fail|crash|hang|exist|persist)s?|(?:can|may) still (?:occur|happen|fail|crash|hang)|remains[.;]?$)`,
  ].join('|'),
  'i',
);

/** Whether an entry says that the bug is still there. The present tense tells it from a symptom. */
export function saysBugRemains(text: string): boolean {
  const found = REMAINS.exec(text);
  // Some notes give the symptom in the present too, and then say what happens now.
  return (
    found !== null &&
    !/(?<!for )\bnow\b|\bthis (?:bug )?fix\b/i.test(text.slice(found.index + found[0].length))
  );
}
