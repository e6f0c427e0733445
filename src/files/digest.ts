import { hash } from 'node:crypto';
import fs from 'node:fs';

export const digestOf = (content: string | Buffer): string =>
  hash('sha256', content, 'base64url').slice(0, 22);

export function digestOfFiles(files: string[]): string {
  return digestOf(files.map((file) => `${file} ${digestOf(fs.readFileSync(file))}`).join('\n'));
}
