import type { SyntaxNode, Tree } from '@lezer/common';

/** A node of the parser's tree, with its text and its children at hand. */
export interface Node {
  type: string;
  text: string;
  from: number;
  line: number;
  children: Node[];
}

/** The tree without its comments and error marks, and the line of the first error. */
export function nodesOf(tree: Tree, source: string): { top: Node; errorLine?: number } {
  let line = 1;
  let counted = 0;
  let errorLine: number | undefined;
  const convert = (node: SyntaxNode): Node => {
    for (; counted < node.from; counted++) if (source[counted] === '\n') line++;
    if (node.type.isError) errorLine ??= line;
    const made: Node = { type: node.name, text: source.slice(node.from, node.to), from: node.from, line, children: [] };
    for (let child = node.firstChild; child; child = child.nextSibling) {
      const converted = convert(child);
      if (!child.type.isError && child.name !== 'Comment') made.children.push(converted);
    }
    return made;
  };
  return { top: convert(tree.topNode), errorLine };
}

/** The runs of nodes between separators. The parser leaves commas and keywords in a flat list. */
export function split(nodes: Node[], separator = ','): Node[][] {
  const runs: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === separator) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs.filter((run) => run.length > 0);
}

export function without(nodes: Node[], ...types: string[]): Node[] {
  return nodes.filter((node) => !types.includes(node.type));
}

export function childOf(node: Node | undefined, type: string): Node | undefined {
  return node?.children.find((child) => child.type === type);
}

/** The children between a node's brackets. */
export function inside(node: Node | undefined): Node[] {
  return without(node?.children ?? [], '(', ')', '[', ']', '{', '}');
}
