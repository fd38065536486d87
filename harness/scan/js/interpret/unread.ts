import { ts } from '#ts-morph';
import { isServiceName } from '../../../guess/variables.js';
import { noteUnreadCall } from '../describe/exits.js';
import { noteUnreadCallee } from '../flow/callees.js';
import type { Machine } from '../machine.js';
import { isAccess, lastName } from '../source/syntax.js';
import { carriesState, escape, readWhole } from '../state/whole.js';
import { callUnresolvedSdk } from '../tools/sdk.js';
import type { Value } from '../values.js';
import { UNKNOWN } from '../values.js';
import type { Call } from './calls.js';
import { blankInstance, classOf, methodOf } from './classes.js';
import { invoke } from './invoke.js';

const READERS =
  /^(log|debug|info|warn|error|trace|send|emit|json|stringify|parse|safeParse|inspect|format|render|ok|equal)$/;

/** A call of something whose source was not found, by the method's name if it has one. */
export function callUnread(machine: Machine, name: string, call: Call): Value {
  const known = callUnresolvedSdk(machine, name, call) ?? callOnlyMethod(machine, name, call);
  if (known) return known;
  noteUnreadCallee(machine, call);
  if (!call.inline) noteUnreadCall(machine, name || lastName(call.node), call);
  const callee = ts.isCallExpression(call.node) ? call.node.expression : undefined;
  const onService = callee && isAccess(callee) && isServiceName(lastName(callee.expression));
  // Starting an agent with the session only hands it to the tools.
  const startsAgent = machine.run.kind !== 'tool' && /^(run|invoke|generate|stream)/.test(name);
  if (!call.inline && !startsAgent)
    for (const arg of call.args) (onService || READERS.test(name) ? readWhole : escape)(machine, arg, call.node);
  walkCallbacks(machine, call);
  return UNKNOWN;
}

/** When the session is passed to a method that only one class declares, that is the method. */
function callOnlyMethod(machine: Machine, name: string, call: Call): Value | undefined {
  const classes = machine.sources.survey.classesByMethod.get(name);
  if (classes?.length !== 1 || !call.args.some(carriesState)) return undefined;
  const type = classOf(machine, classes[0]!);
  const method = type && methodOf(type, name, blankInstance(machine, type));
  return method && invoke(machine, method, call);
}

/** Walks a tool's listeners and timers as part of the tool. Outside tools they are walked later, on their own. */
export function walkCallbacks(machine: Machine, { node, args }: Call): void {
  if (machine.run.kind !== 'tool') return;
  for (const arg of args) {
    if (arg.kind === 'function') invoke(machine, arg, { node, args: [], inexact: true });
  }
}
