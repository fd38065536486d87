// Follows a value forwards through the source, use by use. The walks have already found what each call runs.
import { ts } from '#ts-morph';
import { descendants, isLogCall, isLogged } from '../describe/uses.js';
import { isAccess, isAssignment, unwrap } from '../source/syntax.js';
import {
  adds,
  inlineCallOf,
  isDataMethod,
  isForEffect,
  isFresh,
  keepsShape,
  onlyComputes,
  receiverOf,
} from './built-ins.js';
import { intoCall, intoMethod, returned } from './calls.js';
import { isForOthers } from './code.js';
import { isForTheModel, isSentence } from './echo.js';
import { collectionAt } from './stores.js';
import type { Held, Trail } from './trail.js';
import { derived } from './trail.js';
import { ANY, chainOf, declarationOf, functionAround, keyOf, referencesTo } from './variables.js';

const { SyntaxKind: Kind } = ts;
const MOST_VISITS = 2000;
const DEEPEST = 8;
const CHOOSES = [Kind.AmpersandAmpersandToken, Kind.BarBarToken, Kind.QuestionQuestionToken];

export function use(trail: Trail): void {
  trail.ends.add('used');
}

/** Follows what the code round an expression does with its value. */
export function follow(trail: Trail, node: ts.Expression, held: Held): void {
  const { visited, ends } = trail;
  const way = `${held.path}|${held.calls.map(({ call }) => call.pos)}|${held.inSentence}`;
  if (ends.has('used') || visited.get(node)?.has(way)) return;
  visited.set(node, (visited.get(node) ?? new Set<string>()).add(way));
  if (visited.size > MOST_VISITS || Math.max(held.path.length, held.calls.length) > DEEPEST) return use(trail);

  const { parent } = node;
  if (ts.isExpression(parent) && unwrap(parent) === unwrap(node)) follow(trail, parent, held);
  else if (isAccess(parent)) intoAccess(trail, parent, node, held);
  else if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) intoCall(trail, parent, node, held);
  else if (ts.isBinaryExpression(parent)) intoOperator(trail, parent, node, held);
  else if (ts.isVariableDeclaration(parent)) bind(trail, parent.name, held);
  else if (ts.isReturnStatement(parent) || ts.isArrowFunction(parent)) returned(trail, node, held);
  else if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) {
    const [holder, key] = [parent.parent, keyOf(parent.name)];
    if (isForTheModel(holder, key)) ends.add('echoed');
    else follow(trail, holder, { ...held, path: [key, ...held.path], holder });
  } else if (ts.isSpreadAssignment(parent))
    follow(trail, parent.parent, { ...held, inArguments: false, holder: parent.parent });
  else if (ts.isArrayLiteralExpression(parent)) follow(trail, parent, { ...held, path: [ANY, ...held.path] });
  else if (ts.isSpreadElement(parent) && ts.isArrayLiteralExpression(parent.parent)) follow(trail, parent.parent, held);
  else if (ts.isTemplateSpan(parent)) intoText(trail, parent.parent, held);
  else if (ts.isForOfStatement(parent) && ts.isVariableDeclarationList(parent.initializer))
    bind(trail, parent.initializer.declarations[0]!.name, partOf(trail, held, ANY));
  else if (ts.isConditionalExpression(parent) && parent.condition !== node) follow(trail, parent, held);
  else if (!ts.isExpressionStatement(parent)) intoTest(trail, parent, held);
}

/** How the member under a key holds it, if it does. */
export function partOf(trail: Trail, held: Held, key: string): Held | undefined {
  const [first, ...path] = held.path;
  if (first === undefined) return held;
  if (held.inArguments && path.length === 0 && key !== ANY) trail.taken.add(key);
  if (first !== key && first !== ANY && key !== ANY) return undefined;
  return { ...held, path, inArguments: held.inArguments && path.length > 0, holder: undefined };
}

/** Follows each variable that a name or a pattern declares. */
export function bind(trail: Trail, name: ts.BindingName, held: Held | undefined): void {
  if (!held) return;
  if (ts.isIdentifier(name)) {
    if (!declarationOf(name)) return use(trail);
    for (const reference of referencesTo(name))
      if (!isForOthers(trail.machine, trail.code, reference)) follow(trail, reference, held);
    return;
  }
  const elements = [...name.elements].filter(ts.isBindingElement);
  const keyAt = (element: ts.BindingElement): string =>
    ts.isArrayBindingPattern(name) ? ANY : keyOf(element.propertyName ?? element.name);
  for (const element of elements) {
    if (!element.dotDotDotToken) bind(trail, element.name, partOf(trail, held, keyAt(element)));
    else if (!elements.some((other) => other !== element && keyAt(other) !== ANY && keyAt(other) === held.path[0]))
      bind(trail, element.name, held);
  }
}

