// The lines of a text that may be an error message, and what is known of each.
import { type Block, textOf } from '../markup/nodes.ts';
import { LEFT_OUT } from '../bug/placeholder.ts';
import { isErrorDenied, locateError, mayBeError } from '../prose/error-line.ts';
import { anyOf } from './wording.ts';

export interface ErrorCandidate {
  words: string;
  /** How surely its shape is an error's, from 0 to 5. */
  strength: number;
  /** It is set apart as code, or is laid out as programs write. */
  isOutput: boolean;
  /** The words around it, or its level in a log, call it an error or a message. */
  isAnnounced: boolean;
}

export const COMPLAINT = anyOf(
  String.raw`(?<!-)[a-z]*(?:error|exception)(?!\.\w)|fail(?:ed|ure|s)?|fatal|panic|uncaught|warning|cannot|can't|could(?: not|n't)|unable|invalid|illegal|denied|refused|un(?:known|recognized|expected|supported|defined|initialized)(?= \S)|missing|no (?:such|match\w*)|disabled|unimplemented|ignoring|not (?:found|known|supported|allowed|permitted|defined|exist|owned)|conflicts|timed out|segmentation fault`,
);

const A_MESSAGE = String.raw`\b(?:errors?|exceptions?|messages?|warnings?|assertion|(?:fail|crash)\w* with|says|prints|complains|alerts)\b`;
const ANNOUNCES = new RegExp(`${A_MESSAGE}[^.]{0,60}$`, 'i');
const LABEL = /:$|^(?:\w+ ){1,2}(?:error|message)$/i;
const NAMES_QUOTATION = new RegExp(String.raw`${A_MESSAGE}[^."]{0,25}\0|\0 ?${A_MESSAGE}`, 'i');
const QUOTATION =
  /(?<=^|[\s:(])(?:["“](\S+ \S+ .{3,300}?)["”]|'(\w+ \S+ [^']{3,300})')(?=$|[\s.,;)])/;

/** Times, hosts, processes and levels, which differ from one reader's log to the next. */
const LOG_PREFIX =
  /^(?:[\s:*!-]|\S{3,5} +\d+ [\d:]{8} (?:\[masked [^\]]*\]|\S+)|[\d/-]{5,10}[ T][\d:.,]+Z?|\[[\d\s:.]+\]|\[(?:ERROR|WARN|INFO|DEBUG|TRACE) ?\]|[VDIWEF]\/[\w.]+ *(?:\( *\d+\))?:|[\w.-]+\[[\d:]+\]:?|<\w+>:|DEBUG \S+:\d+:|\([\w-]+:\d+\):|\((?:EE|WW)\)|\(\w+\) \[\d+,\d+\])*/;
const ERROR_LEVEL = /\[ERROR|<Error>|\bE\/|\(EE\)/;

/** An error that was printed as an object has its message in a field. */
const MESSAGE_FIELD = /^"?(?:message|reason|msg)"? ?[=:] "?(.+?)"?[,;]?$/i;

/** `program: what went wrong`, as command-line tools write. */
export const TAGGED =
  /^(?!(?:note|NOTE|examples?|results?|expected|EDIT|UPDATE|PS):)(?:[a-z/][\w./+-]*|[A-Z]+|Warning|%\w+)(?: \*\*)?: \S/;

/** A stack frame, a command, a step, a diff or source code. */
const NO_MESSAGE =
  /^(?:at |from |File "|#|\$ |\/[/*]|[+<}]|\d+[.)] |\d+ +\S+ +0x|\[\S+@|(?:var|if|let|const|def|import|throw|raise|return)\b|[\w.$]+(?: ?[=:] ?["'[]| =|\())|[;{]$|; *\/\/|\bfunction ?\w*\(/;

const MAX_LINE = 1000;

/** The message in a line, and where it starts. */
function readLine(
  line: string,
  isSetApart: boolean,
  followsAnnouncement: boolean,
): (ErrorCandidate & { start: number }) | undefined {
  const prefix = LOG_PREFIX.exec(line)?.[0] ?? '';
  const rest = line.slice(prefix.length);
  const isOutput = isSetApart || /\w/.test(prefix) || TAGGED.test(rest);
  const isAnnounced = followsAnnouncement || ERROR_LEVEL.test(prefix);
  const field = MESSAGE_FIELD.exec(rest)?.[1];
  if (field && (isAnnounced || rest.startsWith('"')))
    return { words: field, start: prefix.length, strength: 4, isOutput, isAnnounced };

  const [quotation = '', doubly, quoted = doubly] = (!isOutput && QUOTATION.exec(line)) || [];
  const isNamed = (): boolean =>
    (isAnnounced && line.startsWith(quotation)) ||
    (COMPLAINT.test(quotation) && line.includes(`: ${quotation}`)) ||
    NAMES_QUOTATION.test(line.replace(quotation, '\0'));
  if (quoted && !NO_MESSAGE.test(quoted) && isNamed())
    return {
      words: quoted,
      start: line.indexOf(quotation),
      strength: 0,
      isOutput: line.startsWith(quotation),
      isAnnounced: true,
    };

  const known = locateError(line);
  if (known) {
    const { message, start, strength } = known;
    return { words: message, start, strength, isOutput, isAnnounced };
  }
  return (isOutput || isAnnounced) && /\S \S+ \S|[A-Z]_[A-Z]/.test(rest) && !NO_MESSAGE.test(rest)
    ? { words: rest, start: prefix.length, strength: 0, isOutput, isAnnounced }
    : undefined;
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
      const isAwaited = isLabelled || (isIntroduced && lines.length <= 3);
      if (!isAwaited && !mayBeError(line) && !COMPLAINT.test(line)) continue;
      const found = readLine(line, isSetApart, isLabelled || isIntroduced);
      if (!found || line.includes(LEFT_OUT) || /^Expected( \w+)?: /.test(line)) continue;
      const { start, ...candidate } = found;
      if (isErrorDenied(`${before}\n${line.slice(0, start)}`)) continue;
      if (candidate.words.endsWith(':'))
        candidate.words += ` ${(lines[index + 1] ?? '').replace(LOG_PREFIX, '')}`;
      candidates.push(candidate);
    }
  }
  return candidates;
}
