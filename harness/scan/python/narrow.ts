import type { Walk } from './branches.js';
import { itemsOf } from './collections.js';
import { evaluate } from './evaluate.js';
import { compared } from './operators.js';
import { contains, type Expression } from './syntax/tree.js';
import type { Exit, Trace } from './trace.js';
import { either, optionsOf, truthOf, type Value } from './values.js';

/** The values left to a variable once a test of it has come out as `outcome`. */
function remaining(trace: Trace, test: Expression, outcome: boolean): [string, Value[]][] {
  if (test.is === 'not') return remaining(trace, test.of, !outcome);
  if (test.is === 'binary' && test.operator === (outcome ? 'and' : 'or'))
    return [test.left, test.right].flatMap((side) => remaining(trace, side, outcome));
  const subject = test.is === 'binary' ? test.left : test;
  const value = subject.is === 'name' ? trace.scope.names.get(subject.name) : undefined;
  if (subject.is !== 'name' || !value) return [];
  if (test.is !== 'binary') return [[subject.name, optionsOf(value).filter((option) => truthOf(option) !== !outcome)]];
  const { operator } = test;
  if (!/^(==|!=|is|is not|in|not in)$/.test(operator) || contains(test.right, ({ is }) => is === 'call')) return [];
  const right = evaluate(trace, test.right);
  const allowed = operator.endsWith('in') ? itemsOf(right).map((entry) => entry.value) : [right];
  const isListed =
    outcome !== /not|!/.test(operator) && allowed.length > 0 && allowed.every(({ is }) => is === 'constant');
  const options = optionsOf(value).flatMap((option): Value[] => {
    if (option.is === 'unknown' && isListed)
      return allowed.map((each) => ({ ...each, isSaid: true, madeOf: [option], reads: option.reads }));
    return compared(operator, option, right) === !outcome ? [] : [option];
  });
  return [[subject.name, options]];
}

/** Lets each arm of an `if` know how its test came out, as in `if field in ALLOWED`. */
export function narrowing(
  trace: Trace,
  test: Expression,
): { arm: (outcome: boolean, walk: Walk) => Walk; forget: () => void } {
  const learnt: [string, Value, Value][] = [];
  const exits: (Exit | undefined)[] = [];
  return {
    arm: (outcome, walk) => (): Exit | undefined => {
      const { names } = trace.scope;
      for (const [name, options] of remaining(trace, test, outcome)) {
        const wide = names.get(name);
        if (!wide || options.length === 0) continue;
        const narrow = either(options, wide.reads);
        names.set(name, narrow);
        learnt.push([name, wide, narrow]);
      }
      const exit = walk();
      exits.push(exit);
      return exit;
    },
    /**
     * After an `if` whose arms both continue, a variable that neither assigned gets back its value from before the
     * test.
     */
    forget(): void {
      if (exits.some(Boolean)) return;
      const { names } = trace.scope;
      for (const [name, wide] of learnt.toReversed()) {
        const known = learnt.flatMap(([other, before, after]) =>
          other === name ? [before, after].flatMap(optionsOf) : [],
        );
        const current = names.get(name);
        if (current && optionsOf(current).every((option) => known.includes(option))) names.set(name, wide);
      }
    },
  };
}