function intoAccess(
  trail: Trail,
  access: ts.PropertyAccessExpression | ts.ElementAccessExpression,
  node: ts.Node,
  held: Held,
): void {
  const { parent } = access;
  const isTarget =
    ts.isBinaryExpression(parent) && parent.left === access && parent.operatorToken.kind === Kind.EqualsToken;
  if (access.expression !== node)
    return isTarget ? store(trail, access, derived(held)) : follow(trail, access, derived(held));
  if (ts.isCallExpression(parent) && parent.expression === access) return intoMethod(trail, parent, held);
  const isSize = keyOf(access) === 'length' && held.path.length > 0;
  const part = isTarget || isSize ? undefined : partOf(trail, held, keyOf(access));
  if (part) follow(trail, access, part);
}

function intoText(trail: Trail, text: ts.Expression, held: Held): void {
  follow(trail, text, { ...derived(held), inSentence: held.inSentence || isSentence(text) });
}

function intoOperator(trail: Trail, operation: ts.BinaryExpression, node: ts.Node, held: Held): void {
  const { left, right, operatorToken } = operation;
  const { kind } = operatorToken;
  if (isAssignment(kind)) {
    if (node === left) return;
    store(trail, left, kind === Kind.PlusEqualsToken ? derived(held) : held);
    follow(trail, operation, held);
  } else if (CHOOSES.includes(kind)) {
    if (node === left && held.path.length === 0) decide(trail, [right], held);
    follow(trail, operation, held);
  } else if (kind === Kind.PlusToken) intoText(trail, operation, held);
  else if (held.path.length === 0 || kind === Kind.InKeyword) follow(trail, operation, derived(held));
}

function intoTest(trail: Trail, test: ts.Node, held: Held): void {
  const isOperator = ts.isPrefixUnaryExpression(test) || ts.isTypeOfExpression(test);
  const isChoice = ts.isConditionalExpression(test) || ts.isIfStatement(test) || ts.isSwitchStatement(test);
  if (!isOperator && !isChoice) return use(trail);
  // That an object is there says nothing of what it holds.
  if (held.path.length > 0) return;
  // Only a transfer has to get its arguments somewhere. Any other tool may ask for one just to test it.
  if (!trail.code.isTransfer) return use(trail);
  if (ts.isIfStatement(test))
    decide(trail, [test.thenStatement, ...(test.elseStatement ? [test.elseStatement] : [])], held);
  else if (ts.isSwitchStatement(test)) decide(trail, [test.caseBlock], held);
  else {
    if (ts.isConditionalExpression(test)) decide(trail, [test.whenTrue, test.whenFalse], held);
    follow(trail, test, derived(held));
  }
}

/** A value that decides whether some code runs goes wherever that code's work goes. */
function decide(trail: Trail, branches: ts.Node[], held: Held): void {
  let nodes = branches.flatMap(descendants);
  if (
    nodes.some(ts.isReturnStatement) ||
    nodes.some((node) => ts.isBreakOrContinueStatement(node) && !ts.isCaseBlock(branches[0]!))
  ) {
    // Leaving early also decides whether the rest of the function runs.
    const owner = functionAround(branches[0]!);
    if (!owner || owner === trail.code.handler) return use(trail);
    nodes = descendants(owner).filter(({ pos }) => pos >= branches[0]!.pos);
  }
  for (const node of nodes.filter((each) => !isLogCall(each) && !isLogged(each))) {
    if (ts.isReturnStatement(node) && node.expression) returned(trail, node.expression, derived(held));
    else if (ts.isBinaryExpression(node) && isAssignment(node.operatorToken.kind))
      store(trail, node.left, derived(held));
    else if (ts.isCallExpression(node) && adds(node)) store(trail, receiverOf(node)!, derived(held), true);
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const readsData = ts.isCallExpression(node) && isDataMethod(node) && !isForEffect(node);
      if (!readsData && !keepsShape(node) && !onlyComputes(node)) use(trail);
    } else if (ts.isThrowStatement(node) || ts.isPostfixUnaryExpression(node) || ts.isDeleteExpression(node))
      use(trail);
  }
}

/** Follows what is assigned to the target, or with `isAdded`, put into it. Only a call's own variables can be followed. */
export function store(trail: Trail, target: ts.Expression, held: Held, isAdded = false): void {
  const { root, keys } = chainOf(target);
  if (isAdded) keys.push(ANY);
  const declaration = ts.isIdentifier(root) ? declarationOf(root) : undefined;
  if (!declaration) return void trail.ends.add(keys[0] === ANY && collectionAt(trail.machine, root) ? 'kept' : 'used');
  const home = functionAround(declaration);
  let owner = functionAround(target);
  while (owner && owner !== home && inlineCallOf(owner)) owner = functionAround(owner);
  const isShared = keys.length > 0 && !isFresh(declaration);
  if (owner !== home || isShared) use(trail);
  else bind(trail, declaration.name, { ...held, path: [...keys, ...held.path] });
}
