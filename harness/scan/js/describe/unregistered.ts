import { ts } from '#ts-morph';
import { mayRefuseUnknownTool } from '../../../guess/unknown-tool.js';
import type { Machine } from '../machine.js';
import { encloses } from '../source/syntax.js';
import { normalise } from '../tools/definitions.js';

/** Every name and short string in the source, outside one node. */
function wordsOutside(files: Iterable<ts.SourceFile>, list: ts.Node): Set<string> {
  const words = new Set<string>();
  const visit = (node: ts.Node): void => {
    if (node === list) return;
    if (ts.isIdentifier(node) || (ts.isStringLiteralLike(node) && !/\s/.test(node.text))) words.add(node.text);
    ts.forEachChild(node, visit);
  };
  for (const file of files) visit(file);
  return words;
}

/**
 * The entries of the model's list that a dispatcher must turn away: it spells out most of the others, it refuses a name
 * that it does not know, and no code anywhere else so much as mentions them.
 */
export function unregisteredIn(
  machine: Machine,
  list: ts.Node,
  dispatcher: ts.Node,
): { name: string; node: ts.Node }[] {
  const code = dispatcher.getText();
  if (!mayRefuseUnknownTool(code)) return [];
  const listed = [...machine.manifest].flatMap(([name, { properties }]) => {
    const node = properties.get('name')?.node;
    return node && encloses(list, node) ? [{ name, node }] : [];
  });
  const spelt = wordsOutside([dispatcher.getSourceFile()], list);
  const absent = listed.filter(({ name }) => !spelt.has(name));
  if (absent.length === 0 || absent.length * 2 >= listed.length) return [];
  const files = machine.sources.scanned;
  const mentioned = [...wordsOutside(files, list), ...[...files].map(({ fileName }) => fileName)].map(normalise);
  // A dispatcher may also take a family of tools by the start of their names.
  const takesFamilies = /\.(startsWith|endsWith|includes|test|match)\(/.test(code);
  return takesFamilies ? [] : absent.filter(({ name }) => !mentioned.some((word) => word.includes(normalise(name))));
}
