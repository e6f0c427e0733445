// The lines of a text that may be an error message, and what is known of each.
import { type Block, textOf } from '../markup/nodes.ts';
import { LEFT_OUT } from '../bug/placeholder.ts';
import { isErrorDenied, locateError, mayBeError } from '../prose/error-line.ts';
import { allMatches, anyOf } from './wording.ts';

export interface ErrorCandidate {
  words: string;
  /** How surely its shape is an error's, from 0 to 5. */
  strength: number;
  /** It is set apart as code, or is laid out as programs write. */
  isOutput: boolean;
  /** The words around it, or its level in a log, call it an error or a message. */
  isAnnounced: boolean;
  /** In prose, it comes straight after words such as `this message:`. */
  isLabelled: boolean;
  /** A person's sentence has it between quotation marks. */
  isQuoted?: boolean;
}

export const COMPLAINT = anyOf(
  String.raw`(?<!-)[a-z]*(?:error|exception)(?!\.\w)|fail(?:ed|ure|s)?|fatal|panic|uncaught|warning|cannot|can't|could(?: not|n't)|unable|invalid|illegal|denied|refus(?:ed|ing)|forbidden|deprecated|malformed|incompatible|too (?:long|many|large|deep)|un(?:known|recognized|expected|supported|defined|initialized|handled)(?= \S)|missing|no (?:such|match\w*|\w+ \S+ (?:available|found))|unimplemented|ignoring|not (?:found|known|supported|allowed|permitted|defined|exist|owned|enough|(?:a )?valid|set)|conflicts|timed out|leaked|segmentation fault`,
);

const A_MESSAGE = String.raw`\b(?:errors?|exceptions?|messages?|warnings?|assertion|(?:fail|crash)\w* with|says|prints|complains|alerts)\b`;
const ANNOUNCES = new RegExp(String.raw`${A_MESSAGE}(?:[^.]|\.\w){0,70}$`, 'i');
const LABEL = /:$|^(?:\w+ ){1,2}(?:error|message)$/i;
const NAMES_QUOTATION = new RegExp(String.raw`${A_MESSAGE}[^."]{0,25}\0|\0 ?${A_MESSAGE}`, 'i');
const QUOTATION =
  /(?<=^|[\s:(])(?:["“`](\S+ [^"”`]{3,300}(?:"[^\s"]+"[^"]{0,200}){0,3})["”`]|'(\w+ \S+ [^']{3,300})')(?=$|[\s.,;)])/g;
/** A sentence that ends in a message without quoting it. */
const REPORTED =
  /\b(?:[Ee]rror|message|exception|warning): (\S+ \S.{3,})|\b(?:fails?|failed|error) (?:with |code )?([A-Z]{2,}(?:_[A-Z]+)+)/;

/** Times, hosts, processes and levels, which differ from one reader's log to the next. */
const LOG_PREFIX =
  /^(?:[\s:*!|-]|(?:ERROR|WARN)\]|"(?=[^"]*$)|(?:\w{3} )?\S{3,5} +\d+ [\d:]{8} (?:\[masked [^\]]*\]|\S+)|[\d/-]{5,10}[ T][\d:.,]+Z?|\[[\d\s:.]+\]|\[(?:ERROR|WARN|INFO|DEBUG|TRACE|[a-z]{3,8}) ?\]|[VDIWEF]\/[\w.]+ *(?:\( *\d+\))?:|[\w.-]+(?:\[\w+\])?\[[\d:]+\]:?|<\w+>:?|DEBUG \S+:\d+:|\([\w-]+:\d+\):|\((?:EE|WW)\)|\(\w+\) \[\d+,\d+\])*/;
