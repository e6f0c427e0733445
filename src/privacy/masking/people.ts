import tlds from 'tlds' with { type: 'json' };
import { type Finding, findShapes, type Shape } from './finding.ts';

/** These are top-level domains too, but after an `@` they are systemd's units and people's files. */
const NOT_A_DOMAIN = new Set([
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
const DOMAINS = new Set(
  [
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
  ].filter((tld) => !NOT_A_DOMAIN.has(tld)),
);

/** Accounts and algorithms that are written like an address and are nobody's. */
const NOT_A_PERSON =
  /^(?:git|hg)@|@(?:openssh\.com|libssh\.org|localhost\.\w+)$|@\dx\.|@gnome-shell-extensions\./i;

const EMAIL: Shape = {
  rule: 'email',
  pattern:
    /(?<![\w.+-])[\p{L}\d_][\p{L}\d_.+-]{0,63}(?:@|%40)(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w-])/dgiu,
  accepts: (value, before, after) =>
    DOMAINS.has(value.slice(value.lastIndexOf('.') + 1).toLowerCase()) &&
    !NOT_A_PERSON.test(value) &&
    // In a URL, what stands before the @ is a password or an account.
    !/:\/\/(?:[^\s/]*:[^\s/]*)$/.test(before) &&
    !before.endsWith('/archives/list/') &&
    !/^\((?:[\w$]+\.\w+|\))/.test(after),
};

export function findEmails(text: string): Finding[] {
  return text.includes('@') || text.includes('%40') ? findShapes(text, [EMAIL]) : [];
}

/** The places where a word is known to be a login. Anywhere else it may be an everyday word. */
const LOGIN =
  /(?:(?<![\w/])@|\[~|[/\\](?:home|Users)[/\\]|(?:In reply to|comment from) (?=\S+ (?:from|on) )|\bCC:? |<(?=[\w.-]+>)|(?:[ug]id=\d+|needinfo\?|review\?)\()(?<value>[\w-]+(?:\.[\w-]+)*)|(?<=^|[\s[])[\w.-]{3,40}(?=@[\w-])/dgm;

/** Finds the logins of the people whom a record names. */
export function findLogins(text: string, logins: Set<string>): Finding[] {
  if (logins.size === 0 || !/[@~<(]|home|Users|reply to|comment from|CC/.test(text)) return [];
  return findShapes(text, [
    {
      rule: 'login',
      pattern: LOGIN,
      accepts: (value) => logins.has(value),
      identity: String,
    },
  ]);
}
