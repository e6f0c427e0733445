import { paths } from '../addresses/paths.ts';
import { type Manifest, searchPaths } from '../search/index-format.ts';
import type { BugAnswer, ScanData } from '../search/known-lines.ts';
import type { Load } from '../search/query/reader.ts';
import { SearchSession } from '../search/query/session.ts';
import { InputError } from '../problems/diagnostic.ts';
import { filterValue } from '../site/search.ts';
import type { Answer } from '../versions/answer.ts';
import { type LogInput, readLogs } from './read-logs.ts';
import { Scanner } from './scanner.ts';

export interface ScanOptions {
  /** Only the bugs of this product. */
  product?: string;
  /** Gives each match its verdict for this version. */
  version?: string;
  /** Also reports lines that show no trouble, and merely stand in a log that a bug quotes. */
  all?: boolean;
}

export interface ScanMatch extends BugAnswer {
  url: string;
  file: string;
  /** Where the line first stands, counted from 1. */
  line: number;
  /** How many lines of all the logs are this one. */
  count: number;
  /** `exact`: nothing differs but what varies between machines. */
  match: 'exact' | 'partial';
  /** The line is in many bugs, is a stack frame or shows no trouble, so it says little about this one. */
  isWeak: boolean;
  text: string;
  /** The line as the bug has it. */
  bugLine: string;
  verdict?: Answer;
}

export interface Scan {
  /** The most telling first. A bug comes again only for another of its errors, in another file. */
  matches: ScanMatch[];
  files: number;
  lines: number;
  /** Lines so long that only their start was compared. */
  cutLines: number;
  binaryFiles: number;
  /** Files that could not be read to their end. */
  failures: { file: string; reason: string }[];
}

/** A site's index, on disk or published. */
export interface ScanSource {
  load: Load;
  siteUrl: string;
}

/** Everything is loaded before a log is opened, so what is loaded cannot depend on one. */
export async function scanLogs(
  { load, siteUrl }: ScanSource,
  inputs: LogInput[],
  options: ScanOptions,
): Promise<Scan> {
  const manifest = await load<Manifest>(searchPaths.manifest);
  const { lines, answers } = await load<ScanData>(searchPaths.scanData(manifest));
  const { items, verdict } = await new SearchSession(load).results({
    q: '',
    product: filterValue(manifest, 'product', options.product),
    mine: options.version,
    fixed: 'shown',
  });
  if (options.version && !verdict)
    throw new InputError({
      message: 'Name the product whose version is meant.',
      hint: `The products are: ${manifest.facets.product.values.slice(0, 20).join(', ') || 'none'}.`,
    });
  if (verdict?.objection) throw new InputError({ message: verdict.objection });
  const wanted = new Set(items.map(({ bug }) => bug));

  const scanner = new Scanner(lines, Boolean(options.all));
  const tally: Pick<Scan, 'files' | 'binaryFiles' | 'failures'> = {
    files: 0,
    binaryFiles: 0,
    failures: [],
  };
  await readLogs(inputs, {
    onText(name, text) {
      tally.files++;
      return scanner.read(name, text);
    },
    onBinary: () => tally.binaryFiles++,
    onFailure(file, reason) {
      // A fault in a stream is met again by each reader that it feeds.
      if (!tally.failures.some((each) => each.file === file)) tally.failures.push({ file, reason });
    },
  });

  const matches = scanner
    .results()
    .filter(({ bug }) => wanted.has(bug))
    .map(({ bug, file, line, count, fit, isWeak, text, bugLine }): ScanMatch => {
      const answer = answers[bug] as BugAnswer;
      return {
        ...answer,
        url: siteUrl + paths.bug(answer.id),
        file,
        line,
        count,
        match: fit === 'exact' ? 'exact' : 'partial',
        isWeak,
        text,
        bugLine,
        verdict: verdict && (verdict.of(bug) ?? 'unknown'),
      };
    });
  return { matches, lines: scanner.lines, cutLines: scanner.cutLines, ...tally };
}
