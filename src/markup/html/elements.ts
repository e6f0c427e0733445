import type { Element, Nodes } from 'hast';

export function forEachElement(node: Nodes, visit: (element: Element) => void): void {
  if (node.type === 'element') visit(node);
  if ('children' in node) for (const child of node.children) forEachElement(child, visit);
}

/** A task list's box has no label of its own, so a screen reader could not say what it means. */
export function labelCheckbox({ tagName, properties }: Element): void {
  if (tagName === 'input' && properties.type === 'checkbox' && properties.disabled)
    properties.ariaLabel ??= 'Done';
}
