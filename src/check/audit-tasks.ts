import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { memoisedByIdentity } from '../text/memo.ts';
import { type Leak, leaksIn, readableText, STRING_BREAK } from './leaks.ts';
import type { MaskingSettings } from '../settings/masking.ts';
import { type Block, textOf } from '../markup/nodes.ts';
import { parseDocument } from '../markup/parse.ts';
import { urlsIn } from '../markup/transform.ts';
import { readBody, type StoredPage } from '../store/read.ts';
import type { Header } from '../bug/page.ts';
import { Masker } from '../privacy/masking/masker.ts';

interface ScanSetting {
  masking: MaskingSettings;
  /** Every version on the site. A version such as 3.5.5.26 must not be reported as an IP address. */
  versions: string[];
}

const maskerFor = memoisedByIdentity(
  (setting: ScanSetting) => new Masker(setting.masking, setting),
);

const textWithLinks = (blocks: Block[]): string => [textOf(blocks), ...urlsIn(blocks)].join('\n');

/** Finds unmasked secrets in one bug's stored page. Also returns the page's text as one line. */
export function scanBug(
  { bug, record, page, article }: Header & { page: StoredPage; article: Block[] },
  setting: ScanSetting,
): { text: string; leaks: Leak[] } {
  const { report, attachments, discussion } = readBody(page, record);
  const notes = [bug.releaseNote, bug.workaround, bug.cause].map((note) =>
    parseDocument(note ?? ''),
  );
  const posts = discussion.posts.map(({ blocks }) => blocks);
  const whole = [
    bug.title,
    bug.reporter,
    bug.assignee,
    bug.sourceUrl,
    ...(bug.changes ?? []),
    ...(bug.labels ?? []),
    ...[report, attachments, article, ...notes, ...posts].map(textWithLinks),
  ].join(STRING_BREAK);
  return { text: whole.replaceAll(/\s+/g, ' '), leaks: leaksIn(whole, maskerFor(setting)) };
}

/** Finds unmasked secrets in one file of the built site. */
export function scanFile(file: string, setting: ScanSetting): Leak[] {
  const bytes = fs.readFileSync(file);
  const content = bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes;
  return leaksIn(readableText(file, new TextDecoder().decode(content)), maskerFor(setting));
}

export const scanBugTask = { module: import.meta.url, run: scanBug };
export const scanFileTask = { module: import.meta.url, run: scanFile };
