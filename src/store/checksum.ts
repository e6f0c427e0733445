import { hash } from 'node:crypto';

const CHECKSUM_LINE = /^checksum: (\w+)\n(?=---\n)/m;

// The letter keeps YAML from reading it as a number.
const checksumOf = (unsigned: string): string => `c${hash('sha256', unsigned).slice(0, 11)}`;

/** Ends the frontmatter with a digest of the whole page, by which an edit is noticed. */
export function sign(unsigned: string): string {
  return unsigned.replace('\n---\n', `\nchecksum: ${checksumOf(unsigned)}\n---\n`);
}

export function isGenerated(page: string): boolean {
  return /^(?:checksum|formatVersion): /m.test(page);
}

export function isEdited(page: string): boolean {
  return CHECKSUM_LINE.exec(page)?.[1] !== checksumOf(page.replace(CHECKSUM_LINE, ''));
}
