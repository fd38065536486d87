import { unique } from '../../../json/lists.js';
import { conditionOf, partsOf, type Expression } from '../project/condition.js';
import type { Node } from '../project/tree.js';
import { rootName } from './grades.js';

/** These name a variable of their own, as `x` in `items.all(x, x > 0)`. */
const MACRO = /^(all|exists|exists_one|map|filter)$/;

const pathOf = (part: Expression | undefined): string[] => (part?.kind === 'name' ? [part.path] : []);

function partsIn(node: Node | undefined): Expression[] {
  const condition = node && conditionOf(node);
  return condition?.kind === 'expression' ? partsOf(condition.expression) : [];
}

/** The variables that a condition reads. Prose reads none. */
export function namesRead(node: Node | undefined): string[] {
  const parts = partsIn(node);
  const bound = parts.flatMap((part) =>
    part.kind === 'call' && MACRO.test(part.name) ? pathOf(part.operands[1]) : [],
  );
  return unique(parts.flatMap(pathOf)).filter((name) => !bound.includes(rootName(name)));
}

/** The variables that a condition tests for being missing: `x IS NOT SET`, `x == null` or `x != true`. */
export function namesWanted(node: Node | undefined): string[] {
  return partsIn(node).flatMap((part) => {
    if (part.kind === 'not') return part.operand.kind === 'set' ? pathOf(part.operand.operand) : [];
    if (part.kind !== 'compare' || part.right.kind !== 'value') return [];
    const { operator, left, right } = part;
    return (operator === '!=' && right.value === true) || (operator === '==' && right.value === null)
      ? pathOf(left)
      : [];
  });
}

/** The variables that a template shows. What stands inside a block such as `{{#if x}}` may be meant to be absent. */
export function namesShown(template: string): string[] {
  const plain = template.replace(/\{\{\s*#.*\{\{\s*\/\w+\s*\}\}/s, '');
  return unique([...plain.matchAll(/\{\{\s*([A-Za-z_][\w.]*)\s*(?:\|[^{}]*)?\}\}/g)].map(([, name]) => name!));
}
