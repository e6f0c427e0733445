import { type Finding, findShapesOnLines, type Shape } from './finding.ts';

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const privateAddress = (dot: string): string =>
  `(?:10${dot}${OCTET}|172${dot}(?:1[6-9]|2\\d|3[01])|192${dot}168)${dot}${OCTET}${dot}${OCTET}`;

const EMBEDDED_ADDRESS = new RegExp(String.raw`(?<!\d)${privateAddress('[.-]')}(?!\d)`);

/** A host that is named after its address shares its pseudonym's number. */
const identityOf = (value: string): string =>
  EMBEDDED_ADDRESS.exec(value)?.[0].replaceAll('-', '.') ?? value.toLowerCase();

const VERSION_BEFORE =
  /(?:\b(?:ver(?:sions?)?|release[ds]?|builds?|firmware|driver|package|sdk|ndk|os|bios|simulator|device running|oracle|mariadb|upgrade|(?:fixed|verified|tested|introduced|found|broken) (?:in|with)|(?:upgrad|updat|downgrad)\w* (?:\S+ )?(?:to|from))\b[ :=("']{0,4}|[<>]= ?|upgrad\w* \S+ -> )$/i;
/** `Name/10.0.0.1` is a version in a user agent, and a host with its address anywhere else. */
const USER_AGENT_BEFORE = /(?:User-Agent:|Gecko\)|[A-Z]\w+\/\d[\d.]*) [A-Z]\w+\/$/;
const VERSION_AFTER =
  /^(?:-\d+\.(?!\d+\.\d+\.\d)\w|[.-](?:el|fc|jar|tar|zip|rpm|ga|final)\w*\b| (?:of (?:the )?(?:\w+ )?(?:driver|firmware|package|library|plugin|sdk|app)|release|build|driver|firmware)\b| (?:or|and) (?:newer|later|above|older))/i;
const ADDRESS_AROUND =
  /(?:\/\/|@|\b(?:ip|addr\w*|host|node|server|from|inet|ssh|scp|ping|telnet|curl)\W{1,4})$/i;

/** One tests "on" a machine too, and a machine is "of" a lab, so there the numbers decide. */
const EITHER_BEFORE = /\b(?:fixed|verified|tested|introduced|found|broken) on[ :=("']{1,4}$/i;
const VERSION_NUMBERS = /^10\.(?:[1-9]\d?\.\d\.\d|[1-9]\.\d\.\d+|[1-9]\.\d+\.\d)$/;

/** `10.2.0.1` is as often a version as an address. It stays only where the words around it say so. */
function isAddress(value: string, before: string, after: string): boolean {
  if (/^(?:10\.0\.0\.0\/8|172\.16\.0\.0\/12|192\.168\.0\.0\/16)(?!\d)/.test(value + after))
    return false;
  if (!value.startsWith('10.') || /^(?::\d|\/\d)/.test(after)) return true;
  // The end of a range is of the same kind as its start.
  const lead = before.replace(/\b10(?:\.\d+){3} ?[-–] ?$/, '');
  const saysVersion = VERSION_BEFORE.test(lead) || USER_AGENT_BEFORE.test(before);
  if (saysVersion) return false;
  if (ADDRESS_AROUND.test(before)) return true;
  const mayBeEither = EITHER_BEFORE.test(before) || /^ of\b/i.test(after);
  return !VERSION_AFTER.test(after) && !(mayBeEither && VERSION_NUMBERS.test(value));
}

const LABEL = String.raw`[a-z\d][a-z\d-]{0,62}`;

/** Names that are the same on every machine. */
const COMMON_NAME =
  /^(?:localhost\d?\.local(?:domain\d?)?|host\.(?:docker|containers)\.internal|metadata\.google\.internal|(?:ec2|compute)\.internal)$|(?:^|\.)cluster\.local$|\._(?:tcp|udp)\.local$/i;

/** Packages, members and files that only look like hosts. */
const CODE_NAME =
  /^(?:com|org|net|io|java|javax|jdk|sun|android|scala|kotlin|system|ti|titanium|this|self|window|e|event|options|threading)\.(?:[\w.]+\.)?(?:internal|local)$|^(?:rc|jail|paths|settings|config|conf|env|ndk|build|vite|storage|site|ld\.so)\.(?:[\w.]+\.)?local$|^(?:settings|config|conf|env)\.internal$/i;

/** Labels that a network has and a namespace or a file does not. */
const SITE_LABEL = /\.(?:corp|intranet|intra|prod|staging|qa)\./i;

/** A host in a path has a digit or a domain; `jail.local` there is a file, and after `import` a package. */
function isHost(value: string, before: string, after: string): boolean {
  if (COMMON_NAME.test(value)) return false;
  if (/\b(?:https?|ssh):\/\/$/.test(before)) return true;
  const isInPath =
    /(?:^|[\s"'(=~.]|\/[a-z]+)\/(?:[\w.-]+\/)*$/i.test(before) && !before.endsWith('//');
  const isCode = /^\s*(?:import|from|package) $/.test(before);
  if (CODE_NAME.test(value) || after.startsWith('(') || isCode) return false;
  // `lab.test.js` is a file and `Net.Http.Internal` a namespace, but `.pl` is Poland too.
  if (/\.(?:js|ts|rb|go)$/.test(value)) return false;
  if (/\.(?:[A-Z][a-z]+|py|sh|md|so|rs|pl|pm)$/.test(value))
    return !isInPath && SITE_LABEL.test(value);
  return !isInPath || /\d|\..+\./.test(value);
}

const SHAPES: Shape[] = [
  {
    rule: 'host',
    pattern: new RegExp(
      String.raw`(?<![\w.-])(?:${LABEL}\.){1,8}(?:internal|local|localdomain|lan|corp|intranet|home\.arpa)(?![\w-]|\.(?!crt|pem|key|csr|conf|log)\w)|(?<![\w.-])(?:${LABEL}\.){0,8}(?:corp|internal|intranet|intra|lab|lan)\.(?:${LABEL}\.){1,5}(?:com|net|org|edu|gov|[a-z]{2})(?![\w-]|\.\w)`,
      'dgi',
    ),
    accepts: isHost,
    identity: identityOf,
  },
  {
    rule: 'address',
    pattern: new RegExp(
      String.raw`(?<!\d|\d\.|(?<![a-zA-Z])(?:[Rr]e)?v)${privateAddress(String.raw`\.`)}(?!\d|\.(?!(?:22|25|53|80|443)[ :])\d{1,3}(?!\d))`,
      'dg',
    ),
    accepts: isAddress,
    identity: identityOf,
  },
  {
    rule: 'address',
    pattern: new RegExp(String.raw`(?<!\d|(?:^|[^a-z\d])\d+-)${privateAddress('-')}(?!\d)`, 'dg'),
    // `10-12-20-15` on its own is as likely a date and an hour.
    accepts: (value, before, after) =>
      !value.startsWith('10-') ||
      /[a-z]\d*-$/i.test(before) ||
      /^\.[a-z][\w-]*\.[a-z]/i.test(after),
    identity: identityOf,
  },
  {
    rule: 'address',
    pattern: /(?<![\w:])f[cd][\da-f]{2}(?::[\da-f]{0,4}){2,7}(?![\w:])/dgi,
    accepts: (value) => /::.|:\w+::|(?::\w+){7}/.test(value),
    identity: identityOf,
  },
  {
    rule: 'address',
    pattern: new RegExp(
      String.raw`(?<=[a-z]_)${privateAddress('_')}(?!\d)|\b(?:\d{1,3}\.){2}(?:\d{1,3}\.10|(?:1[6-9]|2\d|3[01])\.172|168\.192)(?=\.in-addr\.arpa)`,
      'dg',
    ),
    identity: identityOf,
  },
];

const HINT =
  /(?:10|172|192)[._-]\d+[._-]\d+[._-]\d|in-addr|\.(?:internal|local|lan|corp|intra|home|lab)|(?:corp|intra|internal|intranet|la[bn])\.|\bf[cd]\w\w:/gi;

export function findPrivateNetwork(text: string): Finding[] {
  return findShapesOnLines(text, HINT, SHAPES);
}

/** Hosts under the domains that the settings call internal. */
export function hostsUnder(domains: string[]): Shape[] {
  return domains.map((domain) => ({
    rule: 'host',
    pattern: new RegExp(
      String.raw`(?<![\w.-])(?:${LABEL}\.){0,8}${RegExp.escape(domain)}(?![\w-])`,
      'dgi',
    ),
    identity: identityOf,
  }));
}
