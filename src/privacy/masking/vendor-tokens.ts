import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Finding } from './finding.ts';

// `filter-comments` would let a bug's own text switch masking off. The rules for URLs would mask
// a whole address, where ours mask its password and leave the rest to be read. That for AWS is
// slow, and ours find the same keys.
const UNUSED_RULES = /filter-comments|basicauth|database-connection-string|rule-aws/;

let ranges: (readonly [number, number])[] = [];

// secretlint's own runner is asynchronous and made for files, so its rules are called directly.
// They get only the part of its context that they use today, which is why its version is pinned.
const context = {
  createTranslator: () => () => '',
  report: ({ range }: { range: readonly [number, number] }) => ranges.push(range),
};
const scanners = rules
  .filter(({ meta }) => !UNUSED_RULES.test(meta.id))
  .map((rule) => rule.create(context as never, {}));

/** Every vendor's token has a long run of letters and digits, so only text near one is scanned. */
const LONG_RUN = /(?:^|[^\w+/-])([\w+/-]{20,})/g;
const MARGIN = 120;

/** Finds the tokens of GitHub, Slack and the other services that secretlint knows. */
export function findVendorTokens(text: string): Finding[] {
  const findings: Finding[] = [];
  LONG_RUN.lastIndex = 0;
  for (let run; (run = LONG_RUN.exec(text)?.[1]);) {
    const index = LONG_RUN.lastIndex - run.length;
    const offset = Math.max(0, index - MARGIN);
    const isPath =
      /^[\w-]{0,19}(?:\/[\w-]{0,19})+$/.test(run) && !/[a-z][A-Z]\w*\d|\d[a-z]*[A-Z]/.test(run);
    if (isPath || !/[\d_]/.test(run)) continue;
    const content = text.slice(offset, index + Math.min(run.length, 4000) + MARGIN);
    ranges = [];
    for (const scanner of scanners)
      void scanner.file?.({ content, filePath: '', ext: '' } as never);
    findings.push(
      ...ranges.map(([start, end]): Finding => ({
        rule: 'token',
        start: offset + start,
        end: offset + end,
      })),
    );
  }
  return findings;
}