const ERROR_LEVEL = /\[ERROR|<Error>|\bE\/|\(EE\)/;

/** An error that was printed as an object has its message in a field. */
const MESSAGE_FIELD = /^"?(?:message|reason|msg)"? ?[=:] "?(.+?)"?[,;]?$/i;

/** `program: what went wrong`, as command-line tools write. */
const TAGGED =
  /^(?!(?:note|NOTE|examples?|results?|expected|EDIT|UPDATE|PS):)(?:[a-z/][a-z\d_./+-]*|[A-Z]{4,}|Warning|%\w+)(?: \*\*)?: \S/;

/** A stack frame, a command, a step, a diff or source code. */
const NO_MESSAGE =
  /^(?:at |from |File "|#|\$ |\/[/*]|[+<}]|\d+[.)] |\d+ +\S+ +0x|\[\S+@|(?:var|if|let|const|def|import|throw|raise|return)\b|[\w.$]+(?: ?[=:] ?["'[]| =|\())|[;{]$|^\w+ ?: \w+,$|; *\/\/|\bfunction ?\w*\(/;

const MAX_LINE = 1000;

/** The message in a line, and where it starts. */
function readLine(
  line: string,
  isSetApart: boolean,
  followsAnnouncement: boolean,
): (Omit<ErrorCandidate, 'isLabelled'> & { start: number }) | undefined {
  const prefix = LOG_PREFIX.exec(line)?.[0] ?? '';
  const rest = line.slice(prefix.length);
  const isOutput = isSetApart || /\w/.test(prefix) || TAGGED.test(rest);
  const isAnnounced = followsAnnouncement || ERROR_LEVEL.test(prefix);
  const whole = { words: rest, start: prefix.length, strength: 0, isOutput, isAnnounced };
  const field = MESSAGE_FIELD.exec(rest)?.[1];
  if (field && (isAnnounced || /\w/.test(prefix) || rest.startsWith('"')))
    return { ...whole, words: field, strength: 4 };

  for (const quotation of isOutput ? [] : allMatches(QUOTATION, line)) {
    const { 1: doubly = '', 2: words = doubly, index: start } = quotation;
    const isNamed =
      (isAnnounced && start === 0) || NAMES_QUOTATION.test(line.replace(quotation[0], '\0'));
    if ((isNamed || COMPLAINT.test(words)) && !NO_MESSAGE.test(words))
      return { ...whole, words, start, isAnnounced: isNamed, isQuoted: true };
  }

  const known = locateError(line);
  if (known) return { ...whole, ...known, words: known.message };
  if (!isOutput && !isAnnounced) {
    const [, message, words = message] = REPORTED.exec(rest) ?? [];
    if (words) return { ...whole, words, start: line.indexOf(words), isAnnounced: true };
    if (rest.search(COMPLAINT) !== 0 && !/\w: \S/.test(rest)) return undefined;
  }
  return /\S \S+ \S|[A-Z]_[A-Z]/.test(rest) && !NO_MESSAGE.test(rest) ? whole : undefined;
}

export function findErrorCandidates(blocks: Block[]): ErrorCandidate[] {
  const candidates: ErrorCandidate[] = [];
  let previous = '';
  for (const block of blocks) {
    const isSetApart = block.type === 'code' || block.type === 'blockquote';
    const lines = textOf(block).split('\n');
    const isIntroduced = isSetApart && ANNOUNCES.test(previous);
    for (const [index, whole] of lines.entries()) {
      const line = whole.slice(0, MAX_LINE).trim();
      const before = previous;
      previous = line.slice(-200) || previous;
      const isLabelled =
        block.type === 'paragraph' &&
        (LABEL.test(before) || /^["“]/.test(line)) &&
        ANNOUNCES.test(before);
      // Of a long log, only the lines that complain are what was announced.
      const isAwaited = isLabelled || (isSetApart && lines.length <= 3);
      if (!isAwaited && !mayBeError(line) && !COMPLAINT.test(line)) continue;
      const found = readLine(line, isSetApart, isLabelled || isIntroduced);
      if (!found || line.includes(LEFT_OUT) || /^Expected( \w+)?: /.test(line)) continue;
      const { start, ...candidate } = found;
      if (isErrorDenied(`${before}\n${line.slice(0, start)}`)) continue;
      for (const next of lines.slice(index + 1, index + 3))
        if (/:\s*$/.test(candidate.words)) candidate.words += ` ${next.replace(LOG_PREFIX, '')}`;
      const lead = isSetApart ? '' : line.slice(0, start).trim() || before;
      candidates.push({ ...candidate, isLabelled: /(?:the error|message):?$/i.test(lead) });
    }
  }
  return candidates;
}
