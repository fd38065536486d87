// Finds where a tool's arguments come from, since the dispatcher may do more with them than call the tool.
import { ts } from '#ts-morph';
import { namesArguments } from '../../../guess/variables.js';
import { descendants } from '../describe/uses.js';
import type { Machine } from '../machine.js';
import { isAccess, lastName, unwrap } from '../source/syntax.js';
import { parametersOf } from './calls.js';
import type { ToolCode } from './code.js';
import { callersOf, isForOthers } from './code.js';
import { follow } from './follow.js';
import { createTrail } from './trail.js';
import { ANY, chainOf, declarationOf, keyOf, referencesTo } from './variables.js';

/** A variable or a pattern that has the arguments under `path`. */
export interface Origin {
  name: ts.BindingName;
  path: string[];
}

const MOST_ORIGINS = 40;

/** The expressions in a dispatcher that are the arguments: by what the branch takes out of them, or by name. */
function argumentsInBranch(machine: Machine, code: ToolCode, fields: string[]): ts.Expression[] {
  const { branch = [], handler } = code;
  const isGiven = (node: ts.Node): node is ts.Expression => {
    const root = ts.isIdentifier(node) || isAccess(node) ? chainOf(node).root : undefined;
    if (!root || !ts.isIdentifier(root)) return false;
    const declaration = declarationOf(root);
    const isInside = declaration && branch.some(({ pos, end }) => declaration.pos >= pos && declaration.end <= end);
    return !isInside && (root.parent === declaration || referencesTo(root).includes(root));
  };
  const holdsFields = (node: ts.Expression): boolean => {
    const trail = createTrail(machine, code);
    follow(trail, node, { path: [''], calls: [], inArguments: true });
    return trail.taken.size > 0 && [...trail.taken].every((name) => fields.includes(name));
  };
  const isNamed = (node: ts.Expression): boolean => namesArguments(lastName(node));
  const used = branch
    .flatMap(descendants)
    .filter(isGiven)
    .filter((node) => isNamed(node) || holdsFields(node));
  return used.length > 0 || !handler ? used : descendants(handler).filter(isGiven).filter(isNamed);
}

/** Each variable on the way from the model's call to the tool. It stops at one call in a list of them. */
export function originsOf(machine: Machine, code: ToolCode, fields: string[]): Origin[] {
  const origins: Origin[] = [];

  function fromExpression(given: ts.Expression | undefined, path: string[]): void {
    const node = given && unwrap(given);
    if (!node) return;
    if (ts.isIdentifier(node)) {
      const declaration = declarationOf(node);
      if (declaration) fromName(declaration.name, path);
    } else if (isAccess(node)) {
      if (keyOf(node) !== ANY) fromExpression(node.expression, [keyOf(node), ...path]);
    } else if (ts.isCallExpression(node))
      fromExpression(/parse/i.test(lastName(node)) ? node.arguments[0] : undefined, path);
    else if (ts.isConditionalExpression(node))
      for (const each of [node.whenTrue, node.whenFalse]) fromExpression(each, path);
    else if (ts.isBinaryExpression(node)) for (const each of [node.left, node.right]) fromExpression(each, path);
    else if (ts.isObjectLiteralExpression(node)) for (const property of node.properties) fromProperty(property, path);
  }

  function fromProperty(property: ts.ObjectLiteralElementLike, path: string[]): void {
    if (ts.isSpreadAssignment(property)) fromExpression(property.expression, path);
    else if (keyOf(property.name) !== path[0]) return;
    else if (ts.isPropertyAssignment(property)) fromExpression(property.initializer, path.slice(1));
    else if (ts.isShorthandPropertyAssignment(property)) fromExpression(property.name, path.slice(1));
  }

  function fromName(name: ts.BindingName, path: string[]): void {
    if (origins.length > MOST_ORIGINS || origins.some((origin) => origin.name === name)) return;
    origins.push({ name, path });
    const declaration = name.parent;
    for (const { parent } of ts.isIdentifier(name) ? referencesTo(name) : [])
      if (
        ts.isBinaryExpression(parent) &&
        parent.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
        lastName(parent.left) === lastName(name)
      )
        fromExpression(parent.right, path);
    if (ts.isVariableDeclaration(declaration)) fromExpression(declaration.initializer, path);
    else if (ts.isBindingElement(declaration) && ts.isObjectBindingPattern(declaration.parent)) {
      const key = declaration.dotDotDotToken ? [] : [keyOf(declaration.propertyName ?? declaration.name)];
      fromName(declaration.parent, [...key, ...path]);
    } else if (ts.isParameter(declaration)) {
      const owner = declaration.parent as ts.FunctionLikeDeclaration;
      fromCallers(owner, parametersOf(owner).indexOf(declaration), path);
    }
  }

  function fromCallers(owner: ts.Node, position: number, path: string[]): void {
    for (const call of callersOf(machine, code, owner))
      if (!isForOthers(machine, code, call)) fromExpression(call.arguments[position], path);
  }

  const { branch, handler } = code;
  const first = handler && parametersOf(handler)[0];
  if (branch) for (const node of argumentsInBranch(machine, code, fields)) fromExpression(node, []);
  else if (first) fromName(first.name, []);
  else if (handler) fromCallers(handler, 0, []);
  return origins;
}
