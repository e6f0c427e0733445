import type { Secrecy } from './names.ts';

/** What people write where a secret would go. */
const STAND_IN = new RegExp(
  `^(?:${[
    String.raw`\W*|.|\(\d+\)|x+|\[masked.*|.{0,6}(?:\.\.\.|…|xxxx+|\*\*\*+)|\w{1,4}(?:\.\.\.|…)\w{1,4}|[x*._-]{4,}|.*x{12}.*|(?<same>.)\k<same>+\W?`,
    // A variable or a template.
    String.raw`[$#]\{.*|\$\(.*|\{[{%].*|<[%?].*|%[({]\w+.*|%[sd@]|\$[A-Z_][A-Z_\d]*|\$\d|\$env:.*|%\w+%|__\w+__`,
    String.raw`[<[{(]{1,2}[a-z '._-]*[>\]})]{0,2}|<[^<>]* [^<>]*>|\[object .*`,
    String.raw`(?:your|enter|insert|replace)[a-z_ .-]*|[a-z_ -]*(?:redacted|hidden|masked|removed|deleted|omitted|filtered|(?:[_ -]|key|token|word|secret)here)[a-z_ -]*`,
    String.raw`(?:my|the|some|a|an)(?=[a-z_ -]*(?:pass|pw|secret|token|key|cred|value|string|thing|name|id$))[_ -][a-z_ -]*`,
    'true|false|null|nil|none|undefined|unset|empty|blank|n/a|yes|no|on|off|ok|required|optional|string|str|text',
    'incorrect|invalid|unknown|expired|missing|failed|error|enabled|disabled|files|compat|sss|include|omit|same-origin|bearer|basic',
    '(?:user|api|app|access|auth|client|consumer|secret|my|some|example|sample|dummy|fake)?[_ -]?(?:pass(?:word|wd)?|pwd?|secret|token|key):?',
  ].join('|')})$`,
  'i',
);

/** A name in capitals, as in `--password MY_PASSWORD`. */
const CAPITAL_NAME = /^[A-Z_]*(?:PASSWORD|SECRET|TOKEN|KEY)$/;

/** `$NAME` is a variable, but `$ecret` may be a password. */
export const isLiteral = (value: string): boolean =>
  !(STAND_IN.test(value) || CAPITAL_NAME.test(value)) ||
  /^\$(?![a-z_]*(?:pass|pw|token|secret|key))[a-z]\w*$/.test(value);

/** Base64 has slashes too, but no dot, and changes its case far more often. */
export const isPath = (value: string): boolean =>
  /^(?:~|\.{1,2}|[A-Z]:)?[/\\]+[\w.-]+[/\\]/.test(value) &&
  (/[.\\ ]/.test(value) || value.split(/[a-z\d][A-Z]|[+=]/).length < 5);

/** Letters and digits mix in these too. */
const HARMLESS = Object.values({
  url: /^\w+:\/\//,
  file: /^[\w./-]+\.(?:js|java|py|rb|[chm]|xml|json|ya?ml|txt|pem|key|crt|p12|jks|png|html|conf)(?::\d+)*$/,
  version: /^v?\d+(?:\.\d+)+\b/,
  pointer: /^0x(?:[\da-f]+|[\dA-F]+)$|@(?:entry|[\da-f]{6,8}$)/,
  algorithm:
    /^(?:sha|md|base|utf|aes|rsa|oauth|pkcs|ntlmv|kerberos|krb|[hre]s)[#-]?\d{1,4}(?:-\w{1,9}|[a-z]{2,6}ed)?(?:-\w{1,9}){0,3}$/i,
  date: /^\d{4}-\d\d-\d\d/,
  issueKey: /^[A-Z]{2,}-\d+$/,
});

export const isHarmless = (value: string): boolean =>
  isPath(value) || HARMLESS.some((pattern) => pattern.test(value));

/** Has letters and digits, as most passwords do and no word does. */
export const looksSecret = (value: string): boolean =>
  value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value) && !isHarmless(value);

const LICENCE_KEY = /^(?=.*\d[A-Z])[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}$/;

/** Was made by a machine: long, and not mostly words. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || !/^[\w+/=.~%:|!$-]+$/.test(value) || isHarmless(value)) return false;
  if (LICENCE_KEY.test(value)) return true;
  if (!/[a-z\d+/]{12}/i.test(value) || !/[a-z]/i.test(value) || new Set(value).size < 8)
    return false;
  if (/^[A-Z]?[a-z]+[\d\W]+$/.test(value)) return false;
  if (/(?:\d[a-z]+){2}\d|(?:[a-z]\d+){2}[a-z]/i.test(value)) return true;
  const shareOutside = (words: RegExp): number => value.replaceAll(words, '').length / value.length;
  return /\d/.test(value)
    ? shareOutside(/[A-Z]?[a-z]{3,}|[\W_]/g) > 0.4
    : shareOutside(/[A-Z]?[a-z]{2,}|[\W_]/g) > 0.25 &&
        shareOutside(/[A-Z]?[a-z]{4,}|[A-Z]{6,}|[\W_]/g) > 0.5;
}

/** The name of a resource, such as `router-certs-v2`, or of a variable, such as `textField1`. */
const NAME = /^[a-z]+(?:[-_.][a-z]+)+[-_.]?\w{1,5}$|^[a-z]+(?:[A-Z][a-z]+)+\d$/;

/** Whether a value that is not code looks enough like a secret for a name of this secrecy. */
export function fits(secrecy: Secrecy, value: string): boolean {
  if (!isLiteral(value)) return false;
  if (secrecy === 'certain') return true;
  if (secrecy === 'possible') return looksRandom(value);
  return looksRandom(value) || (/^\S{8,}$/.test(value) && looksSecret(value) && !NAME.test(value));
}

const CALL_OR_INDEX =
  /^[a-zA-Z_$][a-zA-Z_$]*\d?(?:(?:\.|->|::)[a-zA-Z_$][\w$]*)*[([{](?!\d{4,}\)$)/;
const MEMBER = /^[a-zA-Z_$]+\d?(?:(?:\.|->|::)[a-zA-Z_$]+\d?)+$/;

/** `form.field` is code, but `green.apple` may be a password. */
const USUAL_MEMBER =
  /[A-Z_$>:]|pass|pw|secret|token|key|cred|auth|\.(?:value|text|txt|data|empty|field|input)$|^(?:self|this|args|opt\w*|conf\w*|settings|env|os|process|params|form|req\w*|user|data|var|\w)\./;

/** Whether a value with no quotes is a variable, a member or a call, given the text around it. */
export function isCode(value: string, joiner: string, after: string): boolean {
  if (CALL_OR_INDEX.test(value) || /^(?:new|await|function|self|this)$/.test(value)) return true;
  const isInStatement = /^[;,)]|^ ?[(+?|]/.test(after) || joiner.includes(' =');
  if (MEMBER.test(value)) return isInStatement || joiner !== '=' || USUAL_MEMBER.test(value);
  return (
    /^[a-zA-Z_$]+$/.test(value) &&
    (/^ ?\(/.test(after) ||
      (joiner.includes(' ') &&
        (after.startsWith(';') || /^[a-z]\w*(?:Password|Token|Key)$/.test(value))) ||
      (isInStatement && /pass|pw|secret|token|key|cred/i.test(value)))
  );
}

/** Words of a message or a remark about a password, which a passphrase seldom has. */
const PROSE =
  /\b(?:a|an|the|is|are|was|be|has|not?|to|of|for|in|on|at|as|instead|since|because|then|only|again|or|and|but|if|it|this|that|with|when|from|my|your|any|same|see|must|should|will|can|cannot|does|too|empty|blank|none|null|string|text|field|value|error|invalid|incorrect|wrong|missing|unknown|try|options?|flags?|arguments?|parameters?|pass\w*|\w{2,}ed)\b/;

export const isProse = (value: string): boolean => !/[_:@]/.test(value) && PROSE.test(value);

/** The length of a value without the punctuation that closes the sentence or the brackets around it. */
export function trimmedLength(value: string): number {
  let end = value.length;
  for (; end > 0; end--) {
    const last = value.charAt(end - 1);
    const opener = '([{'.charAt(')]}'.indexOf(last));
    if (opener ? value.includes(opener) : !'.,;:'.includes(last)) break;
  }
  return end;
}
