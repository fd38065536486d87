// Tells a result that only the model reads from one that a platform may act on.
import { ts } from '#ts-morph';
import { isSuccessFlag } from '../../../guess/outcome.js';
import { lastName, unwrap } from '../source/syntax.js';
import { isConstant } from './variables.js';

function entriesOf(object: ts.ObjectLiteralExpression): [string, ts.Expression][] {
  return object.properties.filter(ts.isPropertyAssignment).map(({ name, initializer }) => [lastName(name), unwrap(initializer)]);
}

/** Whether the string is words for a reader, and no markup or command. */
export function isSentence(node: ts.Node): boolean {
  if (ts.isBinaryExpression(node)) return isSentence(node.left) || isSentence(node.right);
  const parts = ts.isTemplateExpression(node) ? [node.head, ...node.templateSpans.map(({ literal }) => literal)] : [];
  const text = ts.isStringLiteralLike(node) ? node.text : parts.map((part) => part.text).join('x');
  return /\p{L}[:,.]? \p{L}/u.test(text) && !/[<{[]/.test(text);
}

/** Whether what the object holds under the key is a tool's call or result, as the models' APIs take them. */
export function isForTheModel(object: ts.ObjectLiteralExpression, key: string): boolean {
  const isKind = ([name, value]: [string, ts.Expression]): boolean =>
    ts.isStringLiteralLike(value) &&
    (name === 'role' ? /^(tool|function|assistant)/ : /^(tool.result|function_call_output)$/).test(value.text);
  const answersACall = object.properties.some(({ name }) => /^tool_?(call|use)_?id$/i.test(lastName(name)));
  return key === 'functionResponse' || entriesOf(object).some(isKind) || (answersACall && /^(content|result|output)$/.test(key));
}

/** Whether it says in a sentence that all went well, and has no other constant that code could act on. */
export function isAcknowledgement(object: ts.ObjectLiteralExpression): boolean {
  const entries = entriesOf(object);
  const isOutcome = ([name]: [string, ts.Expression]): boolean => isSuccessFlag(name) || name === 'status';
  const others = entries.filter((entry) => !isOutcome(entry)).map(([, value]) => value);
  return (
    entries.some(isOutcome) &&
    others.some(isSentence) &&
    others.every((value) => isSentence(value) || ts.isNumericLiteral(value) || !isConstant(value))
  );
}
