import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Finding } from './finding.ts';

// `filter-comments` would let a bug's own text switch masking off. The rules for URLs would mask
// a whole address, where ours mask its password and leave the rest to be read.
const LEFT_OUT = /filter-comments|basicauth|database-connection-string/;

let ranges: (readonly [number, number])[] = [];

// secretlint's own runner is asynchronous and made for files, so its rules are called directly.
const context = {
  createTranslator: () => () => '',
  report: ({ range }: { range: readonly [number, number] }) => ranges.push(range),
};

/** What every token of a rule holds. Rules are slow to start; one that is not listed always runs. */
const MARKS: Record<string, RegExp> = {
  '1password': /ops_/,
  anthropic: /sk-ant/,
  aws: /secret_?access/i,
  cloudflare: /cf[a-z]{1,3}_/,
  databricks: /dapi/,
  docker: /dckr_/,
  figma: /fig[a-z]_/,
  github: /gh[a-z]_|github_/,
  gitlab: /gl[a-z]{2,6}-/,
  grafana: /gl[a-z]{1,3}_/,
  groq: /gsk_/,
  'hashicorp-vault': /hv[a-z]\./,
  huggingface: /hf_/,
  linear: /lin_/,
  notion: /ntn_/,
  npm: /npm_/,
  openai: /sk-/,
  privatekey: /PRIVATE KEY/,
  sendgrid: /SG\./,
  shopify: /shp[a-z]{2}_/,
  slack: /xox|xapp|slack/i,
  stripe: /k_(?:live|test)_/,
  tailscale: /tskey-/,
  vercel: /vc[a-z]_/,
};

const scanners = rules
  .filter(({ meta }) => !LEFT_OUT.test(meta.id))
  .map((rule) => ({
    mark: MARKS[rule.meta.id.replace('@secretlint/secretlint-rule-', '')],
    scanner: rule.create(context as never, {}),
  }));

/** Every vendor's token has a long run of letters and digits, so only text near one is scanned. */
const LONG_RUN = /(?<![\w+/-])[\w+/-]{20,}/g;
const MARGIN = 120;

/** Finds the tokens of GitHub, AWS, Slack and the other services that secretlint knows. */
export function findVendorTokens(text: string): Finding[] {
  const findings: Finding[] = [];
  LONG_RUN.lastIndex = 0;
  for (let match; (match = LONG_RUN.exec(text));) {
    const { 0: run, index } = match;
    const offset = Math.max(0, index - MARGIN);
    const isPath =
      /^[\w-]{0,19}(?:\/[\w-]{0,19})+$/.test(run) && !/[a-z][A-Z]\w*\d|\d[a-z]*[A-Z]/.test(run);
    if (isPath || !/[\d_]/.test(run)) continue;
    const content = text.slice(offset, index + Math.min(run.length, 4000) + MARGIN);
    ranges = [];
    for (const { mark, scanner } of scanners) {
      if (!mark || mark.test(content))
        void scanner.file?.({ content, filePath: '', ext: '' } as never);
    }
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
