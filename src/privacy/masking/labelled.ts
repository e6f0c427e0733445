import type { Span } from '../splice.ts';
import type { Finding } from './finding.ts';
import { type Form, FORMS, type Label, QUOTE } from './forms.ts';
import { judgeName, SECRET_STEM } from './names.ts';
import {
  fits,
  isCode,
  isHarmless,
  isPath,
  looksRandom,
  looksSecret,
  isProse,
  trimmedLength,
} from './values.ts';

/** A string may have a prefix, or stand in a list or a wrapper: `u'…'`, `["…"]`, `Some("…")`. */
const WRAPPER = String.raw`(?:\[ ?|<<|""(?=")|''(?=')|(?:Some|Secret\w{0,20}|new String|\[\]byte|string\(\d+\) )\(?)?[ubrN@]?`;
const QUOTED = new RegExp(
  String.raw`(?<opening>${WRAPPER}(?<quote>${QUOTE}))(?<value>(?:(?!\k<quote>)(?:\\.|[^\n\\])){1,4000})\k<quote>`,
  'yi',
);

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Whether a value with no quotes is data, where it could also be code or the rest of a sentence. */
function isData(value: string, joiner: string, after: string, { name }: Label): boolean {
  if (isHarmless(value) || isCode(value, joiner, after)) return false;
  if (/^\([^)]*$/.test(value) || (name.endsWith('PWD') && value.startsWith('/'))) return false;
  if (looksSecret(value)) return true;
  // A count of tokens, or the number of a pass.
  if (/^-?\d{1,5}$/.test(value) && !/pass(?:word|wd|code)/i.test(name)) return false;
  if (/[=>%]/.test(joiner)) return !(joiner.endsWith(' ') && /^ \w/.test(after) && isProse(value));
  if (!joiner.includes(':')) return value.length > 2 && !isProse(value);
  return /^\s*$|^\s+#\s|^[,}\]]/.test(after) && !(after.startsWith(',') && isProse(value));
}

/** Several words, bare in YAML. */
const PASSPHRASE = /[a-z\d]{1,30}(?: [a-z\d]{1,30}){1,9}(?= {0,20}$| {1,20}# )/my;

function readValue(text: string, from: number, label: Label, form: Form): Span | undefined {
  const joiner = matchAt(form.joiner, text, from)?.[0];
  if (joiner === undefined) return undefined;
  const secrecy = form.weigh ? form.weigh(label, joiner) : label.secrecy;
  if (!secrecy) return undefined;
  const start = from + joiner.length;
  const span = (value: string, offset = 0): Span | undefined =>
    fits(secrecy, value)
      ? { start: start + offset, end: start + offset + value.length }
      : undefined;

  const { opening = '', value: quoted } = matchAt(QUOTED, text, start)?.groups ?? {};
  if (quoted) {
    // In `"password: " + value + "."`, the quote closes a string.
    const isBetweenStrings = /^\s*[+,.)]|[+:]\s*$|^ /.test(quoted) && !looksRandom(quoted);
    const isCaption = quoted.includes(' ') && /\b(?:password|token|secret|key)\b/i.test(quoted);
    return isBetweenStrings || isCaption || isPath(quoted)
      ? undefined
      : span(quoted, opening.length);
  }
  if (!form.bare) return undefined;
  if (
    /^: +$/.test(joiner) &&
    /pass(?:word|phrase)$/i.test(label.name) &&
    /^[\s-]*$/.test(label.before)
  ) {
    const words = matchAt(PASSPHRASE, text, start)?.[0];
    if (words && !isProse(words)) return span(words);
  }
  // A quote that is never closed was cut off with the rest of its line.
  const offset = /["']/.test(text.charAt(start)) ? 1 : 0;
  const written = matchAt(form.bare, text, start + offset)?.[0] ?? '';
  const value = written.slice(0, trimmedLength(written));
  const end = start + offset + value.length;
  const [after = ''] = text.slice(end, end + 20).split('\n', 1);
  return isData(value, joiner, after, label) && (!offset || looksSecret(value))
    ? span(value, offset)
    : undefined;
}

const STEM = new RegExp(String.raw`(?:${SECRET_STEM})(?:[\w.-]{0,60}\w)?`, 'gi');
const NAME_START = /(?<=(?<start>[\w.-]{0,60}))/y;

/** Finds values by their names, in whatever syntax joins the two. */
export function findLabelledSecrets(text: string): Finding[] {
  const findings: Finding[] = [];
  for (let stem, from = 0; (stem = matchAt(STEM, text, from));) {
    from = stem.index + stem[0].length;
    const name = (matchAt(NAME_START, text, stem.index)?.groups?.start ?? '') + stem[0];
    const nearby = text.slice(Math.max(0, from - name.length - 40), from - name.length);
    const before = nearby.slice(nearby.lastIndexOf('\n') + 1);
    // In `API key` and `unexpected token`, the word before is part of the name.
    const qualifier = /^(?:key|token|pass)$/i.test(name) && /\w+ $/.exec(before)?.[0];
    const secrecy = judgeName((qualifier || '') + name);
    if (!secrecy) continue;
    const label = { name, before, secrecy, followsUser: /user|login/i.test(nearby) };
    for (const form of FORMS) {
      const span = readValue(text, from, label, form);
      if (!span) continue;
      findings.push({ rule: 'password', ...span });
      from = span.end;
      break;
    }
  }
  return findings;
}
