import { anyOf } from '../../text/patterns.ts';

/**
 * What one line of plain text looks like on its own. A `command` makes the lines after it output.
 * `unclear` lines take the side of their neighbours.
 */
export type LineKind = 'command' | 'code' | 'unclear' | 'prose';

/** Lines are judged by their start, which keeps the time linear however long they are. */
const SAMPLE_LENGTH = 240;

export const SHELL_PROMPT =
  /\[[\w.-]+@[\w.-]+[^\]\n]{0,60}\] ?[#$]|[\w.-]+@[\w.-]+:[~/]\S{0,60} ?[#$%]|\b(?:ba|z)?sh-[\d.]+[#$]/;

const COMMANDS = [
  new RegExp(`^(?:${SHELL_PROMPT.source})`),
  /^(?:~ ?)?[$#%] {1,2}[a-z./][\w./+-]*(?:\s|$)/,
  /^(?:\+{1,2} |sudo )[a-z/][\w./-]*(?: |$)|^(?:[A-Z][A-Z_\d]+=\S+ )+\S/,
  /^(?:dnf|yum|rpm|apt(?:-get)?|systemctl|journalctl|git|oc|kubectl|docker|podman|npm|pip3?|mvn|curl|ls|cat|grep|ssh)(?: [a-z][\w-]*){0,3} (?:--?[a-zA-Z]|\.?\/\w)/,
  // Any program, if it is given an option and then another or a path.
  /^[a-z][\w.+-]* --?[a-zA-Z]\S*(?: \S+)? (?:--?[a-zA-Z]|\/\w)(?!.* (?:and|or|but|to|the) )/,
  /^(?:cd|cp|mv|rm|ln|mkdir|chmod|chown|echo) (?:-[a-zA-Z]|[~.]?\/\w|["'$])|^[\w.-]+:\S{1,60} \w+\$ \S/,
  /^\$ \S|^(?:PS )?[A-Z]:\\[^>]{0,120}>|^>>> |^\((?:gdb|lldb|Pdb)\) /,
];

const MACHINE_OUTPUT = [
  // Stack traces
  /^at [\w$.<>/[\]-]+ ?(?:\[as \w+\] )?\(|^at \S+:\d+|^\.\.\. \d+ more$|^Caused by: /,
  /^Traceback \(most recent|^File ".+", line \d+|^#\d+ +(?:0x|\S+ \()|^goroutine \d+ \[|^\d+ +\S+\s+0x[\da-f]{6}/,
  /^(?:Uncaught )?[\w$.]+(?:Error|Exception)(?::|$)|^(?:panic|[Ff]atal|[Ee]rror|[Ww]arning|WARNING|E|W):\s/,
  /\[<[\da-f]{8,16}>\]/,
  // Compilers and other tools, which start a message with a place or with their own name
  /^[\w./+-]+:\d+(?::\d+)?: |^In file included from |^(?:\/[\w.@+-]+){2,}(?:: | in \S+ ?\()/,
  /^[\w./+-]+: (?:In [a-z ]+ ['‘`]|(?:fatal )?error: |warning: |\*\*\* )|^(?:\*\* )?\([\w.-]+:\d+\): /,
  /^Assertion failed: |^Bad exit status from |^CMake Error|^!(?:ENTRY|MESSAGE|STACK) /,
  /^make(?:\[\d+\])?: |^(?:~|\.\.?)?(?:\/[\w.@+-]+){2,}\/?$|^%(?:global|define|undefine|if|endif|files|build|install)(?: |$)(?!.* the )/,
  // Logs
  /^\[?\d{2,4}[-/]\d\d(?:[-/]\d\d)?[T ]\d\d:\d\d:\d\d|^\[?\d\d:\d\d:\d\d[\].,: ]|^\[ *\d+(?:\.\d{3,}|s)\]/,
  /^(?:[A-Z][a-z]{2} +){1,2}\d{1,2} \d\d:\d\d:\d\d |^[EWIF]\d{4} \d\d:|^[VDIWEF]\/[\w.-]+ *\(/,
  /^\[(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|SEVERE) ?\]|^(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL|SEVERE)\b[ :]/,
  /^\w+=\S+ \w+=\S|^\w+=(?:\w+:\/)?\/\S|^[\w.-]+\[\d+\]: |^(?:TASK|PLAY) \[|^MSG:|\*{20}/,
  // Listings, diffs, data and source
  /^(?:-\w,? )?--?[a-zA-Z][\w-]*(?:[ =][A-Z_<[]\S*)?(?: {3,}|\t)\S/,
  /^(?:[A-Z][A-Z()/_-]+ +){2,}[A-Z][A-Z()/_-]+$(?<=\b(?:NAME|AGE|STATUS|PID|ID|SIZE|TYPE)\b.*)/,
  /^[-dl][-r][-w][-xs][-r][-w][-xs][-r][-w][-xt]|^diff -|^@@ -\d|^(?:---|\+\+\+) [ab/]\S*\//,
  /^"[^"]+" ?: ?["{[\dtfn-]|^[{[]\s*["{]|^[{}[\]][\])},;]*$|^(?:apiVersion|kind|metadata|spec):/,
  /^<\/?[a-zA-Z?][^>]*>$|^<([a-z][\w:-]*)[^>]*>.*<\/\1>$|^#(?:include|define|import|!\/)/,
  /[)\]] ?\{$|\);(?: *\/\/.*)?$|^(?:var|let|const) \w+ ?=|^[\w.$[\]]+ ?= ?.+;$|^\}/,
];

const [COMMAND, OUTPUT] = [anyOf(COMMANDS), anyOf(MACHINE_OUTPUT)];

const FUNCTION_WORD =
  /\b(?:I|we|you|it|this|that|these|there|the|a|an|is|are|was|were|be|have|has|should|would|will|but|so|if|when|then|after|with|please|thanks)\b/gi;

/** Whether the line reads as a person's sentence: mostly plain words, some of them grammar. */
export function isSentence(line: string): boolean {
  const sample = line.slice(0, SAMPLE_LENGTH).trim();
  const grammar = sample.match(FUNCTION_WORD)?.length ?? 0;
  if (grammar === 0) return false;
  const tokens = sample.split(/\s+/);
  const words = tokens.filter((token) => /^[("']?\p{L}[\p{Ll}'’-]*[)"']?[.,;:!?]*$/u.test(token));
  return (
    words.length >= 3 &&
    words.length >= tokens.length * 0.6 &&
    grammar >= Math.min(2, tokens.length / 6)
  );
}

export function kindOfLine(line: string): LineKind {
  const trimmed = line.trim();
  const sample = trimmed.slice(0, SAMPLE_LENGTH);
  if (
    COMMAND.test(sample) &&
    !(/^[#%+a-z]/.test(sample) && !sample.includes('@') && isSentence(sample))
  )
    return 'command';
  if (OUTPUT.test(sample) && !(sample.endsWith(');') && isSentence(sample))) return 'code';
  return isSentence(sample) ? 'prose' : 'unclear';
}

/** Whether `unclear` lines look like a program's output: columns, or indented keys. */
export function isLaidOut(lines: string[]): boolean {
  const samples = lines.map((line) => line.slice(0, SAMPLE_LENGTH));
  const aligned = samples.filter((line) => /\S(?: {3,}|\t)\S|^(?: {2,}|\t)\S/.test(line)).length;
  const keyed = samples.filter((line) => /^\s*(?:- )?[a-z_][\w.-]*(?:: |:$|=)/.test(line)).length;
  return (
    (aligned >= 2 && aligned * 2 >= lines.length) || (keyed >= 3 && keyed >= lines.length * 0.7)
  );
}
