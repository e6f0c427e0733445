import type { Nodes } from 'mdast';

/**
 * Rebuilds a tree from the top. `replace` gives the nodes that take a node's place, or `undefined`
 * to keep it and go on into its children. What is unchanged is shared with the old tree.
 */
export function transform<Node extends Nodes>(
  nodes: Node[],
  replace: (node: Nodes) => Nodes[] | undefined,
): Node[] {
  const result: Nodes[] = [];
  let isChanged = false;
  for (const node of nodes) {
    const replacement = replace(node);
    const children =
      !replacement && 'children' in node ? transform<Nodes>(node.children, replace) : undefined;
    if (replacement) for (const each of replacement) result.push(each);
    else
      result.push(
        children && children !== (node as { children: unknown }).children
          ? ({ ...node, children } as Nodes)
          : node,
      );
    isChanged ||= result.at(-1) !== node || (replacement?.length ?? 1) !== 1;
  }
  return isChanged ? (result as Node[]) : nodes;
}

export function forEachNode(nodes: Nodes[], visit: (node: Nodes) => void): void {
  for (const node of nodes) {
    visit(node);
    if ('children' in node) forEachNode(node.children, visit);
  }
}
