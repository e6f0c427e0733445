const CAPITAL_HEADER =
  /(?<=^| )(?:NAME|NAMESPACE|PID|USER|ID|REPOSITORY|UNIT|LASTSEEN)(?: [A-Z][A-Z()/_%-]+){2,20}(?= |$)/g;
const RULED_HEADER = /(?<=^| )-{3,}(?: -{3,}){2,20}(?= |$)/g;
const DURATION = /^(?:\d+[smhdy])+$/;

const shapeOf = (token: string | undefined): string =>
  DURATION.test(token ?? '') ? 'duration' : /^\d/.test(token ?? '') ? 'number' : 'word';

/** Puts column headers, and each row under them, on lines of their own. */
export function breakTables(line: string): string[] {
  const parts = line.replace(CAPITAL_HEADER, '\n$&\n').replace(RULED_HEADER, '\n$&\n').split('\n');
  // Odd parts are headers or rules, and each is followed by its rows.
  return parts
    .flatMap((part, index) => {
      const [previous, next] = [parts[index - 1], parts[index + 1]];
      const tokens = part.trim().split(' ');
      if (index % 2 === 1) return [part];
      const headerStart = next?.startsWith('-') ? -next.split(' ').length : tokens.length;
      const [body, header] = [tokens.slice(0, headerStart), tokens.slice(headerStart)];
      const rows = previous ? splitRows(body, previous.split(' ')) : [body];
      return [...rows, header].map((row) => row.join(' '));
    })
    .filter(Boolean);
}

function splitRows(tokens: string[], columns: string[]): string[][] {
  const rows: string[][] = [];
  let start = 0;
  while (start < tokens.length) {
    const end = rowEnd(tokens, start, columns) ?? tokens.length;
    rows.push(tokens.slice(start, end));
    start = end;
  }
  return rows;
}

function rowEnd(tokens: string[], start: number, columns: string[]): number | undefined {
  const startsLikeFirstRow = (index: number): boolean =>
    [0, 1, 2].every((offset) => shapeOf(tokens[index + offset]) === shapeOf(tokens[offset]));

  // Cells may be empty or hold spaces, so a distinctive first or last column counts for more.
  if (shapeOf(tokens[0]) === 'duration') {
    for (let end = start + 3; end < tokens.length; end++) if (startsLikeFirstRow(end)) return end;
    return undefined;
  }
  if (columns.at(-1) === 'AGE') {
    const age = tokens
      .slice(start, start + columns.length + 3)
      .findIndex((token) => DURATION.test(token));
    return age < 0 ? undefined : start + age + 1;
  }
  return startsLikeFirstRow(start) ? start + columns.length : undefined;
}

const KEY = /^[A-Za-z][\w.-]*:$/;
const MAX_VALUE_TOKENS = 12;

/** Breaks a run of three or more `Key: value` pairs before each key. */
export function breakKeyRuns(line: string): string {
  const tokens = line.split(' ');
  const keys = tokens.flatMap((token, index) => (KEY.test(token) ? [index] : []));
  const isNear = (at: number): boolean =>
    (keys[at + 1] ?? Infinity) - (keys[at] ?? -Infinity) <= MAX_VALUE_TOKENS;
  const isInRun = (at: number): boolean =>
    [at - 2, at - 1, at].some((first) => isNear(first) && isNear(first + 1));

  const starts = new Set<number>();
  for (const [at, key] of keys.entries()) {
    if (!isInRun(at)) continue;
    const start = keyStart(tokens, key, keys[at - 1] ?? -2);
    // `Deploy with these parameters:` ends a sentence; it is not the run's first key.
    const endsSentence = !isNear(at - 1) && /^[a-z]+:$/.test(tokens[key] ?? '') && start > 1;
    if (!endsSentence) starts.add(start);
  }
  return tokens
    .map((token, index) => (index === 0 ? '' : starts.has(index) ? '\n' : ' ') + token)
    .join('');
}

/** `Restart Count:` takes in the capitalised word before it, unless that is the previous key's value. */
function keyStart(tokens: string[], key: number, previousKey: number): number {
  const [before = '', last = ''] = tokens.slice(Math.max(key - 1, 0), key + 1);
  if (key === 0 || !/^(?!True|False)[A-Z][A-Za-z]*$/.test(before) || !/^[A-Z]/.test(last))
    return key;
  return key - 1 > previousKey + 1 || last === 'ID:' ? key - 1 : key;
}
