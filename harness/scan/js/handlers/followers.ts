// The code that may act on a transfer after its handler has returned.
import { basename } from 'node:path';
import { ts } from '#ts-morph';
import { holdsArguments } from '../../../guess/parameters.js';
import { namesATransfer } from '../../../guess/transfer.js';
import { isSameName } from '../../../text/words.js';
import { descendants, isLogged } from '../describe/uses.js';
import { isAssignment, lastName } from '../source/syntax.js';
import type { Branch } from './sites.js';

const bodyOf = (node: Branch): ts.Node => (ts.isIfStatement(node) ? node.thenStatement : node);
const isWorkCall = (node: ts.Node): boolean => ts.isCallExpression(node) && !isLogged(node.expression);

const isLogCall = (node: ts.Node): boolean => ts.isCallExpression(node) && !isWorkCall(node);

/** A branch that only describes a tool, or gives its name a label, does none of its work. */
export function doesWork(node: Branch): boolean {
  if (ts.isCaseClause(node) && node.statements.length === 0) return true;
  const isWork = (each: ts.Node): boolean =>
    isWorkCall(each) ||
    ts.isObjectLiteralExpression(each) ||
    ts.isJsxOpeningLikeElement(each) ||
    (ts.isBinaryExpression(each) && isAssignment(each.operatorToken.kind));
  const body = bodyOf(node);
  return !/\bdescription:.*\b(parameters|input_?schema):/is.test(body.getText()) && descendants(body).some(isWork);
}

/** Whether a branch only passes the call on to its handler, and gives back the result. */
function onlyDispatches(node: Branch): boolean {
  const calls = descendants(bodyOf(node)).filter(
    (each) => isWorkCall(each) && !/^(parse|stringify|String|Number)$/.test(lastName(each)),
  );
  const statement = calls.length === 1 && ts.findAncestor(calls[0], ts.isStatement);
  return (
    Boolean(statement) &&
    !(ts.isExpressionStatement(statement as ts.Node) && !/=/.test((statement as ts.Node).getText().split('(')[0]!))
  );
}

/** Whether a string, or a constant for one, is something that code compares with or listens for. */
function isSought({ parent }: ts.Node): boolean {
  if (ts.isBinaryExpression(parent)) return /^[=!]==?$/.test(parent.operatorToken.getText());
  return (
    ts.isCaseClause(parent) ||
    (ts.isCallExpression(parent) && /^(includes|has|startsWith|on|once|OnEvent)$/.test(lastName(parent)))
  );
}

/** A name that code looks for, and the node that does. */
export interface Mention {
  name: string;
  node: ts.Node;
  /** It is compared with, and not only read. */
  isConstant: boolean;
}

/** Each constant that a file compares with, and each member that it reads and that names a transfer. */
export function mentionsIn(file: ts.SourceFile): Mention[] {
  return descendants(file).flatMap((node) => {
    const isRead = ts.isPropertyAccessExpression(node) || ts.isBindingElement(node);
    const name = ts.isBindingElement(node)
      ? lastName(node.propertyName ?? node.name)
      : isRead || ts.isStringLiteralLike(node) || ts.isIdentifier(node)
        ? lastName(node)
        : '';
    if (name === '' || (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node)) return [];
    const isConstant = (ts.isStringLiteralLike(node) || /^[A-Z]/.test(name)) && isSought(node);
    const isCalled = ts.isCallExpression(node.parent) && node.parent.expression === node;
    const isMention = isConstant || (isRead && !isCalled && namesATransfer(name));
    return isMention && !ts.findAncestor(node, isLogCall) ? { name, node, isConstant } : [];
  });
}

/** Whether a mention of a tool's name does more than dispatch it. `mayCarry`: what it leads to can see the call's arguments. */
export function following({ name, node }: Mention, tool: string): { mayCarry: boolean } | undefined {
  const isListener = ts.isCallExpression(node.parent) && /^(on|once|OnEvent)$/.test(lastName(node.parent));
  if (isListener || !isSought(node) || !isSameName(name.replace(/^tool-/, ''), tool)) return undefined;
  const holder = ts.findAncestor(node, (each) => ts.isStatement(each) || ts.isCaseClause(each))!;
  if (!ts.isIfStatement(holder) && !ts.isCaseClause(holder)) return { mayCarry: true };
  const isTaken = !/^!/.test(ts.isBinaryExpression(node.parent) ? node.parent.operatorToken.getText() : '');
  if (isTaken && (!doesWork(holder) || onlyDispatches(holder))) return undefined;
  const parts = descendants(bodyOf(holder)).filter((each) => !isLogged(each));
  return {
    mayCarry:
      !isTaken || parts.some((each) => isWorkCall(each) || (ts.isIdentifier(each) && holdsArguments(each.text))),
  };
}

/** A module's name as an import ends with it. */
const stemOf = (path: string): string => basename(path.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, ''));

/** The files that may get what a tool in this one returns: those that lead to it by imports, and any that speaks of tools. */
export function filesGettingResults(own: ts.SourceFile, imports: Map<ts.SourceFile, string[]>): Set<ts.SourceFile> {
  const found = new Set([own]);
  for (const reached of found) {
    const stem = stemOf(reached.fileName);
    for (const [file, specifiers] of imports)
      if (specifiers.some((each) => each.includes(stem) && stemOf(each) === stem)) found.add(file);
  }
  return new Set([...found, ...[...imports.keys()].filter(({ text }) => /tool|function.?(call|name)/i.test(text))]);
}

/** Code that is handed a result needs no import to get it. */
export function isOfAResult(node: ts.Node): boolean {
  return /result|output|outcome|response/i.test(
    (ts.isBindingElement(node) ? node.parent.parent : node.parent).getText(),
  );
}
