import { plural } from '../../text/plural.ts';
import { find } from './dom.ts';
import type { HeldLog } from './held-log.ts';

/** A text box with more than this in it makes the whole page slow. */
const MAX_IN_BOX = 50_000;
const MAX_BYTES = 200e6;

const countLines = (text: string): number => text.split('\n').length;

async function readLog(file: File): Promise<string> {
  const [first, second] = await file.slice(0, 2).bytes();
  let size = 0;
  const bounded = new TransformStream<BufferSource, BufferSource>({
    transform(chunk, stream) {
      if ((size += chunk.byteLength) > MAX_BYTES) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  const isPacked = first === 0x1f && second === 0x8b;
  const bytes = isPacked
    ? file.stream().pipeThrough(new DecompressionStream('gzip'))
    : file.stream();
  const text = new TextDecoder(first === 0xff && second === 0xfe ? 'utf-16' : 'utf-8')
    .decode(await new Response(bytes.pipeThrough(bounded)).arrayBuffer())
    // A log that was emptied while it was open starts with a hole.
    .replace(/^\0+/, '');
  if (!/\S/.test(text) || text.slice(0, 1024).includes('\0')) throw new TypeError();
  return text.replace(/\r?\n$/, '');
}

export function sayOfLog(message: string): void {
  find('[data-log-status]').textContent = message;
}

async function joinFiles(chosen: File[]): Promise<HeldLog | undefined> {
  const texts = await Promise.all(chosen.map((file) => readLog(file).catch(() => undefined)));
  const unread = chosen.filter((_, index) => texts[index] === undefined).map(({ name }) => name);
  sayOfLog(
    unread.length > 0
      ? `Not read: ${unread.join(', ')}. This page takes text and gzip files of up to ${MAX_BYTES / 1e6} MB; “bugbook scan” reads archives.`
      : '',
  );
  let next = 1;
  const files = chosen.flatMap(({ name }, index) => {
    const [text, start] = [texts[index], next];
    if (text === undefined) return [];
    next += countLines(text);
    return { name, start };
  });
  const text = texts.filter((each) => each !== undefined).join('\n');
  return files.length > 0 ? { text, files } : undefined;
}

/** Hands over the files that are dropped or chosen, and the pastes that are too long for the box. */
export function acceptLogs(input: HTMLTextAreaElement, onLog: (log: HeldLog) => void): void {
  const take = async (files: FileList | null | undefined): Promise<void> => {
    const log = await joinFiles([...(files ?? [])]);
    if (log) onLog(log);
  };
  const chooser = find<HTMLInputElement>('[data-log-files]');
  find('[data-choose-log]').addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', () => take(chooser.files).then(() => (chooser.value = '')));
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') void take(event.dataTransfer.files);
    });
  }
  const { placeholder } = input;
  input.dataset.prompt = placeholder;
  input.addEventListener('input', () => {
    input.placeholder = placeholder;
    sayOfLog('');
  });
  input.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text') ?? '';
    if (text.length <= MAX_IN_BOX) return;
    event.preventDefault();
    onLog({ text, files: [] });
  });
}

/** Puts a query in the box or, if it is too long, says there what it is. */
export function showQuery(input: HTMLTextAreaElement, query: string): void {
  const fits = query.length <= MAX_IN_BOX;
  input.value = fits ? query : '';
  input.placeholder = fits
    ? (input.dataset.prompt ?? '')
    : `A log of ${plural(countLines(query), 'line')}. Type to search afresh`;
}
