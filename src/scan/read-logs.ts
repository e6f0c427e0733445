import fs from 'node:fs';
import path from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { describeSystemError } from '../files/errors.ts';
import { type Bytes, type Packed, unpackerFor } from './unpack.ts';

/** A path, or a log that is already at hand. */
export type LogInput = string | { name: string; content: string | Bytes };

export interface Limits {
  /** A `.tar.gz` is two levels. */
  depth: number;
  /** What one file may unpack to, counted at every level. */
  bytes: number;
}

const LIMITS: Limits = { depth: 6, bytes: 20e9 };

export interface LogListener {
  /** Must read the text to its end. */
  onText: (name: string, text: AsyncIterable<string>) => Promise<void>;
  onBinary: (name: string) => void;
  onFailure: (name: string, reason: string) => void;
}

const HEAD_BYTES = 1024;

/** The start of a stream after any NUL bytes, the whole of it still to be read, and the function that closes it. */
async function peek(bytes: Bytes): Promise<[head: Buffer, whole: Bytes, close: () => unknown]> {
  const chunks = bytes[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    // A log that was emptied while it was open starts with a hole, which reads as NUL bytes.
    const start = head.length > 0 ? 0 : value.findIndex((byte) => byte !== 0);
    if (start >= 0) head = Buffer.concat([head, value.subarray(start)]);
  }
  async function* whole(): Bytes {
    yield head;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  return [head, whole(), () => chunks.return?.()];
}

async function* decode(bytes: Bytes, encoding: BufferEncoding): AsyncIterable<string> {
  const decoder = new StringDecoder(encoding);
  for await (const chunk of bytes) yield decoder.write(chunk);
  yield decoder.end();
}

async function* once(text: string): AsyncIterable<string> {
  yield text;
}

function reasonFor(error: unknown): string {
  const { syscall, message } = error as NodeJS.ErrnoException;
  // zlib has numbers of its own, which are not the system's.
  return (syscall && describeSystemError(error)?.problems[0]?.message) || message;
}

/** Reads one file, with all that is packed in it. */
async function readFile(file: Packed, listener: LogListener, limits: Limits): Promise<void> {
  let unpacked = 0;
  async function* counted(bytes: Bytes): Bytes {
    for await (const chunk of bytes) {
      unpacked += chunk.length;
      if (unpacked > limits.bytes) throw new Error(`it unpacks to over ${limits.bytes / 1e9} GB`);
      yield chunk;
    }
  }

  async function read(packed: Packed, depth: number): Promise<void> {
    const [head, bytes, close] = await peek(depth > 0 ? counted(packed.bytes) : packed.bytes);
    try {
      const unpack = unpackerFor(head);
      if (unpack) {
        if (depth >= limits.depth) throw new Error(`it is packed over ${limits.depth} levels deep`);
        for await (const inner of unpack({ ...packed, bytes }))
          await readOrReport(inner, depth + 1);
      } else if (head[0] === 0xff && head[1] === 0xfe)
        await listener.onText(packed.name, decode(bytes, 'utf16le'));
      else if (head.subarray(0, HEAD_BYTES).includes(0)) listener.onBinary(packed.name);
      else await listener.onText(packed.name, decode(bytes, 'utf8'));
    } finally {
      await close();
    }
  }

  async function readOrReport(packed: Packed, depth: number): Promise<void> {
    try {
      await read(packed, depth);
    } catch (error) {
      // One damaged file does not keep the rest of an archive from being read, but the limit does.
      if (depth > 0 && unpacked > limits.bytes) throw error;
      listener.onFailure(packed.name, reasonFor(error));
    }
  }
  await readOrReport(file, 0);
}

async function readPath(name: string, listener: LogListener, limits: Limits): Promise<void> {
  const stats = fs.statSync(name);
  if (!stats.isDirectory()) {
    const bytes = fs.createReadStream(name, { highWaterMark: 2 ** 18 });
    return readFile({ name, bytes, path: stats.isFile() ? name : undefined }, listener, limits);
  }
  // A bundle's links lead to its own files again, or out of it to this machine's.
  const names = fs
    .readdirSync(name, { withFileTypes: true })
    .filter((entry) => entry.isFile() || entry.isDirectory())
    .map((entry) => path.join(name, entry.name));
  for (const each of names.toSorted())
    await readPath(each, listener, limits).catch((error) =>
      listener.onFailure(each, reasonFor(error)),
    );
}

/** Gives the listener every text in the inputs, one after another. A path that is not there throws. */
export async function readLogs(
  inputs: LogInput[],
  listener: LogListener,
  limits = LIMITS,
): Promise<void> {
  for (const input of inputs) {
    if (typeof input === 'string') await readPath(input, listener, limits);
    else if (typeof input.content === 'string')
      await listener.onText(input.name, once(input.content));
    else await readFile({ name: input.name, bytes: input.content }, listener, limits);
  }
}
