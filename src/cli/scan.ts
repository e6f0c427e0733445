import { styleText } from 'node:util';
import { STATE_NAMES } from '../bug/state.ts';
import { cleanLine, cleanText } from '../markup/clean.ts';
import {
  type Scan,
  scanLogs,
  type ScanMatch,
  type ScanOptions,
  type ScanSource,
} from '../scan/scan.ts';
import { splitAtDifferences } from '../search/query/compare-lines.ts';
import { MAX_LINE } from '../search/signature.ts';
import { siteUrlOf } from '../settings/site-folder.ts';
import { openLocalIndex } from '../site/local-index.ts';
import { plural } from '../text/plural.ts';
import { say } from './messages.ts';
import type { Run } from './run.ts';

export interface ScanFlags extends ScanOptions {
  from?: string;
  failOnMatch?: boolean;
}

const MATCHED = 3;
const MAX_SHOWN = 300;

/** A CI runner takes `##[…]` anywhere in a line, and `::` at its start, for a command. */
const inert = (line: string): string => line.replaceAll(/##(?=\w*\[)/g, '# #');

const shortened = (text: string): string =>
  text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;

function quoted(label: string, text: string | undefined): string[] {
  if (!text) return [];
  const lines = cleanText(text).trim().split('\n');
  return [`    ${label}:`, ...lines.map((line) => `    > ${line}`.trimEnd())];
}

/** A bug's best match, and its others. */
type BugMatches = [ScanMatch, ...ScanMatch[]];

const describePlace = ({ file, line, count }: ScanMatch): string =>
  `${cleanLine(file).replace(/^::/, './::')}:${line}${count > 1 ? ` (${plural(count, 'time')})` : ''}`;

function describeBug([match, ...others]: BugMatches, version: string | undefined): string[] {
  const { id, title, state, fixedIn, verdict, url } = match;
  const standing =
    state === 'fixed' && fixedIn?.length ? `Fixed in ${fixedIn.join(', ')}` : STATE_NAMES[state];
  const marked = splitAtDifferences(match.bugLine, match.text).map((part, index) =>
    index % 2 ? `«${part}»` : part,
  );
  return [
    `  ${styleText('bold', cleanLine(id))}  ${cleanLine(title)}`,
    `    ${cleanLine([`${match.match} match`, standing, verdict && `${version}: ${verdict}`].filter(Boolean).join(' · '))}`,
    ...(match.match === 'partial'
      ? [`    The bug has: ${shortened(cleanLine(marked.join('')))}`]
      : []),
    ...(others.length > 0
      ? [`    Its other lines: ${shortened(others.map(describePlace).join(', '))}`]
      : []),
    ...quoted('Cause', match.cause),
    ...quoted('Workaround', match.workaround),
    ...(URL.canParse(url) ? [`    ${cleanLine(url)}`] : []),
  ];
}

/** One line of a log, with its bugs. */
function describeLine(found: BugMatches[], version: string | undefined): string {
  const [first] = found[0] as BugMatches;
  const ids = shortened(cleanLine(found.map(([{ id }]) => id).join(', ')));
  const bugs = first.isWeak
    ? [`  Says little, but is in ${plural(found.length, 'bug')}: ${ids}`]
    : found.flatMap((matches) => describeBug(matches, version));
  return inert(
    [
      styleText('cyan', describePlace(first)),
      `  > ${shortened(cleanLine(first.text))}`,
      ...bugs,
      '\n',
    ].join('\n'),
  );
}

function summarise(matches: ScanMatch[], { files, lines, binaryFiles, cutLines }: Scan): string {
  const telling = matches.filter(({ isWeak }) => !isWeak);
  const exact = telling.filter(({ match }) => match === 'exact').length;
  const others = [
    telling.length > exact &&
      `${plural(telling.length - exact, 'partial match', 'partial matches')}`,
    matches.length > telling.length &&
      `${matches.length - telling.length} by lines that say little`,
  ].filter(Boolean);
  return [
    `${plural(exact, 'known bug')} in ${plural(lines, 'line')} of ${plural(files, 'file')}${others.map((each) => `; ${each}`).join('')}.`,
    binaryFiles > 0 && `Skipped ${plural(binaryFiles, 'binary file')}.`,
    cutLines > 0 &&
      `Compared only the first ${plural(MAX_LINE, 'character')} of ${plural(cutLines, 'line')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

async function sourceFor({ site, report }: Run, address: string | undefined): Promise<ScanSource> {
  if (address) return (await import('../scan/published.ts')).publishedSource(address);
  return { load: await openLocalIndex(site, report), siteUrl: siteUrlOf(site) };
}

export async function scan(run: Run, paths: string[], flags: ScanFlags): Promise<Scan> {
  const inputs = paths.map((name) =>
    name === '-' ? { name: 'standard input', content: process.stdin } : name,
  );
  const result = await scanLogs(await sourceFor(run, flags.from), inputs, flags);
  const found = [...Map.groupBy(result.matches, ({ id }) => id).values()] as BugMatches[];
  const byLine = Map.groupBy(found, ([{ file, line }]) => `${line} ${file}`);
  for (const ofLine of byLine.values()) run.print(describeLine(ofLine, flags.version));
  for (const { file, reason } of result.failures)
    run.report({ severity: 'error', file, message: `was not read to its end: ${reason}` });
  say(
    summarise(
      found.map(([best]) => best),
      result,
    ),
  );
  if (flags.failOnMatch && result.matches.some(({ match, isWeak }) => match === 'exact' && !isWeak))
    process.exitCode = MATCHED;
  return result;
}
