import { assign, bind, scopeOf } from './assign.js';
import { branch } from './branches.js';
import { closureOf } from './calls.js';
import { defineClass } from './classes.js';
import { anyEntry, asFound, callCollection, itemsOf, remove } from './collections.js';
import { decorate } from './decorators.js';
import { evaluate } from './evaluate.js';
import { executeTry, executeWith } from './handlers.js';
import { executeImport } from './imports.js';
import { loop } from './loops.js';
import { narrowing } from './narrow.js';
import { operate } from './operators.js';
import type { Expression, Statement } from './syntax/tree.js';
import type { Exit, Trace } from './trace.js';
import { given, isCollection, optionsOf, unknown } from './values.js';

export function execute(trace: Trace, block: Statement[]): Exit | undefined {
  for (const statement of block) {
    trace.step();
    trace.frame.line = statement.line;
    const exit = executeOne(trace, statement);
    if (exit) return exit;
  }
  return undefined;
}

function executeIf(trace: Trace, test: Expression, line: number, yes: Statement[], no: Statement[]): Exit | undefined {
  const { arm, forget } = narrowing(trace, test);
  const exit = branch(
    trace,
    evaluate(trace, test),
    line,
    arm(true, () => execute(trace, yes)),
    arm(false, () => execute(trace, no)),
  );
  forget();
  return exit;
}

function executeLoop(
  trace: Trace,
  { target, source, body, otherwise, line }: Statement & { is: 'loop' },
): Exit | undefined {
  const after = otherwise.length > 0 ? () => execute(trace, otherwise) : undefined;
  if (!target) return loop(trace, [anyEntry()], line, () => executeIf(trace, source, line, body, []), after);
  return loop(
    trace,
    itemsOf(asFound(trace, evaluate(trace, source))),
    line,
    (item) => {
      assign(trace, target, item);
      return execute(trace, body);
    },
    after,
  );
}

function executeOne(trace: Trace, statement: Statement): Exit | undefined {
  const { frame, scope } = trace;
  switch (statement.is) {
    case 'expression':
      evaluate(trace, statement.value);
      break;
    case 'assign': {
      const value = statement.value && evaluate(trace, statement.value);
      if (value) for (const target of statement.targets) assign(trace, target, value);
      break;
    }
    case 'update': {
      const { target, operator } = statement;
      const [old, value] = [evaluate(trace, target), evaluate(trace, statement.value)];
      // A tuple is not changed in place, and one that is module state must stay as it is.
      const isInPlace = isCollection(old) && old.born > trace.born && (operator === '+' || operator === '|');
      if (isInPlace && old.is !== 'list') callCollection(trace, old, 'update', given(value));
      else assign(trace, target, operate(trace, operator, old, value));
      break;
    }
    case 'delete':
      for (const target of statement.targets) {
        if (target.is !== 'index' && target.is !== 'slice') continue;
        const index = target.is === 'index' ? evaluate(trace, target.index) : unknown();
        for (const of of optionsOf(evaluate(trace, target.of))) {
          if (isCollection(of)) remove(trace, of, of.is === 'dict' ? index : unknown());
          else if (of.is === 'memory') trace.escape();
        }
      }
      break;
    case 'return':
      frame.returns.push(evaluate(trace, statement.value));
      return 'return';
    case 'raise':
      evaluate(trace, statement.value);
      return 'raise';
    case 'break':
    case 'continue':
      frame.loop?.[statement.is].push(new Map(scope.names));
      return statement.is;
    case 'if':
      return executeIf(trace, statement.test, statement.line, statement.yes, statement.no);
    case 'loop':
      return executeLoop(trace, statement);
    case 'try':
      return executeTry(trace, statement);
    case 'with':
      return executeWith(trace, statement);
    case 'def':
      bind(
        trace,
        statement.definition.name,
        decorate(trace, closureOf(trace, statement.definition), statement.decorators),
      );
      break;
    case 'class':
      bind(trace, statement.name, defineClass(trace, statement));
      break;
    case 'import':
    case 'from':
      executeImport(trace, statement);
      break;
    case 'global':
    case 'nonlocal':
      for (const name of statement.names) {
        const owner = statement.is === 'global' ? scope.module.scope : scopeOf(scope.parent, name);
        if (owner && owner !== scope) (scope.outer ??= new Map()).set(name, owner);
      }
  }
  return undefined;
}
