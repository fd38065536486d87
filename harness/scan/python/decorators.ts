import { call } from './calls.js';
import { evaluate } from './evaluate.js';
import { dotted, type Expression } from './syntax/tree.js';
import type { Trace } from './trace.js';
import { given, namedIn, optionsOf, textOf, type Closure, type Given, type Value } from './values.js';

const ROLES: Record<string, Closure['role']> = {
  staticmethod: 'staticmethod',
  classmethod: 'classmethod',
  property: 'property',
  'functools.cached_property': 'property',
  'contextlib.contextmanager': 'contextmanager',
  'contextlib.asynccontextmanager': 'contextmanager',
};

/** The engine's decorator, from whichever package its version keeps it in. */
export function isToolDecorator(value: Value): boolean {
  return value.is === 'external' && /(^|\.)tool$/.test(value.name);
}

export function asTool(target: Closure, description: string): Closure {
  return { ...target, tool: { description, source: target.tool?.source ?? target.wrapped ?? target } };
}

/** `tool(description=...)`, or `tool(function)`. */
export function callTool(passed: Given): Value {
  const first = passed.positional[0]?.value;
  const description = textOf(namedIn(passed, 'description') ?? first) ?? '';
  return first?.is === 'function' ? asTool(first, description) : { is: 'toolDecorator', description };
}

function functionIn(value: Value): Closure | undefined {
  const functions = optionsOf(value).filter((option) => option.is === 'function');
  return functions.find(({ tool }) => tool) ?? functions[0];
}

/** A function under its decorators. One that was not read is taken to pass the call through. */
export function decorate(trace: Trace, written: Closure, decorators: Expression[]): Closure {
  return decorators.reduceRight((target, expression): Closure => {
    if (expression.is === 'attribute' && expression.name === 'setter')
      return { ...(functionIn(evaluate(trace, expression.of)) ?? target), setter: target };
    const decorator = evaluate(trace, expression);
    if (decorator.is === 'external' && Object.hasOwn(ROLES, decorator.name))
      return { ...target, role: ROLES[decorator.name] };
    const result = decorator.is === 'unknown' ? undefined : functionIn(call(trace, decorator, given(target)));
    const made = result && result !== target ? { ...result, wrapped: written } : target;
    const tool = made.tool ?? target.tool;
    if (tool) return { ...made, tool: { ...tool, source: written } };
    if (!/(^|\.)tool$/.test(dotted(expression))) return made;
    // The name decides when the source of the decorator does not, as when it is imported by a computed name.
    const described =
      expression.is === 'call' ? expression.arguments.find(({ name }) => name === 'description') : undefined;
    return asTool(target, (described && textOf(evaluate(trace, described.value))) ?? '');
  }, written);
}
