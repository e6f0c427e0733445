import type { Nodes } from 'mdast';

/**
 * Rebuilds a tree from the top. `replace` gives the nodes that take a node's place, or `undefined`
 * to keep it and go on into its children. What is unchanged is shared with the old tree.
 */
export function transform<Node extends Nodes>(
  nodes: Node[],
  replace: (node: Nodes) => Nodes[] | undefined,
): Node[] {
  // Most walks change nothing, so the list is copied only at the first change.
  let result: Nodes[] | undefined;
  for (let index = 0; index < nodes.length; index++) {
    const node: Nodes = nodes[index] as Node;
    let replacement = replace(node);
    if (!replacement && 'children' in node) {
      const children = transform<Nodes>(node.children, replace);
      if (children !== node.children) replacement = [{ ...node, children } as Nodes];
    }
    if (!replacement || (replacement.length === 1 && replacement[0] === node)) result?.push(node);
    else {
      result ??= nodes.slice(0, index);
      for (const each of replacement) result.push(each);
    }
  }
  return (result as Node[] | undefined) ?? nodes;
}

export function forEachNode(nodes: Nodes[], visit: (node: Nodes) => void): void {
  for (const node of nodes) {
    visit(node);
    if ('children' in node) forEachNode(node.children, visit);
  }
}

export function urlsIn(nodes: Nodes[]): string[] {
  const urls: string[] = [];
  forEachNode(nodes, (node) => void (node.type === 'link' && urls.push(node.url)));
  return urls;
}
