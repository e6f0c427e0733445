import { isLaidOut, kindOfLine, type LineKind } from './line-kind.ts';

export interface LineRun {
  isCode: boolean;
  lines: string[];
}

/** `Output from the server:` or `Here it is`: a person's words leading into what follows. */
const isLeadIn = (line: string): boolean =>
  /^[A-Z][^=\t{};]*$/.test(line) && !/\S {2,}\S/.test(line);

const PROMPTED = /^\s*(?:[+(]|.{0,120}[$#%>] )/;

/** Divides lines that have no blank line between them into prose and code. */
export function splitRuns(
  lines: string[],
  judge: (line: string) => LineKind = kindOfLine,
): LineRun[] {
  const kinds = lines.map(judge);
  const isCode = kinds.map((kind) => kind === 'command' || kind === 'code');

  // What a command prints, and what stands between two lines of code, may read like a sentence.
  const lastCode = isCode.lastIndexOf(true);
  for (const [index, line] of lines.entries()) {
    if (!isCode[index - 1] || isCode[index]) continue;
    // A command without a prompt was typed into the text, so its output seldom follows.
    const followsCommand = kinds[index - 1] === 'command' && PROMPTED.test(lines[index - 1] ?? '');
    const isSpoken =
      kinds[index] === 'prose' && /^[A-Z]/.test(line) && !/^[\w ]{1,20}: /.test(line);
    const introducesMore =
      isLeadIn(line) && line.endsWith(':') && line.includes(' ') && index < lastCode;
    isCode[index] = followsCommand ? !introducesMore : !isSpoken && !introducesMore;
  }
  for (let index = lines.length - 2; index >= 0; index--) {
    const line = lines[index] ?? '';
    const leadsIntoOutput = isCode[index + 1] && kinds[index + 1] !== 'command';
    // An indented label heads a part of the output.
    const isLabel = line.endsWith(':') && !line.startsWith('  ');
    if (leadsIntoOutput && kinds[index] === 'unclear' && !isLeadIn(line) && !isLabel)
      isCode[index] = true;
  }

  const runs: LineRun[] = [];
  let start = 0;
  for (let end = 1; end <= lines.length; end++) {
    if (end < lines.length && isCode[end] === isCode[start]) continue;
    const run = lines.slice(start, end);
    runs.push(
      ...(isCode[start]
        ? [{ isCode: true, lines: run }]
        : splitListing(run, kinds.slice(start, end))),
    );
    start = end;
  }
  return runs;
}

/** Finds output that is recognisable only as a whole, after the sentences that introduce it. */
function splitListing(lines: string[], kinds: LineKind[]): LineRun[] {
  let start = kinds.lastIndexOf('prose') + 1;
  if (isLeadIn(lines[start] ?? '') && lines[start]?.endsWith(':')) start++;
  if (!isLaidOut(lines.slice(start))) return [{ isCode: false, lines }];
  return [
    { isCode: false, lines: lines.slice(0, start) },
    { isCode: true, lines: lines.slice(start) },
  ].filter((run) => run.lines.length > 0);
}
