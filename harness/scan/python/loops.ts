import { branch, mergedNames, release, type Walk } from './branches.js';
import type { Exit, Frame, Trace } from './trace.js';
import { now, unknown, type Entry, type Value } from './values.js';

/** Walks `body` once for each entry, and then `otherwise` unless the loop is certainly broken. */
export function loop(
  trace: Trace,
  entries: Entry[],
  line: number,
  body: (item: Value) => Exit | undefined,
  otherwise?: Walk,
): Exit | undefined {
  const { frame, scope } = trace;
  const outer = frame.loop;
  const left: NonNullable<Frame['loop']> = { break: [], continue: [] };
  const start = now();
  frame.loop = left;

  const round = ({ value, isMaybe, reads }: Entry): Exit | undefined => {
    trace.step();
    const walk = (): Exit | undefined => body(value);
    const exit = isMaybe ? branch(trace, { is: 'unknown', reads }, line, walk) : walk();
    const states = [...left.continue.splice(0), ...(exit ? [] : [scope.names])];
    release(trace, start, 'continue');
    if (states.length === 0) return exit;
    if (states.length > 1 || exit) scope.names = mergedNames(states);
    return undefined;
  };

  let exit: Exit | undefined;
  for (const entry of entries) {
    if (entry.isMany && !trace.isSilent) {
      // A later iteration sees what an earlier one changed, so the body is first walked just to collect its changes.
      const conditions = [...trace.conditions];
      trace.isSilent = true;
      round(entry);
      Object.assign(trace, { isSilent: false, conditions });
    }
    exit = round(entry);
    if (exit) break;
  }
  frame.loop = outer;
  if (!exit && otherwise) exit = left.break.length > 0 ? branch(trace, unknown(), line, otherwise) : otherwise();
  release(trace, start, 'break');
  if (left.break.length === 0) return exit;
  scope.names = mergedNames([...left.break, ...(exit ? [] : [scope.names])]);
  return undefined;
}
