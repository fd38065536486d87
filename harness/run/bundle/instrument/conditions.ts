// A stand-in is always truthy and equals nothing, so each condition is made to ask the run how to take one.
import { ts } from '#ts-morph';
import { refusesTheCaller, truthOf } from '../../../guess/conditions.js';
import { isAccess, lastName, unwrap } from '../../../scan/js/source/syntax.js';
import type { Condition } from '../../protocol.js';
import { exits, RUNTIME, suspends, type Rewrite, type Rewriter } from './rewriter.js';

const { SyntaxKind } = ts;
const GUESSES = `${RUNTIME}.guesses`;
const COMPARES = /^([=!]==?|[<>]=?)$/;
const NOTHING = /^(null|undefined|false|0|''|""|['"]undefined['"])$/;

const operatorOf = (node: ts.Node): string => (ts.isBinaryExpression(node) ? node.operatorToken.getText() : '');
const isNot = (node: ts.Node): boolean =>
  ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.ExclamationToken;
const isLogical = (node: ts.Node): boolean => /^(&&|\|\|)$/.test(operatorOf(node));

function conditionOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isIfStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node)) return node.expression;
  return ts.isConditionalExpression(node) || ts.isForStatement(node) ? node.condition : undefined;
}

/** Whether only the truth of an expression is used. */
function isTested(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent)) return isTested(parent);
  if (!isLogical(parent)) return isNot(parent) || conditionOf(parent) === node;
  return isTested(parent) || (operatorOf(parent) === '&&' && (parent as ts.BinaryExpression).left === node);
}

/** The outcome of a part of a condition that leads away from an early exit, if its statement has one. */
function leaningOf(node: ts.Node, tested: string): boolean | undefined {
  let [part, isNegated] = [node, false];
  for (; isNot(part.parent) || isLogical(part.parent) || ts.isParenthesizedExpression(part.parent); part = part.parent)
    if (isNot(part.parent)) isNegated = !isNegated;
  const { parent } = part;
  if (ts.isIterationStatement(parent, false)) return isNegated;
  if (!ts.isIfStatement(parent)) return undefined;
  const { thenStatement: taken, elseStatement: other } = parent;
  if (other && exits(other) && !exits(taken)) return !isNegated;
  // A branch that uses what was found, or that does the work itself, is no early exit.
  const isTheWork = !isNegated && tested !== '' && (taken.getText().includes(tested) || suspends(taken));
  return exits(taken) && !isTheWork ? isNegated : undefined;
}

function truthFor(node: ts.Expression, whole: ts.Node = node, isInverted = false): boolean {
  const inner = unwrap(node);
  const leaning = leaningOf(whole, isInverted ? '' : inner.getText());
  // Beside a test for an object, the question is whether it is a plain one.
  const isRecordTest =
    lastName(inner) === 'isArray' && /typeof .*object/.test(whole.parent.parent.getText().split('?')[0]!);
  const named = isRecordTest ? false : truthOf(lastName(inner));
  const isQuestion =
    ts.isCallExpression(inner) && /^(includes|startsWith|endsWith|test|some|has)$/.test(lastName(inner));
  // `if (!existing) return` needs one, whatever the name suggests.
  if (leaning !== undefined && leaning !== isInverted && !/^err/i.test(lastName(inner))) return true;
  return named ?? (leaning === undefined ? !isQuestion : leaning !== isInverted);
}

function outcomeFor(node: ts.BinaryExpression): boolean {
  const operator = operatorOf(node);
  const leaning = leaningOf(node, '');
  if (/[<>]/.test(operator)) return leaning ?? operator.startsWith('>');
  const isEqual = operator.startsWith('=');
  const [left, right] = [unwrap(node.left), unwrap(node.right)];
  const subject = ts.isTypeOfExpression(left) ? left.expression : left;
  const constant = right.getText();
  if (NOTHING.test(constant)) return truthFor(subject, node, isEqual) !== isEqual;
  if (constant === 'true') return truthFor(subject, node, !isEqual) === isEqual;
  return leaning ?? (subject !== left || truthOf(constant) === true) === isEqual;
}

