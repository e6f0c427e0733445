/** Shapes of a program's complaint, most telling first. The group `message` is what to show. */
const ERROR_SHAPES: [strength: number, shape: RegExp][] = [
  [
    5,
    /(?<message>(?:Uncaught |Unhandled )?(?<![\w$.])[\w$.]*[A-Za-z](?:Error|Exception|Fault): +\S.{3,})/,
  ],
  [
    5,
    /(?<message>Terminating app due to uncaught exception.+|SELinux is preventing \S+ from .+|avc: +denied .+|\b(?:panic|Kernel panic|BUG|Oops)(?::| -) \S.{5,})/,
  ],
  [5, /^(?:MSG: )?(?<message>.{0,400}\bThe error was: .+)/],
  [
    4,
    /(?:error|message|says?|saying|with|shows?|get|got)(?: message)?(?: like| of)?:? ["“](?<message>[^"”]*\b(?:error|fail\w*|cannot|can't|could not|couldn't|unable|invalid|denied|not found|exception|no such)\b[^"”]*)["”]/i,
  ],
  [4, /(?:^|\s)(?<message>[\w./+-]+:\d+(?::\d+)?: (?:fatal )?error: .+)/],
  [
    4,
    /(?:^|[\]\s:])(?<message>(?:[Ee]rror|ERROR|[Ff]atal(?:(?: \w+)? error)?|FATAL)(?: \w{1,3}\d+| from \w+(?: \(\w+\))?|\[\w+\])?: +(?!function|\[\S+\]: FAILED)\S+ \S.{3,})/,
  ],
  [
    3,
    /(?:^|[:\]] +|\b(?:Failed|Err)[A-Z]\w+ +|\t)(?<message>(?:Failed to|Unable to|Cannot|Could not|Couldn't|Can't) [a-z]+\b(?=.*(?:: \S| \S*[/_]\w|["'][\w-]*[\d._][\w.-]*["'])).{10,})/,
  ],
  [
    3,
    /(?:^|\d[\]Z]? +|\] +)(?:ERROR|FATAL|SEVERE|CRITICAL) +(?:\[[^\]]*\] *)*(?:- )?(?<message>\S+ +\S+ .{8,})/,
  ],
  [3, /\[(?:ERROR|FATAL|SEVERE) ?\][\s:]*(?<message>\S+ +\S+ .{8,})/],
  [
    3,
    /(?<message>(?:Assertion|assertion) .{3,200} failed.*|undefined (?:reference to|symbol:) .+|nothing provides .+ needed by .+)/,
  ],
  [
    2,
    /^(?:Exception in thread "[^"]*" |Caused by: |.*[\])]: +)?(?<message>(?:[a-z]\w*\.)+[A-Z]\w*(?:Error|Exception))\s*$/,
  ],
  [
    2,
    /^\s*(?<message>(?:\S+: .{0,200}: ?|\S+: )(?:No such file or directory|Permission denied|command not found|Connection refused|Operation not permitted|Invalid argument)\.?)\s*$/,
  ],
  [
    2,
    /(?:^|\] |\d )\s*(?<message>Segmentation fault(?: +\(core dumped\).*)?|Fatal signal \d+ \(\w+\).*|.{0,80} killed by SIG[A-Z]+)\s*$/,
  ],
];

const HINT =
  /error|exception|fault|fail|fatal|unable|cannot|can't|could|panic|oops|bug:|denied|no such|not found|refused|permitted|invalid|undefined|nothing provides|preventing|killed|severe|critical|warn|timed? ?out|too many|crash|abort|assert|unexpected|missing|illegal/i;

/** Source code that raises or prints an error is not an error that someone saw. */
const SOURCE_CODE =
  /\b(?:throw|raise|catch|except|function|return|alert|printf?|println)\b ?[(\w]|\.(?:error|log|info|debug|warn)\(/;

const MAX_LINE = 1000;

export interface ErrorMessage {
  message: string;
  start: number;
  strength: number;
}

/** A quick test that lets through far more than errors, and misses few. */
export function mayBeError(line: string): boolean {
  return HINT.test(line.length > MAX_LINE ? line.slice(0, MAX_LINE) : line);
}

export function locateError(fullLine: string): ErrorMessage | undefined {
  const line = fullLine.slice(0, MAX_LINE);
  if (!mayBeError(line)) return undefined;
  for (const [strength, shape] of ERROR_SHAPES) {
    const message = shape.exec(line)?.groups?.message;
    if (!message) continue;
    const start = line.indexOf(message);
    const isSource = SOURCE_CODE.test(line.slice(0, start)) || /["'] ?\+ ?\w|\);\s*$/.test(message);
    return isSource ? undefined : { message: message.trim(), start, strength };
  }
  return undefined;
}

const DENIAL =
  /(?:\b(?:not|never|no longer|no more|without)|n['’]t|\bcannot) (?:\w+ ){0,2}(?:see(?!m)|find|found|get|got|observe|hit|show|appear|reproduce)\w*\b[^.\n]{0,80}(?::\s*\n)?[^.\n]{0,30}$|\bno (?:more |such )?(?:errors?|messages?)\b[^.\n]{0,30}(?::\s*\n)?$/i;

/** Whether the words before an error say that it was not seen. */
export function isErrorDenied(before: string): boolean {
  return DENIAL.test(before.slice(-200));
}
