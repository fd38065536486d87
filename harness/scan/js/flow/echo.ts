// Tells a result that only the model reads from one that a platform may act on.
import { ts } from '#ts-morph';
import { isSuccessFlag } from '../../../guess/outcome.js';
import { namesArguments } from '../../../guess/variables.js';
import { lastName, unwrap } from '../source/syntax.js';
import { NAMES_A_TOOL } from '../tools/dispatch.js';
import { isConstant } from './variables.js';

function entriesOf(object: ts.ObjectLiteralExpression): [string, ts.Expression][] {
  return object.properties
    .filter(ts.isPropertyAssignment)
    .map(({ name, initializer }) => [lastName(name), unwrap(initializer)]);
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
  return (
    key === 'functionResponse' ||
    entriesOf(object).some(isKind) ||
    (answersACall && /^(content|result|output)$/.test(key))
  );
}

const isOutcome = (name: string): boolean => isSuccessFlag(name) || name === 'status';

/** Whether a result has a constant that code could act on, such as `action: 'transfer'`. */
export function holdsCommand(object: ts.ObjectLiteralExpression): boolean {
  return entriesOf(object).some(
    ([name, value]) => !isOutcome(name) && isConstant(value) && !isSentence(value) && !ts.isNumericLiteral(value),
  );
}

/** Whether a result only says, with a flag and a sentence, how the call went. */
export function isAcknowledgement(object: ts.ObjectLiteralExpression): boolean {
  const entries = entriesOf(object);
  return (
    entries.some(([name]) => isOutcome(name)) && entries.some(([, value]) => isSentence(value)) && !holdsCommand(object)
  );
}

/** Whether it is the record of a finished call, as a trace of the conversation keeps one for every tool. */
export function isRecordOfCall(node: ts.Node): boolean {
  const keys = ts.isObjectLiteralExpression(node) ? node.properties.map(({ name }) => lastName(name)) : [];
  return (
    keys.some((key) => NAMES_A_TOOL.test(key)) &&
    keys.some(namesArguments) &&
    keys.some((key) => /^(result|output)$/.test(key))
  );
}
