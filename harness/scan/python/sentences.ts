import { parser } from '@lezer/python';
import type { ScannedText } from '../../model/scan.js';
import { hasASentence } from '../../text/words.js';
import { nodesOf, type Node } from './syntax/nodes.js';
import { stringOf } from './syntax/strings.js';
import type { Expression } from './syntax/tree.js';

const LOG_CALL = /^(print|\w*log\w*\.\w+)\(/i;

function spelt(expression: Expression): string {
  if (expression.is === 'text') return expression.parts.map(spelt).join('');
  return expression.is === 'constant' ? String(expression.value) : '{value}';
}

function textOf(node: Node): string | undefined {
  if (node.type === 'ContinuedString') return node.children.map(textOf).join('');
  const isString = node.type === 'String' || node.type === 'FormatString';
  return isString ? spelt(stringOf(node, () => ({ is: 'opaque', parts: [] }))) : undefined;
}

/** Whether nobody but a programmer reads the strings in it: a docstring, a log line or an exception. */
function isForProgrammers(node: Node): boolean {
  if (node.type === 'ExpressionStatement') return textOf(node.children[0]!) !== undefined || LOG_CALL.test(node.text);
  return node.type === 'RaiseStatement';
}

/** The strings in a Python file that hold a sentence, with `{value}` for each part that is computed. */
export function textsInPython(source: string, file: string): ScannedText[] {
  const code = source.replace(/\r\n?/g, '\n');
  const texts: ScannedText[] = [];
  const queue = [nodesOf(parser.parse(code), code).top];
  for (const node of queue) {
    const text = textOf(node);
    if (text === undefined && !isForProgrammers(node)) queue.push(...node.children);
    if (text !== undefined && hasASentence(text)) texts.push({ text, file, line: node.line });
  }
  return texts.sort((a, b) => a.line - b.line);
}
