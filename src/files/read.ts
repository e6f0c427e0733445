import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import chardet from 'chardet';
import { InputError } from '../problems/diagnostic.ts';
import { MAX_FILE_BYTES } from '../problems/limits.ts';
import { displayPath } from './paths.ts';

export function readBytes(file: string): Buffer {
  const { size } = fs.statSync(file);
  if (size <= MAX_FILE_BYTES) return fs.readFileSync(file);
  throw new InputError({
    file: displayPath(file),
    message: `is ${Math.ceil(size / 1e6)} MB, over the limit of ${MAX_FILE_BYTES / 1e6} MB for one file`,
    hint: 'Export it in several parts; any number of files can be imported together.',
  });
}

/** Detecting an encoding is slow, so it is done only for invalid UTF-8, and on the first megabyte. */
export function decode(bytes: Buffer): string {
  const encoding = isUtf8(bytes) ? 'utf-8' : chardet.detect(bytes.subarray(0, 1_000_000));
  return new TextDecoder(encoding ?? undefined).decode(bytes);
}

export function readText(file: string): string {
  return decode(readBytes(file)).replaceAll('\r\n', '\n');
}
