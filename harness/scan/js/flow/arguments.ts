import { ts } from '#ts-morph';
import { mayBeSameFact } from '../../../guess/keys.js';
import { descendants, isLogCall, isLogged } from '../describe/uses.js';
import type { Machine } from '../machine.js';
import { isAssignment, lastName } from '../source/syntax.js';
import type { ToolCode } from './code.js';
import { nodesOf, testsFor, untilEnd } from './code.js';
import { bind, follow } from './follow.js';
import type { Origin } from './origins.js';
import { originsOf } from './origins.js';
import type { End, Trail } from './trail.js';
import { createTrail } from './trail.js';
import { isConstant } from './variables.js';

/** Where each of a tool's arguments ends up; `undefined` if they may take a way that was not found. */
export function endsOfArguments(machine: Machine, code: ToolCode, fields: string[]): Map<string, Set<End>> | undefined {
  const { isTransfer } = code;
  const origins = originsOf(machine, code, fields);
  if (code.branch && origins.length === 0) return undefined;
  const trailsFrom = (starts: Origin[]): Trail[] =>
    fields.map((field) => {
      const trail = createTrail(machine, code);
      for (const { name, path } of starts) bind(trail, name, { path: [...path, field], calls: [], inArguments: true });
      return trail;
    });
  const isWholeStory = (trails: Trail[]): boolean => {
    const open = trails.filter(({ ends }) => !ends.has('used'));
    return open.length === 0 || !isActedOnElsewhere(machine, code, open);
  };
  const own = code.branch ? origins : origins.filter(({ name }) => name.parent.parent === code.handler);
  let trails = trailsFrom(own);
  // Where a tool does its own work, what a dispatcher does with every call is only a record of it.
  const doesOwnWork = !isTransfer || trails.some(({ ends }) => ends.has('used') && !ends.has('echoed'));
  if (own.length < origins.length && !(doesOwnWork && isWholeStory(trails))) trails = trailsFrom(origins);
  // A function that takes out a name that the schema lacks is given something else, such as a context.
  if (trails.some(({ taken }) => [...taken].some((name) => !fields.includes(name))) || !isWholeStory(trails))
    return undefined;
  for (const [at, trail] of trails.entries())
    if (isTransfer && !trail.ends.has('used') && !trail.ends.has('kept') && sendsOwnCopy(trail, fields[at]!))
      trail.ends.add('used');
  return new Map(fields.map((field, at) => [field, trails[at]!.ends]));
}

/** The statements that run if a comparison holds; `undefined` if it is no condition, as in a `find`. */
function branchOf(test: ts.Node): ts.Node[] | undefined {
  const choice = ts.findAncestor(
    test,
    (node) => ts.isStatement(node) || ts.isCaseClause(node) || ts.isFunctionLike(node),
  );
  if (choice && ts.isIfStatement(choice))
    return ts.isBinaryExpression(test) && test.operatorToken.getText().startsWith('!')
      ? undefined
      : [choice.thenStatement];
  if (!choice || !ts.isCaseClause(choice)) return undefined;
  const { clauses } = choice.parent;
  return untilEnd(clauses.slice(clauses.indexOf(choice)).flatMap(({ statements }) => [...statements]));
}

function movesData(node: ts.Node): boolean {
  if (isLogCall(node) || isLogged(node)) return false;
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return !(node.arguments ?? []).every(isConstant);
  if (ts.isReturnStatement(node)) return node.expression !== undefined && !isConstant(node.expression);
  return ts.isBinaryExpression(node) && isAssignment(node.operatorToken.kind) && !isConstant(node.right);
}

/** Whether code that the arguments were not followed to picks out this tool's calls by name, as a listener does. */
function isActedOnElsewhere(machine: Machine, code: ToolCode, trails: Trail[]): boolean {
  return testsFor(machine, code).some((test) => {
    const nodes = branchOf(test)?.flatMap(descendants);
    return !nodes || (nodes.some(movesData) && !nodes.some((node) => trails.some(({ visited }) => visited.has(node))));
  });
}

/** Whether the tool sends a value of its own under much the same name, such as the caller's number for `phone`. */
function sendsOwnCopy({ machine, code, visited }: Trail, field: string): boolean {
  return nodesOf(machine, code).some((node) => {
    let value: ts.Expression;
    if (ts.isPropertyAssignment(node)) value = node.initializer;
    else if (ts.isShorthandPropertyAssignment(node)) value = node.name;
    else if (ts.isPropertyAccessExpression(node) && (node.parent as ts.CallExpression).expression !== node)
      value = node;
    else return false;
    if (visited.has(value) || isConstant(value) || !mayBeSameFact(field, lastName(node.name))) return false;
    const trail = createTrail(machine, code);
    follow(trail, value, { path: [], calls: [] });
    return trail.ends.has('used') || trail.ends.has('kept');
  });
}
