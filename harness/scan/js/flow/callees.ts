import { ts } from '#ts-morph';
import type { Call } from '../interpret/calls.js';
import type { Machine } from '../machine.js';
import { lastName } from '../source/syntax.js';
import type { Closure, External, Value } from '../values.js';

/** What the walks found one call in the source to run. */
export interface Callees {
  functions: Set<ts.FunctionLikeDeclaration>;
  /** It may also run code that was not read. */
  isUnread?: true;
  /** The package that it calls into. */
  from?: string;
  /** The path of the file that it writes. */
  file?: Value;
}

function calleesAt({ callees }: Machine, node: ts.Node): Callees {
  return callees.get(node) ?? callees.set(node, { functions: new Set() }).get(node)!;
}

/** A callback, or a function with bound arguments, is not given what the call spells, so it is no callee here. */
export function noteCallee(machine: Machine, { node: callee, bound }: Closure, { node, args, written }: Call): void {
  if (args !== written || bound?.length || !ts.isCallExpression(node)) return;
  const { functions } = calleesAt(machine, node);
  if (functions.has(callee)) return;
  functions.add(callee);
  (machine.callers.get(callee) ?? machine.callers.set(callee, []).get(callee)!).push(node);
}

export function noteUnreadCallee(machine: Machine, { node, args, written }: Call, callee?: External): void {
  // The top of a module is mostly schemas, and no argument of a tool gets there.
  if (args !== written || machine.run.kind === 'module') return;
  const callees = calleesAt(machine, node);
  callees.isUnread = true;
  if (!callee) return;
  callees.from = callee.from.replace(/^node:/, '');
  if (/^fs\b/.test(callees.from) && /^(write|append|output)(File|Json)/.test(callee.path.at(-1) ?? ''))
    callees.file = args[0];
}

/** The functions that a call runs; none unless all are known. One that is reassigned or overridden may be another by then. */
export function functionsRunBy({ callees, sources }: Machine, call: ts.CallExpression): ts.FunctionLikeDeclaration[] {
  const { functions = [], isUnread } = callees.get(call) ?? {};
  const { reassigned, assignedProperties, classesByMethod } = sources.survey;
  const name = lastName(call);
  const mayChange = ts.isIdentifier(call.expression)
    ? reassigned.get(call.getSourceFile())?.has(name)
    : assignedProperties.has(name) || classesByMethod.get(name)?.some(({ heritageClauses }) => heritageClauses);
  return isUnread || mayChange ? [] : [...functions];
}
