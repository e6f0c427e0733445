import type { Secrecy } from './names.ts';
import { looksRandom } from './values.ts';

/** A name that says secret, and what stands before it on its line. */
export interface Label {
  name: string;
  before: string;
  /** Whether a user was named just before, on this line or the last. */
  followsUser: boolean;
  secrecy: Secrecy;
}

/** One way in which a value follows its name. */
export interface Form {
  /** What stands between the two. */
  joiner: RegExp;
  /** Where the value ends, if it has no quotes. Without this, it needs them. */
  bare?: RegExp;
  /** How sure this form makes the name, if less than it is. `undefined` if the form does not apply. */
  weigh?: (label: Label, joiner: string) => Secrecy | undefined;
}

const sticky = (source: string): RegExp => new RegExp(source, 'yi');

export const QUOTE = String.raw`(?:\\{0,3}["'\x60]|&quot;)`;
const GAP = String.raw`[ \t]{0,80}`;
const ATTRIBUTES = String.raw`(?:\s{1,40}[\w:-]{1,40}=(?:"[^"<>]{0,200}"|'[^'<>]{0,200}')){0,5}?`;
const TEXT_START = String.raw`(?:>|&gt;)\s{0,40}(?:<!\[CDATA\[)?`;
/** `Password for admin:`, `Secret Key [None]:` and `password: string =`. */
const REMARK = String.raw`(?: (?:for|of)(?: [a-z]{1,12}){0,3}? \S{1,60}?| ?\.{3,60}| ?\[[^\]\n]{0,30}\]| \([^)\n]{0,30}\)|: ?&?str(?:ing)?(?= ?=))?`;

const WORD = /[^\s"'`<>=\\](?:[^\s"'`<>&;,\\]|[&;,](?![\w-]{1,40}[=:]|["'\s]|$)){0,4000}/y;
const ELEMENT_TEXT =
  /[^\s<](?:[^<\n]{0,2000}?[^\s<])??(?=(?:\]\]>)?\s{0,40}(?:<|&lt;)\/[\w:.-]{1,80}[>&])/y;

const atMost = (limit: Secrecy, { secrecy }: Label): Secrecy =>
  secrecy === 'certain' || limit === 'possible' ? limit : secrecy;

const isPassword = ({ name }: Label): boolean =>
  /pass(?:word|wd|phrase|code)$|pwd?$|psk$/i.test(name);

