import { type Finding, findShapes, type Shape } from './finding.ts';

/** What people write where a secret would go. */
const STAND_IN =
  /^(?:\W*|x+|\$\{.*|\$\(.*|\{\{.*|%[({]\w+.*|%[sd@]|\$[A-Z_][A-Z_\d]*|%\w+%|[<[{][a-z _-]*[>\]}]?|\[masked.*|(?:your|enter|insert)[_ -][a-z_ -]*|(?:my|the|some)(?=[a-z_ -]*(?:pass|pw|secret|token|key|cred|value|string|thing|name|id$))[_ -][a-z_ -]*|[a-z_]*(?:redacted|hidden|masked|removed|omitted|_here)[a-z_]*|.{0,6}(?:\.\.\.|xxxx+|\*\*\*+)|true|false|null|nil|none|undefined|yes|no|on|off|required|optional|string|incorrect|invalid|(?:user)?_?pass(?:word|wd)?|secret|token|key)$/i;

/** `$NAME` is a variable, but `$ecret` may be a password. */
export const isLiteral = (value: string): boolean =>
  !STAND_IN.test(value) || /^\$(?![a-z_]*(?:pass|pw|token|secret|key))[a-z]\w*$/.test(value);

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?:pass|pwd|pw|psk)|secret|token|credentials?|(?:api|activation|access|secret|private|auth|signing|encryption|license|master|client|app|account)[_.-]?key)(?:[_-]?(?:hash|id|base|value|data|\d))?`;

/** A test that passed, a shell's folder, and sudo's option. */
const NO_SECRET = /(?:(?:^|[^\w-])(?:PASS|[Pp]ass|NOPASSWD) ?: *|(?:^|\W)(?:OLD)?PWD=)$/;

/** Names that a parser, a window or a page of results has too. Their value has to look like a secret. */
const AMBIGUOUS_NAME =
  /(?:(?:first|second|next|page|unexpected|cancell?ation|window|test)[ _-]?(?:pass|token)|(?:^|[^\w-])(?:token|secret|credentials?)(?=["']? ?:))\W*$/i;

/** In source code, an unquoted value is a variable, a call, a member or an object's address. */
const isExpression = (value: string, after: string): boolean =>
  /^[a-z_$][a-zA-Z_$]*\d?(?:(?:\.|->)[a-zA-Z_$]+\d?)*(?:[([].*)?$(?<=[.([].*)/.test(value) ||
  /^[A-Z][a-zA-Z]+(?:\.[a-zA-Z_]+)*[({]|^[A-Z][a-zA-Z]*(?:\.[a-zA-Z_]+)+$|^0x|^https?:|@(?:entry|[\da-f]{6,8}$)|^(?:new|await|function|self|this)$/.test(
    value,
  ) ||
  /^ ?\(/.test(after);

export const looksRandom = (value: string): boolean =>
  value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value);

/** Shaped like code, but no member that holds a password, no usual argument, and no debugger's address. */
const onlyLooksLikeCode = (value: string, before: string, after: string): boolean =>
  /pass(?:word|wd|phrase)=$/i.test(before) &&
  !/^(?:[;,]| ?\()/.test(after) &&
  (/^[A-Za-z]+\(\d{4,}\)$|^0x(?=.*[a-f])(?=.*[A-F])\w+$/.test(value) ||
    (/^[a-z]+(?:\.[a-z]+)+$/i.test(value) &&
      !/pass|pw|secret|token|key|cred|auth|\.(?:value|text|txt|data|empty)$|^(?:self|this|args|opt\w*|conf\w*|settings|env|os|process|params)\./i.test(
        value,
      )));

/** A bare word after `password:` is a secret in YAML, where it ends the line, and prose otherwise. */
function isAssigned(value: string, before: string, after: string): boolean {
  if (
    !isLiteral(value) ||
    (isExpression(value, after) && !onlyLooksLikeCode(value, before, after)) ||
    /^\/(?:[\w.-]+\/)+/.test(value) ||
    NO_SECRET.test(before)
  )
    return false;
  // A count of tokens, or the name of a Kubernetes secret.
  if (/token\W+$/i.test(before) && /^\d{1,5}$/.test(value)) return false;
  if (AMBIGUOUS_NAME.test(before))
    return value.length >= 8 && looksRandom(value) && !/^[a-z]+(?:-[a-z]+)+-\w{1,5}$/.test(value);
  if (looksRandom(value) || before.endsWith('=')) return true;
  return /^\s*$|^\s+#\s/.test(after) && !value.endsWith('.');
}

/** Words of a message or a remark about a password, which a random passphrase seldom has. */
const PROSE =
  /\b(?:a|an|the|is|are|was|be|has|not?|to|of|for|in|on|as|or|and|if|it|this|that|with|from|my|your|any|same|see|must|should|can|cannot|does|too|empty|blank|none|null|string|text|field|value|error|invalid|incorrect|wrong|missing|unknown|try|pass\w*|\w{2,}ed)\b/;

/** Options and statements by which well-known programs take a password. */
const PASSWORD_ARGUMENTS = [
  String.raw`\s--[\w-]{0,30}(?:password|passwd|token|secret|api-key) +|\s-(?:storepass|keypass) +|\s-pass(?:in|out)? pass:`,
  String.raw`\b(?:sshpass|(?:oc|docker|podman|helm registry) login)\b[^\n]{0,120}? -p +|\b(?:mysql|mariadb)\w*\b[^\n]{0,120}? -p(?! )`,
  String.raw`\bredis-cli\b[^\n]{0,120}? -a +|\bldap[a-z]+\b[^\n]{0,200}? -w +|\bipmitool\b[^\n]{0,120}? -P +`,
  String.raw`\bcurl\b[^\n]{0,200}? (?:-u ?|--user )["']?[^\s:]{1,60}:|\b(?:IDENTIFIED BY|WITH PASSWORD) (?=["'])`,
  String.raw`\brootpw (?:--\w+ )?|\blogin \S+ password +`,
];

const SHAPES: Shape[] = [
  {
    rule: 'private key',
    // A key that was cut short is still most of a key.
    pattern:
      /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:\\[rn]|[\s>"',])*(?:[A-Za-z\d+/=]{16,}|[\w-]+: [\w,. -]+(?=\n|\\n)|[A-Za-z\d+/=]{1,15}(?=(?:\\[rn]|[\s>])*(?:-----END|=\w{4}\s))))+(?:(?:\\[rn]|[\s>])*-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)?/dg,
  },
  {
    rule: 'private key',
    pattern:
      /\b(?:client-key-data|(?:tls|ca|server|client)\.key)\\?["']?\s*[:=]\s*\\?["']?(?<value>[A-Za-z\d+/=]{16,}(?:\s+[A-Za-z\d+/=]{40,})*)/dg,
  },
  {
    rule: 'token',
    pattern:
      /sha256~[\w-]{20,}|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\b(?:AKIA|ASIA)[A-Z\d]{16}\b|\bAIza[\w-]{35}/dg,
  },
  {
    rule: 'token',
    pattern:
      /\b(?:(?:proxy-)?authorization\\?["']?\s*[:=,]\s*\\?["']?(?:bearer|basic|token|negotiate|digest|api-?key|ntlm|ssws)|bearer)\s+(?<value>[\w.~+/=-]{6,})/dgi,
    accepts: (value, before) =>
      isLiteral(value) &&
      (/authorization/i.test(before) || looksRandom(value) || value.length >= 20),
  },
  // A registry's pull secret, in the clear or as Kubernetes stores it.
  {
    rule: 'token',
    pattern:
      /(?:["']auth\\?["']|\b_auth|\.docker(?:configjson|cfg)\\?["']?)\s*[:=]\s*\\?["']?(?<value>[A-Za-z\d+/=_-]{12,})/dg,
  },
  {
    rule: 'token',
    pattern:
      /\b(?:set-)?cookie: *(?:[\w.-]+=[^\s;'"]{0,15}; ?){0,20}(?<value>[\w.-]+=[^\s;'"]{16,}(?:; ?[\w.-]+=[^\s;'"]*(?=[^\n]{0,300}=[^\s;'"]{16})|; ?[\w.-]+=[^\s;'"]{16,})*)/dgi,
  },
  // A short cookie is a preference, unless its name says otherwise.
  {
    rule: 'token',
    pattern:
      /\b(?:set-)?cookie: *(?<value>(?:[\w.-]+=[^\s;'"]{0,15}; ?){0,20}[\w.-]{0,30}(?:sid|sess|auth|token)[\w.-]{0,30}=[^\s;'"]{8,15})(?![^\s;'"])/dgi,
    accepts: (value) => isLiteral(value.slice(value.lastIndexOf('=') + 1) || value),
  },
  {
    rule: 'password',
    pattern:
      /:\/\/[^\s/:]{0,100}:(?!\d{1,5}[/?#])(?<value>[^\s/]{1,200}(?:\/[^\s/@]{1,60})?)@(?=[\w[])/dg,
    accepts: isLiteral,
  },
  { rule: 'token', pattern: /:\/\/(?<value>[\w-]{20,200})@/dg },
  {
    rule: 'token',
    pattern:
      /[?&;](?:key|sig|signature|auth|code|session(?:_?id)?|jsessionid|x-amz-(?:signature|credential))=(?<value>[\w%.~+/=-]{12,})/dgi,
    accepts: (value) => isLiteral(value) && looksRandom(value),
  },
  {
    rule: 'password',
    pattern: new RegExp(
      String.raw`${SECRET_NAME}\\?["']?\]?[ \t]{0,20}(?::=?|=>?|["'] value=|["'], ?(?=["']\S*\d))[ \t]{0,20}\\?(["'])(?<value>(?:(?!\\?\1)[^\n]){1,2000})\\?\1`,
      'dgi',
    ),
    accepts: (value, before) =>
      isLiteral(value) &&
      !/^\s*[+,.]|[+:]\s*$/.test(value) &&
      (!AMBIGUOUS_NAME.test(before) ||
        looksRandom(value) ||
        (value.length >= 12 && !value.includes(' '))),
  },
  {
    rule: 'password',
    pattern: new RegExp(
      String.raw`${SECRET_NAME}["']?[ \t]{0,20}(?:=(?!=)|:(?!:))[ \t]{0,20}(?<value>[^\s"'<>=\\](?:[^\s"'<>&;,\\]|[&;,](?![\w-]+=|\s|$))*)`,
      'dgi',
    ),
    accepts: isAssigned,
  },
  {
    rule: 'password',
    pattern: new RegExp(
      String.raw`<([\w:.-]{0,30}${SECRET_NAME})>(?<value>[^<\n]{1,500})</\1>`,
      'dgi',
    ),
    accepts: isLiteral,
  },
  {
    rule: 'password',
    pattern: new RegExp(
      String.raw`(?:${PASSWORD_ARGUMENTS.join('|')})["']?(?<value>(?<=["'])[^\s"'-][^\n"']{2,200}(?=["'](?!\w))|[^\s"'-][^\s"']{2,})`,
      'dg',
    ),
    accepts: (value, before) =>
      isLiteral(value) &&
      (looksRandom(value) ||
        !/^(?:options?|flags?|arguments?|parameters?|and|for|the|when|with|was|are)\W?$/.test(
          value,
        ) ||
        before.endsWith(':')),
  },
  // Several words, bare in YAML.
  {
    rule: 'password',
    pattern:
      /^[ \t-]{0,40}[\w.-]{0,40}(?:password|passphrase|PASSWORD|PASSPHRASE): {1,20}(?<value>[a-z\d]{1,30}(?: [a-z\d]{1,30}){1,9})(?= {0,20}$| {1,20}# )/dgm,
    accepts: (value) => isLiteral(value) && !PROSE.test(value),
  },
  // Ceph's keys, and the hashes in /etc/shadow.
  {
    rule: 'password',
    pattern: /\bAQ[A-Za-z\d+/]{36}==|\$(?:[156y]|2[aby]|apr1|argon2\w*)\$[\w./=,$+]{8,}/dg,
  },
  // In a sentence, in the next cell of a table, or on the next line of YAML.
  {
    rule: 'password',
    pattern:
      /\bpass(?:word|wd|phrase)(?: (?:is|was):? |\n|: ?[|>]-?\n *)["']?(?<value>[^\s"']{6,100}?)["']?[.,]?(?=\s|$)/dgi,
    accepts: (value) =>
      isLiteral(value) &&
      looksRandom(value) &&
      /^[A-Za-z]/.test(value) &&
      !/[:=/(]|^(?:sha|md|base|utf)-?\d/i.test(value),
  },
  // Kubernetes gives a variable's name on one line and its value on the next.
  {
    rule: 'password',
    pattern: new RegExp(
      String.raw`name"?: *"?\w{0,40}${SECRET_NAME}"?,?\s+"?value"?: *["']?(?<value>[^\s"']+)`,
      'dgi',
    ),
    accepts: isLiteral,
  },
];

const HINT =
  /pass|pw|psk|mysql|mariadb|redis|ldap|ipmi|identified|AQ\w{8}|\$\w{1,8}\$|secret|token|key|credential|auth|bearer|cookie|sig|session|code=|docker|login|curl|sha256~|eyJ|A[KS]IA|AIza|@/i;

export function findCredentials(text: string): Finding[] {
  return HINT.test(text) ? findShapes(text, SHAPES) : [];
}
