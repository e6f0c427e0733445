import { anyWord } from '../../text/patterns.ts';
import { type Finding, findShapesOnLines, type Shape } from './finding.ts';

/** Accounts of services, images and examples, and folders that are no account. */
const GENERIC_WORD =
  anyWord(String.raw`travis runner runneradmin circleci jenkins hudson bamboo buildbot gitlab-runner
    appveyor vsts teamcity distiller ci build builder buildd mockbuild rpmbuild docker vagrant ubuntu
    debian centos fedora pi core ec2-user cloud-user azureuser liveuser linuxbrew jovyan vscode node
    app apps deploy git www www-data web ftp postgres mysql oracle tomcat jboss hadoop stack heat-admin
    root admin administrator owner guest shared public default all me you someone somebody nobody
    mobile apple dell lenovo company personal (?:app|ios|web)?dev(?:eloper|elopment)? demo example foo bar
    blah xyz x+ index library documents desktop node_modules lost data
    (?:my|your|the|some|test|tester|q[ae]|local|current)?[_-]?(?:user|usuario)s?[_-]?(?:name|x)?
    (?:my|your)?[_-]?(?:name|login|account|home|project|folder|computer|laptop|pc|i?mac(?:book|mini)?)
    (?:q[ae][_-]?)?test(?:er)? q[ae]`);
const GENERIC = new RegExp(`^(?:${GENERIC_WORD}|(?:all|default) users?|user name)\\d{0,2}$`, 'i');

const FILE = /\.(?:png|jpe?g|gif|svg|js|ts|css|tss|html?|xml|json|php|jsp|aspx|txt|log|img|sh)$/i;

const SLASH = String.raw`(?:\\{0,2}/|\\{1,4}|%2F|%5C)`;
const WORD = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.~-]|'(?=\p{L})|@(?=\w)){0,63}(?<![.-])`;

/** A machine in a Windows domain keeps its homes under the domain's name. */
const DOMAIN = String.raw`(?:(?<=home/)(?:local/)?[A-Z]{3,15}/(?=[a-z]))?`;

/** What a home folder holds, and a project's `home` or an API's `users` does not. */
const HOME_CONTENTS =
  /^[/\\]+(?:\.\w|(?:library|documents|desktop|downloads|appdata|projects?|dev\w*|work\w*|tmp)[/\\])/i;

/** The path of a real home starts at the root, or on a mounted disk. */
const ROOTED_HOME =
  /(?:^|[^\w/.\\-]|^-\w|\\[nrt]|\/\/localhost)(?:[/\\.]+|\/\w+\/|\/(?:var|usr|export|mnt|media|nfs\w*|net|afs|srv|cygdrive)(?:\/[\w.-]+){1,2}\/)(?:net|nfs)?home(?:s|\d|\/users)?[/\\]+$|%2Fhome%2F$|cygwin|msys|wsl/;

function isHome(name: string, before: string, after: string): boolean {
  const path = before.split(/[\s"'=(,;]/).at(-1) ?? '';
  if (/^\W*https?:\/\//.test(path) || /\b(?:GET|POST|PUT|PATCH|DELETE) \S*$/.test(before))
    return false;
  if (HOME_CONTENTS.test(after)) return true;
  if (/home(?:s|\d|\/users)?(?:[/\\]+|%2F)$/.test(path)) return ROOTED_HOME.test(path);
  // A path may have lost its root, but `Users/Groups` is prose.
  if (path.startsWith('Users')) return /^[a-z]/.test(name) && /^[/\\]/.test(after);
  return !/(?<!:[/\\]+)(?:users|USERS)[/\\]+$/.test(path);
}

const HOME: Shape = {
  rule: 'login',
  // A name may have spaces, which shows where the path goes on after it.
  pattern: new RegExp(
    String.raw`(?:\b|%2F|%5C)(?<![$-])(?:(?:net|nfs)?home(?:s|\d|/users)?|[Uu]sers|USERS|Documents(?: |%20)and(?: |%20)Settings|DOCUME~1|run/media)${SLASH}(?<value>${DOMAIN}${WORD}(?:(?:(?: |%20)\p{Lu}[\p{L}.'-]{0,30}){1,3}(?=${SLASH}|>)|(?: \p{L}{1,30}){1,2}(?=\\(?![nrt]\b)))?)`,
    'dgu',
  ),
  accepts: (value, before, after) =>
    !GENERIC.test(value) && !FILE.test(value) && isHome(value, before, after),
  identity: String,
};

/** As a shell writes it. In a URL, `~name` is a public page, and in quotes a bundler's alias. */
const TILDE_HOME: Shape = {
  rule: 'login',
  pattern: /(?<!\S)~(?<value>[a-z][a-z\d_.-]{2,31})\//dg,
  accepts: (value) => !GENERIC.test(value),
  identity: String,
};

const HINT = /(?:home[s\d]?|sers|SERS|ings|ME~1|edia)[/\\%]|~[a-z]/g;

/** Finds the names in paths such as `/home/NAME` and `C:\Users\NAME`. */
export const findHomeNames = (text: string): Finding[] =>
  findShapesOnLines(text, HINT, [HOME, TILDE_HOME]);
