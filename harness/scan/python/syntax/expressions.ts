import { childOf, inside, split, without, type Node } from './nodes.js';
import { stringOf } from './strings.js';
import { NONE, OPAQUE, type Argument, type Comprehension, type Expression, type Parameter } from './tree.js';

/** One expression, which may be starred, or a tuple written without brackets. */
export function expressionsOf(nodes: Node[]): Expression {
  if (nodes.length === 0) return NONE;
  return nodes.some(({ type }) => type === ',') ? { is: 'list', items: split(nodes).map(itemOf) } : itemOf(nodes);
}

function itemOf([first, second]: Node[]): Expression {
  return first?.text === '*' ? { is: 'star', of: expressionOf(second) } : expressionOf(first);
}

export function expressionOf(node: Node | undefined): Expression {
  if (!node) return OPAQUE;
  const { children, line, text } = node;
  const [first, second, third] = children;
  switch (node.type) {
    case 'VariableName':
      return { is: 'name', name: text };
    case 'None':
      return NONE;
    case 'Boolean':
      return { is: 'constant', value: text === 'True' };
    case 'Number':
      return numberOf(text);
    case 'String':
    case 'FormatString':
      return stringOf(node, replacementOf);
    case 'ContinuedString':
      return { is: 'text', parts: children.map(expressionOf) };
    case 'MemberExpression':
      return memberOf(node);
    case 'CallExpression':
      return { is: 'call', callee: expressionOf(first), arguments: argumentsOf(second), line };
    case 'ParenthesizedExpression':
      return expressionsOf(inside(node));
    case 'AwaitExpression':
      return expressionOf(second);
    case 'TupleExpression':
    case 'ArrayExpression':
    case 'SetExpression':
      return { is: 'list', items: split(inside(node)).map(itemOf), isSet: node.type === 'SetExpression' };
    case 'DictionaryExpression':
      return { is: 'dict', entries: split(inside(node)).map(entryOf) };
    case 'ComprehensionExpression':
    case 'ArrayComprehensionExpression':
    case 'SetComprehensionExpression':
    case 'DictionaryComprehensionExpression':
      return comprehensionOf(inside(node), node);
    case 'BinaryExpression': {
      const operator = children.slice(1, -1).map((word) => word.text);
      const [left, right] = [expressionOf(first), expressionOf(children.at(-1))];
      return { is: 'binary', operator: operator.join(' '), left, right, line };
    }
    case 'UnaryExpression':
      if (first?.type === 'not') return { is: 'not', of: expressionOf(second) };
      return second?.type === 'Number' ? numberOf(text) : { is: 'opaque', parts: [expressionOf(second)] };
    case 'ConditionalExpression': {
      const [yes, test, no] = [expressionOf(first), expressionOf(third), expressionOf(children[4])];
      return { is: 'conditional', test, yes, no, line };
    }
    case 'NamedExpression':
      return { is: 'walrus', name: first?.text ?? '', value: expressionOf(third) };
    case 'LambdaExpression': {
      const body = [{ is: 'return' as const, value: expressionOf(children.at(-1)), line }];
      return { is: 'lambda', definition: { name: 'lambda', line, parameters: parametersOf(node), body } };
    }
    case 'YieldExpression':
    case 'YieldStatement':
      return { is: 'yield', value: expressionsOf(without(children, 'yield', 'from')), isFrom: second?.type === 'from' };
    default:
      return { is: 'opaque', parts: children.map(expressionOf) };
  }
}

function numberOf(text: string): Expression {
  const value = Number(text.replace(/[_\s]/g, ''));
  return Number.isFinite(value) ? { is: 'constant', value } : OPAQUE;
}

/** A conversion or a format changes the text, so the part is no longer known. */
function replacementOf(node: Node): Expression {
  const parts = inside(node).filter(({ text }) => text !== '!s');
  if (parts.length === 1) return expressionOf(parts[0]);
  return { is: 'opaque', parts: parts.map(expressionOf) };
}

function memberOf(node: Node): Expression {
  const { children, line } = node;
  const of = expressionOf(children[0]);
  if (children[1]?.type === '.') return { is: 'attribute', of, name: children[2]?.text ?? '', line };
  const subscript = childOf(node, 'Subscript');
  const parts = subscript ? inside(subscript) : inside(node).slice(1);
  const slice = parts[0]?.type === 'Slice' ? parts[0].children : parts;
  if (!slice.some(({ type }) => type === ':')) return { is: 'index', of, index: expressionsOf(parts), line };
  const bounds: (Expression | undefined)[] = [undefined];
  for (const part of slice) {
    if (part.type === ':') bounds.push(undefined);
    else bounds[bounds.length - 1] = expressionOf(part);
  }
  return { is: 'slice', of, bounds };
}

function entryOf([first, second, third]: Node[]): { key?: Expression; value: Expression } {
  if (first?.text === '**') return { value: expressionOf(second) };
  return { key: expressionOf(first), value: expressionOf(third) };
}

function comprehensionOf(nodes: Node[], { line, type }: Node): Comprehension {
  const runs: Node[][] = [[]];
  for (const node of without(nodes, 'async')) {
    if (node.type === 'for' || node.type === 'if') runs.push([]);
    runs.at(-1)?.push(node);
  }
  const [head = [], ...rest] = runs;
  const clauses = rest.map(([word, ...run]) => {
    if (word?.type === 'if') return { source: expressionsOf(run) };
    const [target = [], source = []] = split(run, 'in');
    return { target: expressionsOf(target), source: expressionsOf(source) };
  });
  const { key, value } = type.startsWith('Dictionary') ? entryOf(head) : { key: undefined, value: namedOf(head) };
  return { is: 'comprehension', key, item: value, clauses, isSet: type.startsWith('Set'), line };
}

function namedOf(run: Node[]): Expression {
  const [first, second, third] = run;
  return first && second?.text === ':=' ? { is: 'walrus', name: first.text, value: expressionOf(third) } : itemOf(run);
}

export function argumentsOf(list: Node | undefined): Argument[] {
  const nodes = inside(list);
  if (list && nodes.some(({ type }) => type === 'for')) return [{ value: comprehensionOf(nodes, list) }];
  return split(nodes).map((run) => {
    const [first, second, third] = run;
    if (first?.text === '*' || first?.text === '**') return { spread: first.text, value: expressionOf(second) };
    return second?.text === '=' ? { name: first?.text, value: expressionOf(third) } : { value: namedOf(run) };
  });
}

export function parametersOf(owner: Node): Parameter[] {
  let isKeywordOnly = false;
  return split(inside(childOf(owner, 'ParamList'))).flatMap((run) => {
    const mark = run[0]?.text;
    const spread = mark === '*' || mark === '**' ? mark : undefined;
    if (spread) isKeywordOnly = true;
    const name = run.find(({ type }) => type === 'VariableName');
    if (!name) return [];
    const type = run.find((node) => node.type === 'TypeDef');
    const annotation = type && expressionOf(type.children.at(-1));
    const fallback = run.some((node) => node.type === 'AssignOp') ? expressionOf(run.at(-1)) : undefined;
    return [{ name: name.text, line: name.line, spread, isKeywordOnly, annotation, fallback }];
  });
}
