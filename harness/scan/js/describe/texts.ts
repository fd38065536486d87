import { ts } from '#ts-morph';
import type { Place, ScannedText } from '../../../model/scan.js';
import { hasASentence } from '../../../text/words.js';
import { readText } from '../source/disk.js';
import { lookupTableOf, slotOf } from './slots.js';
import { isLogged } from './uses.js';

/** The strings in a file that hold a sentence, other than those that are logged or thrown. */
export function textsInSource(file: ts.SourceFile, placeOf: (node: ts.Node) => Place): ScannedText[] {
  const texts: ScannedText[] = [];
  const queue: ts.Node[] = [file];
  for (const node of queue) {
    const joined = joinedText(node);
    const mayBeSaid =
      joined !== undefined && (hasASentence(joined) || (/\p{L} \p{L}/u.test(joined) && lookupTableOf(node)));
    if (mayBeSaid && !isConcatenation(node.parent) && !isLogged(node)) {
      const written = node.getText(file);
      const hasSameLines = written.split('\n').length === joined.split('\n').length;
      texts.push({ text: joined, ...placeOf(node), slot: slotOf(node), ...(!hasSameLines && { written }) });
    }
    if (!ts.isThrowStatement(node) && !ts.isJsxAttribute(node))
      ts.forEachChild(node, (child) => void queue.push(child));
  }
  return texts.sort((a, b) => a.line - b.line);
}

/** A prompt that is kept in a file of its own. */
export function textOfFile(path: string, file: string): ScannedText[] {
  const text = readText(path);
  return text && hasASentence(text) ? [{ text, file, line: 1 }] : [];
}

export function isConcatenation(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken;
}

/** The text of a string, a template or a sum of them, with `{value}` for each part that is computed. */
function joinedText(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node)) {
    return [node.head, ...node.templateSpans.map((span) => span.literal)].map(({ text }) => text).join('{value}');
  }
  if (!isConcatenation(node) || isConcatenation(node.parent)) return undefined;
  const parts: ts.Node[] = [];
  let left: ts.Node = node;
  for (; isConcatenation(left); left = left.left) parts.unshift(left.right);
  return [left, ...parts].map((part) => joinedText(part) ?? '{value}').join('');
}
