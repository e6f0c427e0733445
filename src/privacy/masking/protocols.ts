import { type Finding, findShapes, findShapesOnLines, type Shape } from './finding.ts';
import { isLiteral, isProse, looksSecret } from './values.ts';

const USER = String.raw`(?:"[^"\n]{1,100}"|[^\s"]{1,100})`;
const LAST_ARGUMENT = String.raw`"?(?<value>(?<=")[^"\n]{1,200}|[^\s"]{3,2000})"? {0,9}$`;

/** What a client sends before a password, and what a network device's settings have there. */
const LEADS = [
  // Redis, SMTP and IMAP. A server's reply lists mechanisms, and its messages are prose.
  String.raw`(?<!\d-)\bAUTH(?:ENTICATE)?"?(?: ${USER})?`,
  String.raw`(?:^|[\s>])(?:[A-Za-z]{0,4}\d{1,6}|[a-z.]) LOGIN ${USER}`,
  String.raw`(?:^|[#>]) {0,9}(?:enable|username \S{1,60}(?: privilege \d+)?) (?:secret|password)(?: level \d+)?(?: \d)?`,
];

/** The name of a mechanism, a status, or the end of a message. */
const NO_PASSWORD =
  /^[A-Z]+\d?(?:[-_][A-Z\d]+)*$|^(?:fail|succe|err|request|command|complete|screen|page|button|support|mechanism|method)[a-z]*\W?$|[.:]$/;

const isPassword = (value: string): boolean =>
  isLiteral(value) && !NO_PASSWORD.test(value) && (looksSecret(value) || !isProse(value));

const COMMAND: Shape = {
  rule: 'password',
  pattern: new RegExp(`(?:${LEADS.join('|')}) ${LAST_ARGUMENT}`, 'dg'),
  // After a word of prose, as in "the AUTH step hangs", the line is a sentence.
  accepts: (value, before) =>
    isPassword(value) && (looksSecret(value) || !/[a-z] AUTH/.test(before)),
};

/** FTP and POP. Without the user before it, `PASS` is a test's result. */
const PASS_AFTER_USER: Shape = {
  rule: 'password',
  pattern: new RegExp(
    String.raw`\bUSER \S{1,100}(?:\n.{0,200}){1,2}?(?<!\w)PASS ${LAST_ARGUMENT}`,
    'dgm',
  ),
  accepts: isPassword,
};

/** Finds the passwords in transcripts of line protocols and of device consoles. */
export function findProtocolPasswords(text: string): Finding[] {
  return findShapesOnLines(text, /AUTH|LOGIN |enable |username /g, [COMMAND]).concat(
    text.includes('PASS ') ? findShapes(text, [PASS_AFTER_USER]) : [],
  );
}
