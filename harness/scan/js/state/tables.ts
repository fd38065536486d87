// A long-lived map that holds one session for each conversation.
import { ts } from '#ts-morph';
import { isServiceName, isSessionId, isSessionTable } from '../../../guess/variables.js';
import type { Machine } from '../machine.js';
import { lastName } from '../source/syntax.js';
import type { ObjectValue, State, Value } from '../values.js';
import { optionsOf } from '../values.js';
import { descend, record } from './record.js';
import { guessed, rootState } from './roots.js';
import { seed } from './seeds.js';
import { patch } from './writes.js';

/** What a key is called where it is used, and in each call that handed it down. */
function namesOf({ run }: Machine, key: ts.Node | undefined): string[] {
  const names = [lastName(key)];
  for (const { function: callee, call } of run.stack.toReversed()) {
    if (!key || !ts.isIdentifier(key) || !call || !ts.isCallExpression(call) || !ts.isFunctionLike(callee)) break;
    key = call.arguments[callee.parameters.findIndex(({ name }) => lastName(name) === names.at(-1))];
    names.push(lastName(key));
  }
  return names;
}

/** The session in such a map, as in `sessions.get(callId)`. */
export function sessionIn(machine: Machine, table: ObjectValue, id: ts.Node | undefined): State | undefined {
  const name = table.name ?? '';
  if (!name || table.class || isServiceName(name)) return undefined;
  table.holdsSessions ||= isSessionTable(name) || (table.run !== machine.run && namesOf(machine, id).some(isSessionId));
  return table.holdsSessions ? guessed([`table ${name}`]) : undefined;
}

/** Whether the code runs only on a condition, in its own function. */
function isConditional(node: ts.Node, top: ts.Node | undefined): boolean {
  const leavesEarly = (other: ts.Statement): boolean => other.end <= node.pos && ts.isIfStatement(other);
  for (let { parent } = node; parent && parent !== top && !ts.isFunctionLike(parent); parent = parent.parent) {
    if (ts.isIfStatement(parent) || ts.isConditionalExpression(parent)) return true;
    if (ts.isBinaryExpression(parent) && /^(\?\?|\|\|)/.test(parent.operatorToken.getText())) return true;
    if (ts.isBlock(parent) && parent.statements.some(leavesEarly)) return true;
  }
  return false;
}

/** A record that is put there for want of one that was looked for is how the session starts. Any other is written. */
export function putSession(machine: Machine, table: ObjectValue, session: State, value: Value, node: ts.Node): void {
  const { run } = machine;
  const places = [node, ...run.stack.flatMap(({ call }) => (call && call !== run.start ? call : []))];
  const isFallback = ts.isBinaryExpression(node.parent) && node.parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken;
  const starts =
    run.kind !== 'tool' ||
    ((isFallback || table.searchedIn === run) && places.some((place) => isConditional(place, run.start)));
  if (value.kind === 'object' && (value.spreads.length > 0 || (!starts && !value.class)))
    patch(machine, session, value, node, 'update');
  else seed(machine, session, value, node);
}

/** A record that a tool files in any other lasting map may be about the customer, but the source does not say whose it is. */
export function putRecord(machine: Machine, table: ObjectValue, value: Value, node: ts.Node): void {
  const { run } = machine;
  if (run.kind !== 'tool' || table.run === run || !table.name || isServiceName(table.name)) return;
  if (optionsOf(value).some((option) => option.kind === 'object' && !option.class && option.run === run))
    record(machine, 'unfollowed', descend(rootState(), { name: null }), node);
}
