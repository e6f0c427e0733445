import type { Finding } from './finding.ts';
import { isLiteral, looksSecret, isProse } from './values.ts';

/** The `user:` before a password, in an argument that holds both. */
const USER = String.raw`["']?[^\s:%"']{0,60}[:%]`;
/** Options, and then this many arguments. */
const positional = (count: number): string =>
  String.raw`^(?: +-\w+){0,5}(?: +[^\s-]\S{0,200}){${count}} +`;

/**
 * Programs, and what stands before a password among their arguments. An option that names what it
 * takes, such as `--password`, needs no entry.
 */
const PASSWORD_ARGUMENTS: [programs: string, lead: string][] = [
  [String.raw`mysql\w*|mariadb[\w-]*|7za?|unrar|rar`, String.raw`\s-p(?![\s\d]\d*(?::|\s)|\s)`],
  ['sshpass', String.raw`^\s+-p\s*`],
  [
    String.raw`(?:oc|docker|podman|buildah|skopeo|nerdctl|oras|az|cf|registry|acr|ibmcloud|fly|argocd) login|mongo(?:sh|dump|restore|export|import|stat|top)?|cqlsh|cypher-shell|useradd|usermod|rabbitmqadmin|keytool|twine upload|ovirt-shell|ipa-server-install`,
    String.raw`\s-p[\s=]+`,
  ],
  [
    'sqlcmd|bcp|osql|isql|tsql|ipmitool|ipmiutil|mosquitto_[ps]ub|zip|unzip|security import',
    String.raw`\s-P\s*`,
  ],
  // For iOS, the same option takes the id of a provisioning profile.
  ['(?:ti|titanium) build|appc run', String.raw`\s-P\s+(?!["']?\w{8}-\w{4}-)`],
  ['redis-cli|valkey-cli|ipa-server-install', String.raw`\s-a\s+`],
  [String.raw`ldap[a-z]+|dsconf|ipa-client-install|add-generic-password`, String.raw`\s-w\s*`],
  ['ldappasswd|slappasswd', String.raw`\s-[as]\s+`],
  ['unlock-keychain|create-keychain', String.raw`\s-p\s+`],
  ['snmp(?:walk|get|set|bulkwalk)', String.raw`\s-[AXc]\s+`],
  ['ssh-keygen', String.raw`\s-[NP]\s+`],
  ['openssl', String.raw`\s(?:-k\s+|["']?pass:)`],
  ['nuget push', String.raw`\s-k\s+`],
  [
    'curl|smbclient|rpcclient|net (?:ads|rpc)|etcdctl',
    String.raw`\s(?:-[a-zA-Z]{0,4}[uU]\s*|--(?:proxy-)?user(?:name)?[\s=]+)${USER}`,
  ],
  ['https?', String.raw`\s(?:-a|--auth)[\s=]+${USER}`],
  ['skopeo|podman|buildah|crictl', String.raw`\s--(?:\w+-)?creds[\s=]+${USER}`],
  ['lftp', String.raw`\s-u\s*[^\s,]{1,60},`],
  ['sqlplus|expdp|impdp|sqlldr|rman', String.raw`\s["']?\w{1,60}/(?=[^\s/]+(?:\s|$|@))`],
  ['htpasswd', String.raw`^(?= +-\w*b)(?:(?= +-\w*n)${positional(1)}|${positional(2)})`],
  ['rabbitmqctl (?:add_user|change_password|authenticate_user)', positional(1)],
  ['vault login', positional(0) + String.raw`(?!-|\w+=)`],
  ['net use', String.raw`\s/user:\S{1,60} +(?!/)`],
  ['net user', positional(1) + '(?![/*])'],
  ['mc (?:alias set|config host add)', positional(3)],
  ['w?xfreerdp|signtool', String.raw`\s/p[: ]`],
  ['passwd|chpasswd|kinit', String.raw`<<< ?(?:${USER})?`],
  ['snmp-server community', positional(0)],
  ['mysqladmin', String.raw`\spassword +`],
  ['rootpw', String.raw`^ +--\w+ +`],
  ['ConvertTo-SecureString', String.raw`^ +(?:-String +)?(?=["'])`],
];

const ARGUMENT = String.raw`(?:"(?<double>[^"\n]{1,200})"|'(?<single>[^'\n]{1,200})'|(?<bare>[^\s"'\\-][^\s"'\x60]{2,200}))`;

const COMMANDS = PASSWORD_ARGUMENTS.map(([programs, lead]) => ({
  program: new RegExp(`^(?:${programs})$`),
  password: new RegExp(String.raw`(?:${lead})(?:\\\n\s*)?${ARGUMENT}`, 'dg'),
}));

const PROGRAM = new RegExp(
  String.raw`\b(?:${PASSWORD_ARGUMENTS.map(([programs]) => programs).join('|')})(?=(?:\.exe)?\s)`,
  'g',
);

/** A command goes on over a continuation mark, and over a line of options whose mark was lost to markup. */
const ARGUMENTS = /(?:[\\^`] {0,9}\n|\n(?=\s{0,40}--?[a-zA-Z])|(?! \| | && |; )[^\n]){0,1500}/y;

/** Finds the passwords among the arguments of well-known programs. */
export function findPasswordArguments(text: string): Finding[] {
  const findings: Finding[] = [];
  const readTo = new Map<RegExp, number>();
  PROGRAM.lastIndex = 0;
  for (let name; (name = PROGRAM.exec(text));) {
    const offset = PROGRAM.lastIndex;
    for (const { program, password } of COMMANDS) {
      if (offset < (readTo.get(password) ?? 0) || !program.test(name[0])) continue;
      ARGUMENTS.lastIndex = offset;
      const written = ARGUMENTS.exec(text)?.[0] ?? '';
      readTo.set(password, offset + written.length);
      for (const { indices } of written.matchAll(password)) {
        const { double, single, bare } = indices?.groups ?? {};
        const [start = 0, end = 0] = double ?? single ?? bare ?? [];
        const value = written.slice(start, end);
        if (isLiteral(value) && (!bare || looksSecret(value) || !isProse(value)))
          findings.push({ rule: 'password', start: offset + start, end: offset + end });
      }
    }
  }
  return findings;
}
