import { parser as createParser } from 'sax';
import { InputError } from '../../problems/diagnostic.ts';
import { MAX_NESTING } from '../../problems/limits.ts';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
  line: number;
}

const CHUNK_LENGTH = 1 << 20;

/** The first element's name, past any declaration, comments and DTD. */
export function xmlRootName(text: string): string | undefined {
  if (!/^\s*</.test(text)) return undefined;
  const head = text
    .slice(0, 20_000)
    .replaceAll(/<!--[^]*?(?:-->|$)|<!DOCTYPE[^[>]*\[[^]*?(?:\]\s*>|$)/g, '');
  return /<([a-zA-Z][\w:-]*)/.exec(head)?.[1];
}

/**
 * Yields each element named in `recordNames` with the root that holds it, one at a time so that memory does
 * not grow with the file. Entities other than XML's own stay as written, and no DTD is read.
 */
export function* xmlRecords(
  text: string,
  recordNames: string[],
  file: string,
): Generator<{ record: XmlElement; root: XmlElement }> {
  const parser = createParser(true, {
    strictEntities: true,
    multipleDocuments: true,
    maxBufferLength: Infinity,
  });
  const open: XmlElement[] = [];
  let complete: { record: XmlElement; root: XmlElement }[] = [];
  let isAtEnd = false;

  const fail = (cause: string): never => {
    const place = `line ${parser.line + 1}, column ${parser.column}`;
    throw new InputError({
      file,
      place,
      message: `is not valid XML: ${cause}`,
      hint: 'Export it again.',
    });
  };
  const handlers: Partial<typeof parser> = {
    onerror(error) {
      const [cause = ''] = error.message.split('\n');
      if (/entity/i.test(cause) && !isAtEnd) parser.resume();
      else
        fail(
          isAtEnd
            ? `the file ends too early, inside <${open.at(-1)?.name ?? 'xml'}>`
            : cause.toLowerCase(),
        );
    },
    onopentag({ name, attributes }) {
      if (open.length >= MAX_NESTING)
        fail(`its elements are nested over ${MAX_NESTING} levels deep`);
      open.push({ name, attributes, children: [], text: '', line: parser.line + 1 });
    },
    ontext: addText,
    oncdata: addText,
    onclosetag() {
      const element = open.pop();
      if (element && recordNames.includes(element.name) && open.length <= 2 && open[0])
        complete.push({ record: element, root: open[0] });
      else if (element) open.at(-1)?.children.push(element);
    },
  };
  function addText(value: string): void {
    const element = open.at(-1);
    // `data` is an attachment's content, which is never published.
    if (element && element.name !== 'data') element.text += value;
  }
  Object.assign(parser, handlers);

  const content = text.trimStart();
  for (let start = 0; start < content.length; start += CHUNK_LENGTH) {
    parser.write(content.slice(start, start + CHUNK_LENGTH));
    yield* complete;
    complete = [];
  }
  isAtEnd = true;
  parser.close();
}

export function childrenNamed(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

export function childNamed(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((child) => child.name === name);
}

export function childText(parent: XmlElement | undefined, name: string): string | undefined {
  return childNamed(parent, name)?.text.trim() || undefined;
}
