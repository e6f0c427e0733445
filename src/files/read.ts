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

/** Encodings that chardet knows and Node does not. Binary files often pass for the first. */
const UNDECODABLE = /^(?:UTF-32|ISO-2022-(?:KR|CN))/;

/** Detecting an encoding is slow, so it is done only for invalid UTF-8, and on the first megabyte. */
export function decode(bytes: Buffer): string {
  const guesses = isUtf8(bytes) ? [] : chardet.analyse(bytes.subarray(0, 1_000_000));
  return new TextDecoder(guesses.find(({ name }) => !UNDECODABLE.test(name))?.name).decode(bytes);
}

export function readText(file: string): string {
  return decode(readBytes(file)).replaceAll('\r\n', '\n');
}
