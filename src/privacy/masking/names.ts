import { anyWord } from '../../text/patterns.ts';

/**
 * How surely a name says that its value is a secret. The less sure it is, the more the value has
 * to look like one: any literal will do for `password`, but only a random one for `key`.
 */
export type Secrecy = 'certain' | 'likely' | 'possible';

/** Every name that can say secret holds one of these. */
export const SECRET_STEM =
  'pass|pw|psk|secret|token|cred|key|auth|sig|sess|salt|cookie|licen[cs]e|jwt|pat\\b|pin\\b';

const oneOf = (words: string): RegExp => new RegExp(`^${anyWord(words)}$`);

const KEY_KINDS = String.raw`api activation access secret private priv o?auth signing encryption
  licen[cs]e master client app application account consumer subscription shared preshared admin
  service storage sas hmac crypt`;
const KEY_KIND = oneOf(KEY_KINDS);

const SECRET_WORD = oneOf(String.raw`\w*pass(?:wor[dt]|wd|phrase|code) authtok \w*(?:secret|token)
  (?:ssh|db|pg|store|key|root|admin|user|bind|smtp|ftp|mail|proxy|sudo|require|auth|my?sql|new|old)?(?:pass|pwd?)
  psk credentials? creds? masterauth ${anyWord(KEY_KINDS)}key`);
const LIKELY_WORD = oneOf('o?auth authorization passwords secrets tokens jwt pat');
const POSSIBLE_WORD = oneOf(
  String.raw`keys? sig signature (?:php|j|asp)?sess(?:ion)?(?:id)? salt cookie licen[cs]e`,
);

/** After the secret word, these only say which secret it is. */
const WHICH = oneOf(String.raw`\d+ hash base value data text plain string encoded enc b
  confirm(?:ation)? again new old prod(?:uction)? dev(?:elopment)? stag(?:e|ing) test qa live`);

/** After the secret word, these say that the value describes the secret. */
const ABOUT =
  oneOf(String.raw`files? filename path dir name names ref type kind length len size count
  url uri endpoint field label hint prompt policy format method mode algorithm alg version alias
  expir\w* timeout ttl time date at user username provider class server host error fingerprint
  store chain codes? event view window manager`);

/** Before the secret word, these make it something else: a public key, a parser's token, a first pass. */
const OTHER_SENSE: [word: RegExp, qualifier: RegExp][] = [
  [
    /^(?:key|token)s?$/,
    oneOf(`public pub primary foreign sort partition cache row object idempotency unique duplicate
      gpg pgp host media routing registry issue project page next unexpected cancell?ation window max reporter`),
  ],
  [/^secret$/, oneOf('pull tls existing')],
  [/^sess/, oneOf('term xdg desktop')],
  [/^pass$/, oneOf('first second third next last single multi render layout test tests by proxy')],
  [/^password$/, oneOf('hint type autofill forgot show hide has is')],
];

const splitWords = (name: string): string[] =>
  name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g)?.map((word) => word.toLowerCase()) ?? [];

function secrecyOfWord(word: string, previous: string, name: string): Secrecy | undefined {
  if (SECRET_WORD.test(word)) return 'certain';
  if (word === 'key' && KEY_KIND.test(previous)) return 'certain';
  if (LIKELY_WORD.test(word) || /_KEY$|_PIN$/.test(name)) return 'likely';
  return POSSIBLE_WORD.test(word) ? 'possible' : undefined;
}

/** Judges a name in any style: `DB_PASSWORD_PROD`, `clientSecret`, `X-Api-Key` or `API key`. */
export function judgeName(name: string): Secrecy | undefined {
  const words = splitWords(name);
  let isLast = true;
  for (let index = words.length - 1; index >= 0; index--) {
    const [word = '', previous = ''] = [words[index], words[index - 1]];
    if (ABOUT.test(word)) return undefined;
    const secrecy = secrecyOfWord(word, previous, isLast ? name : '');
    if (secrecy) {
      const qualifiers = words.slice(Math.max(0, index - 2), index);
      const senses = OTHER_SENSE.filter(([sense]) => sense.test(word));
      if (senses.some(([, other]) => other.test(previous)) || qualifiers.includes('public'))
        return /^(?:pass|secret)/.test(word) ? 'likely' : undefined;
      if (isLast) return secrecy;
      if (secrecy === 'certain') return 'likely';
      return word.startsWith('sess') && words.at(-1) === 'id' ? 'possible' : undefined;
    }
    isLast &&= WHICH.test(word);
  }
  return undefined;
}
