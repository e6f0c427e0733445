import tlds from 'tlds' with { type: 'json' };
import { type Finding, findShapes, findShapesOnLines, type Shape } from './finding.ts';
import { findHomeNames } from './home-folders.ts';

/** These are top-level domains too, but after an `@` they are systemd's units and people's files. */
const AMBIGUOUS_ENDINGS = new Set([
  'target',
  'network',
  'zip',
  'py',
  'sh',
  'md',
  'so',
  'java',
  'mov',
  'properties',
  'run',
  'call',
  'next',
  'open',
  'show',
  'link',
]);
const DOMAINS = new Set([
  ...tlds,
  'internal',
  'local',
  'localdomain',
  'lan',
  'corp',
  'test',
  'example',
  'invalid',
  'tld',
]);

/** Accounts and algorithms that are written like an address and are nobody's. */
const NOT_A_PERSON =
  /^(?:git|hg)@|@(?:openssh\.com|libssh\.org|localhost\.\w+)$|@\dx\.|@gnome-shell-extensions\./i;

const MAIL_BEFORE = /\b(?:mailto|e-?mail|mail|contact|cc|(?:write|mail|sent?) to)\W{1,4}$/i;

function hasDomain(value: string, before: string, after: string): boolean {
  const ending = value.slice(value.lastIndexOf('.') + 1).toLowerCase();
  if (!AMBIGUOUS_ENDINGS.has(ending)) return DOMAINS.has(ending);
  if (MAIL_BEFORE.test(before)) return true;
  // Mail is common under these two. A script or a unit shows itself by a path, a line or a device.
  return (
    /^(?:sh|network)$/.test(ending) &&
    !before.endsWith('/') &&
    !/^:\d/.test(after) &&
    !/@[^.]*\d\.\w+$/.test(value)
  );
}

/** A public archive has its list's address in its URLs. */
const isArchivedList = (value: string, before: string): boolean =>
  /(?:\/archives\/list|[/.]mail-archive\.com)\/$/.test(before) ||
  (/(?:@|%40)lists\./.test(value) && /:\/\/\S+\/$/.test(before));

const EMAIL: Shape = {
  rule: 'email',
  pattern:
    /(?<![\w.+-])[\p{L}\d_][\p{L}\d_.+-]{0,63}(?:@|%40)(?:[\p{L}\p{M}\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w-])/dgiu,
  accepts: (value, before, after) =>
    hasDomain(value, before, after) &&
    !NOT_A_PERSON.test(value) &&
    // In a URL, what stands before the @ is a password or an account.
    !/:\/\/[^\s/?#]*:(?!\d{1,5}[?#])[^\s/]*$/.test(before) &&
    !isArchivedList(value, before) &&
    !/^\((?:[\w$]+\.\w+|\))/.test(after),
};

/** Bazaar names a revision after its committer's address, the time and some random letters. */
const REVISION_ID: Shape = {
  rule: 'email',
  pattern: /(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)[\w.-]{1,100}?(?=-\d{14}-\w)/dg,
};

/** The `o'` of `o'neil`, but not the `u'` that opens a string in Python. */
const BEFORE_APOSTROPHE = /(?<![\w.+-])(?![ubrf]{1,2}')[a-z][\w.+-]*(?<=[a-z])'$/i;

const AT_SIGN = /(?:@|%40)[\p{L}\d]/gu;

export function findEmails(text: string): Finding[] {
  const findings = findShapesOnLines(text, AT_SIGN, [EMAIL, REVISION_ID]);
  for (const finding of findings) {
    const before = text.slice(Math.max(0, finding.start - 40), finding.start);
    finding.start -= BEFORE_APOSTROPHE.exec(before)?.[0].length ?? 0;
  }
  return findings;
}

/** The places where a word is known to be a login. Anywhere else it may be an everyday word. */
const LOGIN =
  /(?:(?<![\w/])@|\[~|(?:USER|USERNAME|LOGNAME|user\.name) ?= ?|(?:In reply to|comment from) (?=\S+ (?:from|on) )|\bCC:? |<(?=[\w.-]+>)|(?:[ug]id=\d+|needinfo\?|review\?)\()(?<value>[\w-]+(?:\.[\w-]+)*)/dg;
/** The start of an address, or the end of a prompt. */
const LOGIN_AT_HOST = /(?:@(?=[\w-])|\$(?= ))(?<=(?:^|[\s[])(?<value>[\w.-]{3,40}).)/dg;

/** Finds the names of home folders. Finds these, and the logins that a record names, where a login stands. */
export function findLogins(text: string, logins: Set<string>): Finding[] {
  const homes = findHomeNames(text);
  if (homes.length === 0 && logins.size === 0) return [];
  const owners = new Set(homes.map(({ identity }) => identity));
  const accepts = (value: string): boolean => logins.has(value) || owners.has(value);
  const shapes = [LOGIN, LOGIN_AT_HOST].map((pattern): Shape => ({
    rule: 'login',
    pattern,
    accepts,
    identity: String,
  }));
  return homes.concat(findShapes(text, shapes));
}
