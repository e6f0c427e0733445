import { type Block, text } from './nodes.ts';
import { transform } from './transform.ts';

const ATTRIBUTE = /(?<![$%{])\{([a-z][\w-]*)\}/gi;

/** A release note in a tracker is written for the product's AsciiDoc, and uses its attributes. */
export function fillAttributes(
  note: Block[],
  attributes: Record<string, string>,
): { blocks: Block[]; missing: string[] } {
  const missing = new Set<string>();
  const fill = (written: string, name: string): string => {
    if (Object.hasOwn(attributes, name)) return attributes[name] ?? '';
    missing.add(written);
    return written;
  };
  const blocks = transform(note, (node) =>
    node.type === 'text' ? [text(node.value.replace(ATTRIBUTE, fill))] : undefined,
  );
  return { blocks, missing: [...missing] };
}
