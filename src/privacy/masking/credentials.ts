import { type Finding, findShapes, findShapesOnLines, type Shape } from './finding.ts';
import { judgeName } from './names.ts';
import { fits, isLiteral, looksRandom, looksSecret } from './values.ts';

/** Tokens that show whose they are, and that secretlint does not know or knows at one length only. */
const PREFIXED_TOKENS = {
  OpenShift: String.raw`sha256~[\w-]{20,}`,
  JWT: String.raw`eyJ(?<!-eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*`,
  AWS: String.raw`A[KS]IA[A-Z\d]{16}\b`,
  Google: String.raw`AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|1//0[\w-]{30,}`,
  Firebase: String.raw`APA91[\w-]{30,}`,
  'Hugging Face': String.raw`(?:hf|api_org)_[A-Za-z\d]{24,}`,
  PyPI: String.raw`pypi-(?:AgE[\w-]{16,}|[A-Za-z\d]{24}[\w-]*)`,
  Atlassian: String.raw`AT(?:ATT|CTT|BB)[\w=-]{20,}`,
  Ceph: String.raw`AQ[A-Za-z\d+/]{36}==`,
};

/** What stands before the secret part of a webhook's address. */
const WEBHOOKS = [
  String.raw`hooks\.slack\.com/(?:services|workflows|triggers)/`,
  String.raw`discord(?:app)?\.com/api/(?:v\d+/)?webhooks/`,
  String.raw`\.office(?:365)?\.com/webhook(?:b2)?/`,
  String.raw`hooks\.zapier\.com/hooks/catch/`,
  String.raw`events\.pagerduty\.com/integration/`,
  String.raw`maker\.ifttt\.com/trigger/\S{1,100}/key/`,
  String.raw`api\.telegram\.org/bot`,
];

const COOKIE = String.raw`[\w.$-]{1,60}=[^\s;'"\\\]]{0,4000}`;
const SESSION_COOKIE = /(?:sid|sess|auth|token)[\w.-]{0,30}=(?<value>[^\s;]{8,})/i;

/** A short cookie is a preference, unless its name says otherwise. */
function isSecretCookie(cookie: string): boolean {
  const value = cookie.slice(cookie.indexOf('=') + 1);
  if (/^(?:domain|path|expires)=/i.test(cookie) || !isLiteral(value)) return false;
  return value.length >= 16 || SESSION_COOKIE.test(cookie);
}

const COOKIE_HEADER: Shape = {
  rule: 'token',
  pattern: new RegExp(
    String.raw`(?:cookies?\\?["']?\]? ?(?:=>|[:=,(]) {0,40}\[?(?:u?\\?["'])?|(?:--cookie| -b(?<=curl[^]{0,300})) ["']?)(?<value>${COOKIE}(?:; ?${COOKIE}){0,60})`,
    'dgi',
  ),
};

/** From the first secret cookie of a header to the last. */
function findCookies(text: string): Finding[] {
  return findShapes(text, [COOKIE_HEADER]).flatMap(({ rule, start, end }) => {
    const secrets = [...text.slice(start, end).matchAll(/[^\s;]+/g)].filter(([cookie]) =>
      isSecretCookie(cookie),
    );
    const [first, last] = [secrets[0], secrets.at(-1)];
    return first && last
      ? [{ rule, start: start + first.index, end: start + last.index + last[0].length }]
      : [];
  });
}

/** Calls and tuples whose last two strings are a user and a password. */
const LOGIN_CALL = String.raw`(?:\bauth ?= ?|(?:BasicAuth|DigestAuth|basic_auth|Credentials?|PasswordAuthentication\w{0,5}|getConnection|PDO|mysqli?_connect|\.login|\.auth|\.authenticate|\.basic))\((?:[^(),\n]{1,200}, ?)??["'][^"'\n]{1,100}["'], ?["']`;

