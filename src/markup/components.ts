import type { Nodes } from 'mdast';
import type { MdxJsxFlowElement } from 'mdast-util-mdx-jsx';
import type { Block } from './nodes.ts';

/** The whole set of components that a generated page uses. Their attributes are always literal. */
export type ComponentName = 'Comment' | 'Attachments' | 'Fold';

export function component(
  name: ComponentName,
  attributes: Record<string, string | undefined>,
  children: Block[],
): MdxJsxFlowElement {
  return {
    type: 'mdxJsxFlowElement',
    name,
    attributes: Object.entries(attributes).flatMap(([key, value]) =>
      value === undefined ? [] : { type: 'mdxJsxAttribute', name: key, value },
    ),
    children,
  };
}

export function isComponent(
  node: Nodes,
  name: ComponentName,
): node is MdxJsxFlowElement & { name: ComponentName } {
  return node.type === 'mdxJsxFlowElement' && node.name === name;
}

export function attributeOf(element: MdxJsxFlowElement, name: string): string | undefined {
  const value = element.attributes.find((each) => 'name' in each && each.name === name)?.value;
  return typeof value === 'string' ? value : undefined;
}

/** Leaves out folded text, which repeats what was said elsewhere. */
export function unfolded(blocks: Block[]): Block[] {
  return blocks.filter((block) => !isComponent(block, 'Fold'));
}
