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

/** What a node's child is used for. A slot is the function's place, and then the return, name, call and key that lead to it. */
function slotIn({ type, from, children }: Node, at: number, slot: string): string {
  if (type === 'FunctionDefinition') return String(from);
  if (type === 'DictionaryExpression') return `${slot}.${children[at - 2]?.text}`;
  const isUse = ['ReturnStatement', 'AssignStatement', 'UpdateStatement', 'CallExpression'].includes(type);
  return isUse && slot !== '' ? `${slot} ${children[0]!.text}` : slot;
}

/** The strings in a Python file that hold a sentence, with `{value}` for each part that is computed. */
export function textsInPython(source: string, file: string): ScannedText[] {
  const code = source.replace(/\r\n?/g, '\n');
  const texts: ScannedText[] = [];
  const queue = [{ node: nodesOf(parser.parse(code), code).top, slot: '' }];
  for (const { node, slot } of queue) {
    const text = textOf(node);
    if (text === undefined && !isForProgrammers(node))
      queue.push(...node.children.map((child, at) => ({ node: child, slot: slotIn(node, at, slot) })));
    if (text !== undefined && hasASentence(text))
      texts.push({ text, file, line: node.line, slot: slot.includes(' ') ? slot : undefined });
  }
  return texts.sort((a, b) => a.line - b.line);
}
