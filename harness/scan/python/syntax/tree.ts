import type { Scalar } from '../../../model/json.js';

/** Python's syntax, cut down to what decides which keys a tool reaches. `await` is dropped. */
export type Expression =
  | { is: 'name'; name: string }
  | { is: 'constant'; value: Scalar | null }
  | { is: 'text'; parts: Expression[] }
  | { is: 'attribute'; of: Expression; name: string; line: number }
  | { is: 'index'; of: Expression; index: Expression; line: number }
  | { is: 'slice'; of: Expression; bounds: (Expression | undefined)[] }
  | { is: 'call'; callee: Expression; arguments: Argument[]; line: number }
  | { is: 'list'; items: Expression[]; isSet?: boolean }
  | { is: 'star'; of: Expression }
  | { is: 'dict'; entries: { key?: Expression; value: Expression }[] }
  | Comprehension
  | { is: 'binary'; operator: string; left: Expression; right: Expression; line: number }
  | { is: 'not'; of: Expression }
  | { is: 'conditional'; test: Expression; yes: Expression; no: Expression; line: number }
  | { is: 'walrus'; name: string; value: Expression }
  | { is: 'lambda'; definition: Definition }
  | { is: 'yield'; value: Expression; isFrom: boolean }
  | { is: 'opaque'; parts: Expression[] };

export interface Comprehension {
  is: 'comprehension';
  key?: Expression;
  item: Expression;
  /** A clause with no target is an `if`. */
  clauses: { target?: Expression; source: Expression }[];
  isSet: boolean;
  line: number;
}

export interface Argument {
  name?: string;
  spread?: '*' | '**';
  value: Expression;
}

export interface Parameter {
  name: string;
  line: number;
  spread?: '*' | '**';
  isKeywordOnly: boolean;
  annotation?: Expression;
  fallback?: Expression;
}

export interface Definition {
  name: string;
  line: number;
  parameters: Parameter[];
  body: Statement[];
}

export type Statement = { line: number } & (
  | { is: 'expression'; value: Expression }
  | { is: 'assign'; targets: Expression[]; value?: Expression }
  | { is: 'update'; target: Expression; operator: string; value: Expression }
  | { is: 'delete'; targets: Expression[] }
  | { is: 'return' | 'raise'; value: Expression }
  | { is: 'break' | 'continue' }
  | { is: 'if'; test: Expression; yes: Statement[]; no: Statement[] }
  | { is: 'loop'; target?: Expression; source: Expression; body: Statement[]; otherwise: Statement[] }
  | { is: 'try'; body: Statement[]; handlers: Handler[]; otherwise: Statement[]; last: Statement[] }
  | { is: 'with'; items: { value: Expression; target?: Expression }[]; body: Statement[] }
  | { is: 'def'; definition: Definition; decorators: Expression[] }
  | { is: 'class'; name: string; bases: Expression[]; body: Statement[] }
  | { is: 'import'; module: string; alias?: string }
  | { is: 'from'; level: number; module: string; names: { name: string; alias: string }[] }
  | { is: 'global' | 'nonlocal'; names: string[] }
);

export interface Handler {
  line: number;
  /** Absent for a bare `except`. */
  type?: Expression;
  name?: string;
  body: Statement[];
}

export const NONE: Expression = { is: 'constant', value: null };
export const OPAQUE: Expression = { is: 'opaque', parts: [] };

/** Whether anything in the tree passes `test`, without looking inside what passes `skip`. */
export function contains(
  tree: unknown,
  test: (node: Expression | Statement) => boolean,
  skip?: (node: Expression | Statement) => boolean,
): boolean {
  if (typeof tree !== 'object' || tree === null) return false;
  if ('is' in tree) {
    if (skip?.(tree as Expression)) return false;
    if (test(tree as Expression)) return true;
  }
  return Object.values(tree).some((part) => contains(part, test, skip));
}

/** `a.b.c` for a chain of names, looking through calls, and an empty text for anything else. */
export function dotted(expression: Expression): string {
  if (expression.is === 'name') return expression.name;
  if (expression.is === 'call') return dotted(expression.callee);
  return expression.is === 'attribute' ? `${dotted(expression.of)}.${expression.name}` : '';
}