/** Tried in order, until one finds a secret. */
export const FORMS: Form[] = [
  // A name in one attribute, element or field, and its value in the next.
  {
    joiner: sticky(
      String.raw`${QUOTE}?${ATTRIBUTES},?\s{0,80}${QUOTE}?(?:\w{1,20}:|Parameter)?(?:value|content|default)${QUOTE}? ?[:=] ?`,
    ),
    bare: WORD,
    weigh: ({ before, secrecy }) =>
      /(?:name|key|id|type|variable)\W{1,6}$|<$/i.test(before) ? secrecy : undefined,
  },
  {
    joiner: sticky(
      String.raw`</(?:key|t[dh]|[\w-]{0,20}name)>\s{0,80}<(?:string|td|[\w-]{0,20}value)${TEXT_START}`,
    ),
    bare: ELEMENT_TEXT,
  },
  // An element that has the name, or is named by an attribute.
  {
    joiner: sticky(String.raw`["']?${ATTRIBUTES}\s{0,9}(?:>\s{0,40}<value)?${TEXT_START}`),
    bare: ELEMENT_TEXT,
    weigh: (label) => {
      if (/(?:<|&lt;)(?:\w+:)?$/.test(label.before)) return label.secrecy;
      if (!/\b(?:name|key)=["']$/i.test(label.before)) return undefined;
      // Android keeps the captions of its screens in `string` elements.
      return label.before.includes('<string') ? atMost('likely', label) : label.secrecy;
    },
  },
  // An assignment, a header or an entry of a dictionary.
  {
    joiner: sticky(
      String.raw`(?:${QUOTE}|\*{1,2})?\]?${REMARK}${GAP}(?::=|::(?= )|=>|<-|<<<|->(?= ?["'])|={1,3}(?= ?["'])|=(?!=)|:(?!:)(?:\*{1,2}(?= ))?|：)${GAP}(?:\[(?=\w+\d)|[!&][a-z]{1,12} (?=\S))?`,
    ),
    bare: WORD,
    weigh: (label, joiner) => {
      if (joiner.includes('='))
        return joiner.includes('==') ? atMost('likely', label) : label.secrecy;
      // Test runners print `PASS:`, sudo has `NOPASSWD:`, parsers a `token:` and pods a `secret:`.
      if (label.name === 'NOPASSWD' || (/^(?:PASS|Pass)$/.test(label.name) && !label.followsUser))
        return undefined;
      return /^(?:token|secret|cred\w*)$/i.test(label.name)
        ? atMost('likely', label)
        : label.secrecy;
    },
  },
  {
    joiner: /(?:%22)?%(?:25)?3[AD](?:%20|\+)?(?:%22)?/iy,
    bare: /(?:(?!%(?:25)?2[26C])[^\s"'&<>]){1,2000}/iy,
  },
  // A setter, or a name and a value as arguments.
  {
    joiner: /\( ?(?![^,)\n]{0,200}["'],)/y,
    weigh: (label) =>
      /(?:^|\.)(?:set|with)\w+$|\.(?:password|secret|token|api_?key)$/i.test(label.name)
        ? label.secrecy
        : atMost('likely', label),
  },
  {
    joiner: sticky(
      String.raw`(?:${QUOTE}|(?<=\{\w{1,40}))\)?(?:, ?|\)\.(?:sendKeys|send_keys|type|fill|val)\()`,
    ),
    weigh: (label) =>
      /(?:put|set|add|define|append)\w*\( ?@?["']$/i.test(label.before) ||
      (isPassword(label) && /(?:\[|\), )\(["']$/.test(label.before))
        ? label.secrecy
        : atMost('likely', label),
  },
  // An option, a directive of a configuration file, or a sentence.
  {
    joiner: sticky(
      String.raw`(?:${REMARK} (?:is|was|\.{3,60}|to|as|of|->|-|[057](?= )|(?:is |was )?set to):?)?[ \t]{1,80}(?:[\\^\x60]\n${GAP})?(?!-)`,
    ),
    bare: WORD,
    weigh: (label, joiner) => {
      const isDirective =
        /^(?:--?\w|(?:bindpw|rootpw|requirepass|masterauth|auth_pass)$)/.test(label.name) ||
        /^\s*(?:ENV|setenv|setx|#define) $/.test(label.before);
      if (isDirective && !/\w/.test(joiner)) return label.secrecy;
      const isNamed =
        isPassword(label) || (label.secrecy === 'certain' && /\w[_.]\w/.test(label.name));
      return atMost(isNamed ? 'likely' : 'possible', label);
    },
  },
  // On the next line, as in YAML or in the next cell of a table.
  {
    joiner: sticky(String.raw`${QUOTE}?(?:(?: ?[:=]| is:?)(?: ?[|>\\][+-]?)?)? {0,9}\n\s{0,80}`),
    bare: /[^\s"'<>=:(]{1,4000}={0,2}(?= {0,9}(?:\n|$))/y,
    weigh: (label, joiner) => {
      // A line of base64 may end in what reads as a name.
      if (looksRandom(label.before + label.name) || label.name === 'PASS') return undefined;
      if (/[|>]/.test(joiner)) return label.secrecy;
      return atMost(isPassword(label) ? 'likely' : 'possible', label);
    },
  },
  // A few words later.
  {
    joiner: sticky(
      String.raw`(?: (?!commit|sha|hash|rev|build|id\b|uuid|fingerprint|(?:in|at|by|from|see) (?!the|my|our))[a-z']{1,12}){0,6}(?:[:,]?\s{1,9}(?:\((?:[a-z]{1,12}:? )?|(?:-{1,5}>|→) {0,9})?|/)(?=["'\x60]?[\w+/.~-]{16})`,
    ),
    bare: WORD,
    weigh: ({ secrecy }) => (secrecy === 'certain' ? 'possible' : undefined),
  },
];
