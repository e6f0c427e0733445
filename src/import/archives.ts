import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from '../problems/diagnostic.ts';
import { MAX_FILE_BYTES } from '../problems/limits.ts';
import { ascending } from '../text/order.ts';
import { isHidden } from '../files/list.ts';
import { displayPath } from '../files/paths.ts';
import type { InputFile } from './inputs.ts';

/** A file's bytes. The path of a packed file continues that of its archive: `bugs.zip/1.xml`. */
export interface Content extends Pick<InputFile, 'path' | 'isNamed'> {
  bytes: Buffer;
}

/** Office documents are zip files too, and name one of these parts near their start. */
const OFFICE_PART =
  /\[Content_Types\]\.xml|_rels\/|docProps\/|xl\/work(?:book|sheets)|word\/document|mimetypeapplication\//;

/** The files in a gzip or zip archive, or else the file itself. Nothing is written to disk. */
export async function* unpack(
  { path: file, isNamed }: InputFile,
  bytes: Buffer,
  limit = MAX_FILE_BYTES,
): AsyncGenerator<Content> {
  const whole = { path: file, isNamed, bytes };
  const head = bytes.toString('latin1', 0, 200);
  try {
    if (head.startsWith('\x1f\x8b')) yield gunzip(whole, limit);
    else if (head.startsWith('PK\x03\x04') && !OFFICE_PART.test(head)) yield* unzip(whole, limit);
    else yield whole;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(file, limit);
    throw new InputError({
      file: displayPath(file),
      message: `cannot be unpacked: ${message.toLowerCase()}`,
      hint: 'Download it again or, if it has a password, unpack it first.',
    });
  }
}

function tooLarge(file: string, limit: number): InputError {
  return new InputError({
    file: displayPath(file),
    message: `is over the limit of ${limit / 1e6} MB for one file once unpacked`,
    hint: 'Pack it in several parts; any number of files can be imported together.',
  });
}

function gunzip({ path: file, isNamed, bytes }: Content, limit: number): Content {
  return {
    path: path.join(file, path.basename(file).replace(/\.gz$/i, '')),
    isNamed,
    bytes: gunzipSync(bytes, { maxOutputLength: limit }),
  };
}

async function* unzip(archive: Content, limit: number): AsyncGenerator<Content> {
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js');
  const options = { checkCrc32: true, useWebWorkers: false };
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(archive.bytes)), options);
  const entries = await reader.getEntries();
  const files = entries
    .flatMap((entry) => (entry.directory ? [] : entry))
    .map((entry) => ({
      entry,
      names: entry.filename.split(/[/\\]/).filter((name) => name !== '.'),
    }))
    .filter(({ names }) => !names.some(isHidden))
    .toSorted((a, b) => ascending(a.entry.filename, b.entry.filename));
  // The library stops at an entry that outgrows its stated size, so these sizes can be trusted.
  if (files.reduce((sum, { entry }) => sum + entry.uncompressedSize, 0) > limit)
    throw tooLarge(archive.path, limit);
  for (const { entry, names } of files) {
    yield {
      path: path.join(archive.path, ...names),
      // Treat an archive of several files like a folder: an unreadable file is only a warning.
      isNamed: archive.isNamed && files.length === 1,
      bytes: Buffer.from(await entry.arrayBuffer()),
    };
  }
}