const SHAPES: Shape[] = [
  {
    rule: 'token',
    pattern: new RegExp(String.raw`\b(?:${Object.values(PREFIXED_TOKENS).join('|')})`, 'dg'),
  },
  {
    rule: 'private key',
    // A key that was cut short is still most of a key.
    pattern:
      /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:\\[rn]|[\s>"',])*(?:[A-Za-z\d+/=]{16,}|[\w-]+: [\w,. -]+(?=\n|\\n)|[A-Za-z\d+/=]{1,15}(?=(?:\\[rn]|[\s>])*(?:-----END|=\w{4}\s))))+(?:(?:\\[rn]|[\s>])*-----END [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)?/dg,
  },
  {
    rule: 'private key',
    pattern:
      /(?:client-key-data|\.key(?<=\b(?:tls|ca|server|client)\.key))\\?["']?\s*[:=]\s*\\?["']?(?<value>[A-Za-z\d+/=]{16,}(?:\s+[A-Za-z\d+/=]{40,})*)/dg,
  },
  {
    rule: 'password',
    pattern:
      /(?:IDENTIFIED (?:WITH \w{1,40} )?BY|PASSWORD(?<=\b(?:WITH|ENCRYPTED|LOGIN|(?:USER|ROLE) \S{1,60}|machine \S{1,100}\s{1,9}login \S{1,100})\s{1,9}PASSWORD)) (?<quote>["']?)(?<value>(?<=["'])[^\n"']{1,200}|[^\s"';]{3,200})\k<quote>/dgi,
    accepts: (value, before) =>
      isLiteral(value) &&
      (/['"]$|IDENTIFIED BY $|(?:login \S+ |^\s*)password $/.test(before) ||
        (/(?:user|role) .* by $/i.test(before) && looksSecret(value))),
  },
  // Whatever the program, `-p` after a user is a password if it looks like one.
  {
    rule: 'password',
    pattern:
      / (?:-[uU]|--user(?:name)?)[ =][^\s-]\S{0,100}[\s\\]{1,40}-[pP] ["']?(?<value>[^\s"']{1,200})/dg,
    accepts: (value) => fits('likely', value),
  },
  // The word for a password in other languages.
  {
    rule: 'password',
    pattern:
      /(?:密[码碼]|パスワード|비밀번호|пароль|contraseña|senha|mot de passe|kennwort|wachtwoord|hasło) ?[:：=] ?["']?(?<value>[!#-&(-~]{6,200})/dgi,
    accepts: (value) => isLiteral(value) && looksSecret(value),
  },
];

/** A password before the `@` of an address. */
const ADDRESS_SHAPES: Shape[] = [
  // Connection strings: a URL, Oracle's, and that of Go's MySQL driver.
  {
    rule: 'password',
    pattern:
      /:(?:\\?\/){2}[^\s/:"()]{0,100}:(?!\d{1,5}[/?#])(?<value>[^\s/]{1,200}(?:\/[^\s/@]{1,60})?)@(?=[\w[(/])/dg,
    accepts: isLiteral,
  },
  { rule: 'token', pattern: /:\/\/(?<value>[\w-]{20,200})(?::(?:x-oauth-basic)?)?@/dg },
  {
    rule: 'password',
    pattern:
      /(?:oracle:\w{1,9}:\w{1,60}\/|\w[:/](?=[^\s:/]{1,100}@(?:tcp\(|unix\(|\/\/)))(?<value>[^\s:/]{1,100})@/dg,
    accepts: isLiteral,
  },
  // An address with a port, or a proxy, may be given without a scheme.
  {
    rule: 'password',
    pattern: /(?<=^|[\s"'=])\w{1,60}:(?<value>[^\s/@]{1,100})@[\w.-]{1,100}:\d{2,5}\b/dg,
    accepts: (value) => isLiteral(value) && looksSecret(value),
  },
  {
    rule: 'password',
    pattern: /(?:proxy["']?[ =:]{1,3}| -x )["']?[\w.-]{1,60}:(?<value>[^\s/@]{1,100})@\w/dgi,
    accepts: isLiteral,
  },
];
const AT_SIGN = /@/g;

/** Shapes that are slow to look for, so that only lines with one of their words are read. */
const WORDED_SHAPES: Shape[] = [
  {
    rule: 'token',
    pattern: new RegExp(String.raw`(?:${WEBHOOKS.join('|')})(?<value>[\w/@:-]{16,})`, 'dg'),
    accepts: (value) => /\d/.test(value) && !/X{8}/i.test(value),
  },
  {
    rule: 'token',
    pattern:
      /\/(?:[\w-]{0,20}web)?hooks?\/(?:[\w-]{1,40}\/){0,2}?(?<value>[\w-]{20,200})(?![\w.-])/dgi,
    accepts: looksRandom,
  },
  {
    rule: 'token',
    pattern:
      /(?:authorization\\?["']?\]?\s{0,40}(?:=>|[:=,])?\s{0,40}(?:\[\]string\{|\[ ?)?(?:[ub@]?\\?["'])?(?:bearer|basic|token|negotiate|digest|api-?key|ntlm|ssws|oauth|bot|key|splunk|sharedkey)|\bbearer|\bbasic)(?: {1,9}|%20)(?<value>[\w.~+/=:|!-]{6,})(?<![.:!])/dgi,
    accepts: (value, before) =>
      isLiteral(value) &&
      !/^\w+=(?:$|[^=])(?<!\w{16}=)/.test(value) &&
      (/authorization\W*[:=,]/i.test(before) ||
        (/basic\W+$/i.test(before)
          ? looksRandom(value)
          : looksSecret(value) || value.length >= 20)),
  },
  {
    rule: 'token',
    pattern: /, ?response="(?<value>\w{16,})"/dg,
  },
  // A registry's pull secret, in the clear or as Kubernetes stores it.
  {
    rule: 'token',
    pattern:
      /(?:["']auth\\?["']|\b_auth|\.docker(?:configjson|cfg)\\?["']?)\s{0,40}[:=]\s{0,40}\\?["']?(?<value>[A-Za-z\d+/=_-]{12,})/dg,
  },
  {
    rule: 'token',
    pattern:
      /[?&;](?:key|sig|signature|auth|code|ticket|hmac|jsessionid|x-(?:amz|goog)-(?:signature|credential))=(?<value>[\w%.~+/=-]{12,})/dgi,
    accepts: (value) => isLiteral(value) && looksSecret(value),
  },
  // Hashes, as in /etc/shadow and LDAP.
  {
    rule: 'password',
    pattern:
      /\$(?<![\w$]\$)(?:[156y]|2[aby]|apr1|argon2\w{1,2})\$[\w./=,$+]{8,}|\{S?(?:SHA\d{0,3}|MD5)\}[\w+/=]{16,}/dg,
    accepts: (_, __, after) => !after.startsWith('('),
  },
  // A password that is piped to a program, or stands in a statement.
  {
    rule: 'password',
    pattern:
      /\b(?:echo|printf)(?: -[ne]+)? ["']?(?:[\w.-]{1,40}:(?=.{1,200}chpasswd))?(?<value>[^\n|"']{3,200}?)["']? ?\|\s{0,9}(?:sudo )?(?:(?:ch|smb)?passwd\b|kinit|sudo -S|cryptsetup|[^\n|]{1,200}--(?:password-stdin|with-token))/dg,
    accepts: isLiteral,
  },
  {
    rule: 'password',
    pattern: new RegExp(
      String.raw`${LOGIN_CALL}(?<value>[^"'\n]{1,200})["'](?:[).]|, ?["']\w+["']\)(?<=_connect\([^()]{1,400}\)))`,
      'dg',
    ),
    accepts: isLiteral,
  },
  // A value that comes before its name.
  {
    rule: 'password',
    pattern: /\bvalue="(?<value>[^"\n]{1,500})"(?= (?:\w{1,20}:)?(?:name|key|type)=")/dg,
    accepts: (value, _, after) => {
      const secrecy = judgeName(after.split('"')[2] ?? '');
      return secrecy !== undefined && fits(secrecy, value);
    },
  },
  {
    rule: 'password',
    pattern:
      /\b(?:log(?:ged)? ?in|cred(?:ential)?s|user(?:name)? ?\/ ?pass(?:word)?)(?: (?:with|as|using|are))?:? \(?[\w.@-]{1,60}(?::| ?\/ ?)(?<value>[^\s/"')]{1,100})(?<![.,])(?![^\s.,)])/dgi,
    accepts: (value) => fits('likely', value),
  },
  {
    rule: 'password',
    pattern:
      / (?:is|as|was) (?:the|my|our|a|an) (?:\w{1,12} )?(?:password|token|secret|(?:api|access) key)\b(?<=(?<![\w+/=!-])(?<value>[\w+/=!-]{8,200})["']? \w{2,3} \w{1,3} [\w ]{5,24})/dgi,
    accepts: (value) => fits('likely', value),
  },
  // A shorter number is a pin of a chip.
  {
    rule: 'password',
    pattern:
      /(?:(?<![A-Za-z])(?:pin|PIN)|Pin)(?:[ _-]?(?:[Cc]ode|CODE|[Nn]umber))?["']?(?: is:?| ?[:=]) {0,9}["']?(?<value>\d{4,8})(?![\w-]|\.\d)/dg,
  },
  // A line of `.pgpass`.
  {
    rule: 'password',
    pattern:
      /^[\w.*-]{1,100}:(?:5432|\*):(?!\d)[\w*-]{1,60}:(?!\d)[\w-]{1,60}:(?<value>\S{1,200})$/dgm,
    accepts: isLiteral,
  },
];
const WORDS =
  /hook|telegram|pagerduty|ifttt|sessionid=|auth|bearer|basic|response="|\.docker|key=|sig=|signature=|code=|ticket=|hmac=|\$[\dya]\w{0,7}\$.|\{S?(?:SHA|MD5)|cred|getConn|connect\(|PDO\(|value="|:5432:|:\*:.|pass|pin(?:\b|_|code|number)|log ?in|logged|echo |printf | token| secret| key/gi;

/** Finds the credentials that show themselves by their own shape, or by the syntax around them. */
export function findCredentials(text: string): Finding[] {
  return findShapes(text, SHAPES).concat(
    findShapesOnLines(text, AT_SIGN, ADDRESS_SHAPES),
    findShapesOnLines(text, WORDS, WORDED_SHAPES),
    findCookies(text),
  );
}
