import type { Nodes } from 'mdast';

/**
 * Rebuilds a tree from the top. `replace` gives the nodes that take a node's place, or `undefined`
 * to keep it and go on into its children.
 */
export function transform<Node extends Nodes>(
  nodes: Node[],
  replace: (node: Nodes) => Nodes[] | undefined,
): Node[] {
  return nodes.flatMap(
    (node) =>
      replace(node) ??
      ('children' in node ? { ...node, children: transform<Nodes>(node.children, replace) } : node),
  ) as Node[];
}

export function forEachNode(nodes: Nodes[], visit: (node: Nodes) => void): void {
  for (const node of nodes) {
    visit(node);
    if ('children' in node) forEachNode(node.children, visit);
  }
}
