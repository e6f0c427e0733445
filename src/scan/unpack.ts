// Opens compressed files and archives, within one another too, as streams.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Duplex, pipeline, Readable } from 'node:stream';
import { createGunzip, createZstdDecompress } from 'node:zlib';

export type Bytes = AsyncIterable<Uint8Array>;

export interface Packed {
  /** That of a file in an archive continues the archive's: `sos.tar.gz/var/log/messages`. */
  name: string;
  bytes: Bytes;
  /** Set for a plain file on disk. */
  path?: string;
}

/** A failure reaches whoever reads the result. */
const through = (bytes: Bytes, transform: Duplex): Bytes => pipeline(bytes, transform, () => {});

async function* unxz({ name, bytes }: Packed): AsyncGenerator<Packed> {
  const { XzReadableStream } = (await import('xz-decompress')).default;
  yield {
    name,
    bytes: new XzReadableStream(Readable.toWeb(Readable.from(bytes)) as ReadableStream),
  };
}

const inside = (archive: string, entry: string): string =>
  `${archive}/${entry.replace(/^(?:\.?\/)+/, '')}`;

async function* untar({ name, bytes }: Packed): AsyncGenerator<Packed> {
  const entries = (await import('tar-stream')).extract();
  through(bytes, entries as unknown as Duplex);
  for await (const entry of entries) {
    const chunks = (entry as Bytes)[Symbol.asyncIterator]();
    // Without `return`, a reader that stops early does not close the whole archive.
    const rest = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
    if (entry.header.type === 'file') yield { name: inside(name, entry.header.name), bytes: rest };
    for await (const _ of rest);
  }
}

/** A zip file's table of contents is at its end, so one that comes as a stream is first saved. */
async function* unzip({ name, bytes, path: file }: Packed): AsyncGenerator<Packed> {
  if (!file) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bugbook-'));
    try {
      await fs.promises.writeFile(path.join(folder, 'zip'), bytes);
      return yield* unzip({ name, bytes, path: path.join(folder, 'zip') });
    } finally {
      fs.rmSync(folder, { recursive: true, force: true });
    }
  }
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js');
  const options = { checkCrc32: true, useWebWorkers: false };
  const reader = new ZipReader(new BlobReader(await fs.openAsBlob(file)), options);
  for await (const entry of reader.getEntriesGenerator()) {
    if (entry.directory) continue;
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const content = Readable.fromWeb(readable as never);
    entry.getData(writable).catch((error: Error) => content.destroy(error));
    yield { name: inside(name, entry.filename), bytes: content };
  }
}

type Unpacker = (packed: Packed) => Iterable<Packed> | AsyncIterable<Packed>;

const FORMATS: [start: RegExp, unpack: Unpacker][] = [
  [/^[^]{257}ustar[\0 ]/, untar],
  [
    /^\x1f\x8b/,
    ({ name, bytes }) => [{ name, bytes: through(bytes, createGunzip({ chunkSize: 2 ** 18 })) }],
  ],
  [
    /^\x28\xb5\x2f\xfd/,
    ({ name, bytes }) => [{ name, bytes: through(bytes, createZstdDecompress()) }],
  ],
  [/^\xfd7zXZ/, unxz],
  [/^PK\x03\x04/, unzip],
  [
    /^(?:BZh\d1AY|7z\xbc\xaf|Rar!\x1a)/,
    () => {
      throw new Error('bzip2, 7z and RAR are not read, so unpack it first');
    },
  ],
];

/** Goes by a file's first bytes, since logs are named in every way. */
export const unpackerFor = (head: Buffer): Unpacker | undefined =>
  FORMATS.find(([start]) => start.test(head.toString('latin1', 0, 300)))?.[1];