const maySend = (part: ts.Node | undefined): boolean =>
  part !== undefined && (suspends(part) || /\.(send|emit|publish|post|write)\w*\(|\bfetch\(/.test(part.getText()));

/** Whether code that may send runs once for each item of this list. */
function isListOfRecipients(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isForOfStatement(parent)) return parent.expression === node && maySend(parent.statement);
  const isLooped =
    ts.isPropertyAccessExpression(parent) && parent.expression === node && /^(forEach|map)$/.test(parent.name.text);
  return (
    isLooped && !ts.isOptionalChain(parent) && ts.isCallExpression(parent.parent) && maySend(parent.parent.arguments[0])
  );
}

/** The outcome with which a statement leads past code that may send something. */
function outcomeThatSkips(node: ts.IfStatement): boolean | undefined {
  if (maySend(node.thenStatement) !== maySend(node.elseStatement)) return maySend(node.elseStatement);
  const after =
    'statements' in node.parent ? (node.parent as ts.Block).statements.filter(({ pos }) => pos >= node.end) : [];
  return exits(node.thenStatement) && after.some(maySend) ? true : undefined;
}

function isPath(node: ts.Node): boolean {
  return ts.isIdentifier(node) || node.kind === SyntaxKind.ThisKeyword || (isAccess(node) && isPath(node.expression));
}

/** Whether code only asks of this list if it is empty. */
function isAskedIfEmpty(node: ts.Node): boolean {
  const { parent: size } = node;
  if (!ts.isPropertyAccessExpression(size) || size.expression !== node || size.name.text !== 'length') return false;
  const isCompared = COMPARES.test(operatorOf(size.parent)) && /^[01]$/.test(size.parent.getLastToken()!.getText());
  // A call round `a?.b` would end its chain, and `.length` would then throw.
  const keepsChain = size.questionDotToken !== undefined || !ts.isOptionalChain(node);
  return isPath(node) && keepsChain && (isCompared || isTested(size));
}

/** `conditions` gets an entry for each condition, under the id by which the code asks about it. */
export function askingConditions(rewriter: Rewriter, conditions: Record<string, Condition>): Rewrite {
  const { file } = rewriter;
  let count = Object.keys(conditions).length;
  const note = (node: ts.Node, guess: boolean): string => {
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    const id = `c${count++}`;
    conditions[id] = { text: node.getText().replace(/\s+/g, ' '), guess, file: file.fileName, line: line + 1 };
    return `"${id}"`;
  };
  const asking = (node: ts.Node, text: string): string => {
    if (ts.isBinaryExpression(node) && COMPARES.test(operatorOf(node))) {
      const [left, right] = [rewriter.textOf(node.left), rewriter.textOf(node.right)];
      const breaks = rewriter.breaksBeside(text, left, right);
      return `${GUESSES}.compare(${note(node, outcomeFor(node))}, ${left}, "${operatorOf(node)}",${breaks} ${right})`;
    }
    if (ts.isTypeOfExpression(node) && COMPARES.test(operatorOf(node.parent)) && isPath(node.expression)) {
      const subject = node.expression.getText().replace(/\s+/g, '');
      return `(${text} === "function" ? ${RUNTIME}.typeOf(${subject}) : typeof ${subject})`;
    }
    if (isListOfRecipients(node) && node.kind !== SyntaxKind.SuperKeyword)
      return `${GUESSES}.loop(${note(node, false)}, ${text})`;
    if (isAskedIfEmpty(node)) return `${GUESSES}.list(${note(node.parent, truthOf(node.getText()) ?? true)}, ${text})`;
    const isJoin = isNot(node) || isLogical(node) || ts.isParenthesizedExpression(node);
    if (isJoin || !ts.isExpression(node) || !isTested(node) || node.kind === SyntaxKind.TrueKeyword) return text;
    return `${GUESSES}.test(${note(node, truthFor(node))}, (${text}))`;
  };
  return (node, text) => {
    if (!node.parent) return text;
    const { parent } = node;
    const isGuard = ts.isIfStatement(parent) && parent.expression === node && exits(parent.thenStatement);
    const isOfCaller = isGuard && refusesTheCaller(parent.thenStatement.getText()) && !suspends(parent.thenStatement);
    if (isOfCaller) return `${GUESSES}.guess(${note(node, false)})${rewriter.breaksBeside(text)}`;
    const skips = ts.isIfStatement(parent) && parent.expression === node ? outcomeThatSkips(parent) : undefined;
    return skips === undefined ? asking(node, text) : `${GUESSES}.branch(${note(node, skips)}, ${asking(node, text)})`;
  };
}
