import { assign, bind, lookUp } from './assign.js';
import { branch, mergedNames, release, type Walk } from './branches.js';
import { call } from './calls.js';
import { anyEntry } from './collections.js';
import { evaluate } from './evaluate.js';
import { execute } from './execute.js';
import { methodOf } from './members.js';
import { contains, dotted, type Expression, type Handler, type Statement } from './syntax/tree.js';
import type { Exit, Trace } from './trace.js';
import { given, now, unknown } from './values.js';

/** Whether an exception of this type, as the source names it, includes what the memory raises. */
function coversMemory({ modules }: Trace, type: Expression | undefined): boolean {
  const isWide = (name: string): boolean => /^(Base)?Exception$/.test(name) || modules.engine.raises.test(name);
  return !type || contains(type, (node) => (node.is === 'name' || node.is === 'attribute') && isWide(node.name));
}

function catching(trace: Trace, isCaught: boolean, walk: Walk): Exit | undefined {
  const outer = trace.isCaught;
  trace.isCaught ||= isCaught;
  const exit = walk();
  trace.isCaught = outer;
  return exit;
}

/** Imports from the project or from its engine succeed where the agent runs, so their fallbacks are not used. */
function importsSurely(trace: Trace, body: Statement[]): boolean {
  return body.every((statement) => {
    if (statement.is !== 'from') return false;
    const values = statement.names.map(({ alias }) => lookUp(trace.scope, alias));
    return values.every(
      (value) =>
        value.is !== 'unknown' &&
        (value.is !== 'external' || value.name.startsWith(`${trace.modules.engine.package}.`)),
    );
  });
}

export function executeTry(
  trace: Trace,
  { body, handlers, otherwise, last }: Statement & { is: 'try' },
): Exit | undefined {
  const { scope } = trace;
  const before = new Map(scope.names);
  const start = now();
  const catcher = handlers.find(({ type }) => coversMemory(trace, type));
  const ended = catching(trace, catcher !== undefined && catcher.body.at(-1)?.is !== 'raise', () =>
    execute(trace, body),
  );
  if (handlers.length > 0) release(trace, start, 'raise');
  const handle = ([handler, ...rest]: Handler[]): Exit | undefined => {
    if (!handler) return ended ?? execute(trace, otherwise);
    const caught = (): Exit | undefined => {
      scope.names = mergedNames([before, scope.names]);
      if (handler.name) bind(trace, handler.name, unknown());
      return execute(trace, handler.body);
    };
    return branch(trace, unknown(), handler.line, caught, () => handle(rest));
  };
  const exit = handle(importsSurely(trace, body) ? [] : handlers);
  if (last.length === 0) return exit;
  // `finally` runs after the arms that left, too.
  const kept = trace.conditions.filter(({ born }) => born > start);
  trace.conditions = trace.conditions.filter(({ born }) => born < start);
  const final = execute(trace, last);
  trace.conditions.push(...kept);
  return final ?? exit;
}

export function executeWith(trace: Trace, { items, body }: Statement & { is: 'with' }): Exit | undefined {
  const managers = items.map(({ value, target }) => {
    const manager = evaluate(trace, value);
    const opener = methodOf(trace, manager, '__enter__') ?? methodOf(trace, manager, '__aenter__');
    const opened = opener ? call(trace, opener, given()) : manager;
    if (target) assign(trace, target, opened);
    return manager;
  });
  const isSuppressed = items.some(({ value }) => /(^|\.)suppress$/.test(dotted(value)) && coversMemory(trace, value));
  const exit = catching(trace, isSuppressed, () => execute(trace, body));
  for (const manager of managers.toReversed()) {
    const closer = methodOf(trace, manager, '__exit__') ?? methodOf(trace, manager, '__aexit__');
    if (closer) call(trace, closer, { positional: [anyEntry()], named: [] });
  }
  // A manager may swallow what its body raises.
  return exit === 'raise' ? undefined : exit;
}
