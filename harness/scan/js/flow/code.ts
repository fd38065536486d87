import { ts } from '#ts-morph';
import { isServiceName } from '../../../guess/variables.js';
import { descendants, isLogCall } from '../describe/uses.js';
import type { Machine } from '../machine.js';
import { lastName } from '../source/syntax.js';
import type { Tool } from '../tools/select.js';
import { methodName, receiverOf } from './built-ins.js';
import { functionsRunBy } from './callees.js';
import { functionAround } from './variables.js';

/** The code that runs for one tool. */
export interface ToolCode {
  tool: Tool;
  isTransfer: boolean;
  /** Its function, or the dispatcher that it is a branch of. */
  handler: ts.FunctionLikeDeclaration | undefined;
  /** The statements of that branch. */
  branch?: ts.Statement[];
}

function ends(statement: ts.Statement | undefined): boolean {
  if (!statement) return false;
  if (ts.isBlock(statement)) return ends(statement.statements.at(-1));
  if (ts.isTryStatement(statement)) return ends(statement.tryBlock);
  return ts.isReturnStatement(statement) || ts.isThrowStatement(statement) || ts.isBreakOrContinueStatement(statement);
}

/** The statements up to the one that leaves the branch. */
export function untilEnd(statements: readonly ts.Statement[]): ts.Statement[] {
  return statements.slice(0, statements.findIndex(ends) + 1 || undefined);
}

export function codeOf(tool: Tool, isTransfer: boolean): ToolCode {
  const { body, node } = tool.definition;
  if (Array.isArray(body)) return { tool, isTransfer, handler: body.length === 1 ? body[0]!.node : undefined };
  return { tool, isTransfer, handler: functionAround(node), branch: untilEnd(body.statements) };
}

/** Every node of the tool's own code and of the functions that it calls. */
export function nodesOf(machine: Machine, { handler, branch }: ToolCode): ts.Node[] {
  const nodes = new Set((branch ?? (handler ? [handler] : [])).flatMap(descendants));
  for (const node of nodes) {
    const callees = ts.isCallExpression(node) && !isLogCall(node) ? functionsRunBy(machine, node) : [];
    for (const inner of callees.filter((callee) => !nodes.has(callee)).flatMap(descendants)) nodes.add(inner);
  }
  return [...nodes];
}

/** The places, other than its own branch, where code picks out the tool by name. */
export function testsFor(machine: Machine, { tool }: ToolCode): ts.Node[] {
  // A user interface may know a tool's part of a message as `tool-` and its name.
  const names = [tool.name, ...tool.aliases].flatMap((name) => [name, `tool-${name}`]);
  return [
    ...names.flatMap((name) => machine.sources.survey.comparisons.get(name) ?? []),
    ...tool.definitions.flatMap(({ body, node }) => (Array.isArray(body) ? [] : node)),
  ].filter((test) => ts.findAncestor(test, (node) => ts.isStatement(node) || ts.isCaseClause(node)) !== tool.node);
}

const branchesIn = new WeakMap<Machine, Map<ts.Node, string | undefined>>();

/** Whether a dispatcher runs the node only for other tools. */
export function isForOthers(machine: Machine, { tool, branch = [] }: ToolCode, node: ts.Node): boolean {
  if (!branchesIn.has(machine)) {
    const branches = machine.definitions.filter(({ body }) => !Array.isArray(body));
    branchesIn.set(
      machine,
      new Map(branches.map(({ node, name }) => [ts.isIfStatement(node) ? node.thenStatement : node, name])),
    );
  }
  const names = branchesIn.get(machine)!;
  for (let inner = node; names.size > 0 && inner.parent; inner = inner.parent) {
    if (branch.includes(inner as ts.Statement)) return false;
    if (!ts.isCaseOrDefaultClause(inner)) {
      if (names.has(inner) && names.get(inner) !== tool.name) return true;
      continue;
    }
    const { clauses } = inner.parent;
    const own = clauses.findIndex((clause) => names.get(clause) === tool.name);
    if (own < 0 && !names.has(inner)) continue;
    const reached = own < 0 ? [] : untilEnd(clauses.slice(own).flatMap(({ statements }) => [...statements]));
    if (!reached.some(({ parent }) => parent === inner)) return true;
  }
  return false;
}

/** The calls of a function. A home-made tool's method may be called on an object that could not be traced. */
export function callersOf(machine: Machine, { tool, handler }: ToolCode, callee: ts.Node): ts.CallExpression[] {
  const known = machine.callers.get(callee);
  if (known || callee !== handler || tool.definition.framework) return known ?? [];
  const name = lastName(handler.name ?? (ts.isPropertyAssignment(handler.parent) ? handler.parent.name : undefined));
  return untracedCalls(machine).get(name) ?? [];
}

const untracedIn = new WeakMap<Machine, Map<string, ts.CallExpression[]>>();

function untracedCalls(machine: Machine): Map<string, ts.CallExpression[]> {
  if (!untracedIn.has(machine)) {
    const calls = new Map<string, ts.CallExpression[]>();
    for (const [call, { isUnread, from }] of machine.callees) {
      if (!isUnread || from !== undefined || !ts.isCallExpression(call)) continue;
      const name = methodName(call);
      if (name && !isServiceName(lastName(receiverOf(call))))
        (calls.get(name) ?? calls.set(name, []).get(name)!).push(call);
    }
    untracedIn.set(machine, calls);
  }
  return untracedIn.get(machine)!;
}
