import { NOTICES, TEMPLATE_LABELS } from '../../trackers/notices.ts';
import { isSentence, SHELL_PROMPT } from './line-kind.ts';
import { breakKeyRuns, breakTables } from './restore-listings.ts';

/** Each pattern matches a space that stands where a line ended. */
const LINE_STARTS = [
  new RegExp(` (?=${SHELL_PROMPT.source})`, 'g'),
  /(?<![\]#$]) (?=[#$] (?:[a-z]|\.?\/)[\w./-]* )/g,
  / (?=at [\w$.<>]+\([\w$. ]+(?::\d+)?\)|Caused by: |File "[^"]{1,200}", line \d|Traceback \(most|#\d+ +0x)/g,
  /(?<![:=]|\b(?:at|on|since|from|to|of|is)) (?=\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d|[A-Z][a-z]{2} \d\d? \d\d:\d\d:\d\d \S+ [\w.-]+(?:\[\d+\])?:|[EWIF]\d{4} \d\d:\d\d:)/g,
  // Ansible: a banner ends in a row of stars.
  / (?=(?:(?:TASK|PLAY) \[[^\]]{1,200}\]|NO MORE HOSTS LEFT|PLAY RECAP) \*{5}|(?:fatal|ok|changed|failed|skipping): \[|MSG: )/g,
  /(?<=\*{5}) (?=[^*])/g,
  // `deployment "web" paused`, which is how many tools answer a command.
  /(?<=[#$] [^\n]{1,200}) (?=[a-z][\w.]* "[^"\s]{1,100}" [a-z]+ed\b)/g,
];

const NAMED_VERSION = String.raw`(?:[a-zA-Z][\w-]{0,40}:? v?\d+\.\d+\.\d\S{0,60}|[a-z][\w+-]{0,60}-\d+\.\d\S{0,80})`;
const BETWEEN_VERSIONS = new RegExp(
  String.raw`(?<=(?:^|\s)${NAMED_VERSION}(?<![,.])) (?=(?!and |or |to |with )${NAMED_VERSION}(?:\s|$))`,
  'g',
);

const SENTENCE_START =
  / (?=(?:The|This|That|Then|There|If|I|We|It|So|But|After|Also|Now|Please|Since|Test(?:ed)?|Verif\w+|Mov\w+) (?:I|[a-z'’]+) )/g;

const MARKERS = new RegExp(
  [
    NOTICES.cloneBanner.source + '[^+]{0,100}\\+{3}',
    NOTICES.copiedComment.source,
    'Workaround:',
  ].join('|'),
  'g',
);

/** Puts back the line breaks of page text where the text shows them. Only white space changes. */
export function restoreLineBreaks(source: string): string {
  return source
    .replace(TEMPLATE_LABELS, '\n\n$&\n')
    .replace(MARKERS, '\n\n$&\n\n')
    .split('\n')
    .flatMap(breakSteps)
    .map((line) => restoreLine(line.trim()))
    .join('\n');
}

/** Breaks before `1.`, `2.` and so on, as long as they count up from one. */
function breakSteps(line: string): string[] {
  const starts: number[] = [];
  for (const match of line.matchAll(/(?<=^| )(\d{1,2})[.)](?= |$|\p{L}{2})/gu)) {
    if (Number(match[1]) === starts.length + 1) starts.push(match.index);
  }
  const [first] = starts;
  if (first === undefined || (starts.length < 2 && line.slice(0, first).trim())) return [line];
  const steps = starts.map((start, index) => line.slice(start, starts[index + 1]));
  return [line.slice(0, first), ...steps];
}

function restoreLine(line: string): string {
  const broken = LINE_STARTS.reduce((result, pattern) => result.replace(pattern, '\n'), line);
  return broken
    .replaceAll(/ ("[\w-]+": \{ [^{}]{1,2000} \},?)(?: |$)/g, '\n$1\n')
    .split('\n')
    .map((part) => breakTables(part).map(breakKeyRuns).map(breakBeforeProse).join('\n'))
    .join('\n')
    .replace(BETWEEN_VERSIONS, '\n');
}

/** Finds where pasted output ends and its author goes on talking. */
function breakBeforeProse(lines: string): string {
  const start = lines.lastIndexOf('\n') + 1;
  for (const { index } of lines.slice(start).matchAll(SENTENCE_START)) {
    const position = start + index;
    const before = lines.slice(Math.max(start, position - 200), position);
    const endsLikeOutput = /[\]}\d]$|\b\d+[smhd]$/.test(before) && !isSentence(before.slice(-40));
    if (endsLikeOutput && isSentence(lines.slice(position, position + 60))) {
      return `${lines.slice(0, position)}\n\n${lines.slice(position + 1)}`;
    }
  }
  return lines;
}
