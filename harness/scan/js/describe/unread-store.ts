import { posix } from 'node:path';
import { ts } from '#ts-morph';
import { adds, isDataMethod, isForEffect, isFresh, keepsShape, receiverOf } from '../flow/built-ins.js';
import { functionsRunBy } from '../flow/callees.js';
import type { ToolCode } from '../flow/code.js';
import { nodesOf, testsFor } from '../flow/code.js';
import { holdsCommand } from '../flow/echo.js';
import { follow } from '../flow/follow.js';
import { collectionAt, pathOf } from '../flow/stores.js';
import { createTrail } from '../flow/trail.js';
import { ANY, chainOf, declarationOf, functionAround, isConstant } from '../flow/variables.js';
import type { Machine } from '../machine.js';
import { readText, sourceFiles } from '../source/disk.js';
import { readsCollection, readsFile } from '../source/readers.js';
import { isAssignment, unwrap } from '../source/syntax.js';
import { isLogCall, outermost } from './uses.js';

interface Store {
  kind: 'collection' | 'file';
  name: string;
  node: ts.Node;
  /** What is put there. */
  data: ts.Expression | undefined;
}

/** Calls into these packages tell nobody anything. */
const SILENT = /^(fs|path|crypto|uuid|zod)\b/;

function isLocal(node: ts.Expression): node is ts.Identifier {
  const declaration = ts.isIdentifier(node) ? declarationOf(node) : undefined;
  return declaration !== undefined && functionAround(declaration) === functionAround(node);
}

/** What a node does beyond the tool's own variables: it fills a store, or does something else that may tell a person. */
function effectOf(machine: Machine, node: ts.Node): Store | 'other' | undefined {
  const into = (
    root: ts.Expression,
    isWhole: boolean,
    data: ts.Expression | undefined,
  ): ReturnType<typeof effectOf> => {
    const name = isWhole ? collectionAt(machine, root) : undefined;
    if (name) return { kind: 'collection', name, node, data };
    return isLocal(root) && isFresh(declarationOf(root)!) ? undefined : 'other';
  };
  if (ts.isBinaryExpression(node) && isAssignment(node.operatorToken.kind)) {
    const { root, keys } = chainOf(node.left);
    if (keys.length === 0 && isLocal(root)) return undefined;
    return into(root, keys.join() === ANY, node.right);
  }
  if (ts.isTaggedTemplateExpression(node)) return 'other';
  if (!ts.isCallExpression(node) || isLogCall(node)) return undefined;
  const { file, from = '', isUnread } = machine.callees.get(node) ?? {};
  if (file) {
    const path = pathOf(file);
    return path
      ? { kind: 'file', name: posix.normalize(path).replace(/^(\.\.\/)+/, ''), node, data: node.arguments[1] }
      : 'other';
  }
  if (functionsRunBy(machine, node).length > 0 || SILENT.test(from) || keepsShape(node)) return undefined;
  if (adds(node)) {
    const { root, keys } = chainOf(receiverOf(node)!);
    return into(root, keys.length === 0, node.arguments.at(-1));
  }
  if (isForEffect(node)) return 'other';
  const { parent } = outermost(node);
  const mayBeAwaited =
    ts.isReturnStatement(parent) || ts.isArrowFunction(parent) || ts.isArrayLiteralExpression(parent);
  return isUnread && !isDataMethod(node) && (from !== '' || mayBeAwaited || node.arguments.length > 0)
    ? 'other'
    : undefined;
}

/** Whether the record that is stored also goes somewhere else, as into a result that a platform may act on. */
function isAlsoSent(machine: Machine, code: ToolCode, { data }: Store): boolean {
  const record = data && unwrap(data);
  const start = record && ts.isIdentifier(record) ? declarationOf(record)?.initializer : undefined;
  if (!start) return false;
  const trail = createTrail(machine, code);
  // No member has this key, so only a use of the whole record is followed.
  follow(trail, start, { path: [''], calls: [] });
  return trail.ends.has('used');
}

function textsUnder(machine: Machine, root: string): string[] {
  const texts = new Map([...machine.modules.keys()].map(({ fileName, text }) => [fileName, text]));
  for (const path of sourceFiles(root)) if (!texts.has(path)) texts.set(path, readText(path) ?? '');
  return [...texts.values()];
}

/** Where a transfer leaves its package, if all that it does is fill collections or files that no code under `root` reads. */
export function unreadStoreOf(machine: Machine, code: ToolCode, root: string): Store | undefined {
  const nodes = nodesOf(machine, code);
  const commands = (node: ts.Node): boolean =>
    ts.isObjectLiteralExpression(node) &&
    ts.isReturnStatement(node.parent) &&
    functionAround(node) === code.handler &&
    holdsCommand(node);
  // The caller may then make the transfer, and the store is only a record of it.
  if (nodes.some(commands) || testsFor(machine, code).length > 0) return undefined;
  const effects = nodes.flatMap((node) => effectOf(machine, node) ?? []);
  const stores = effects.filter((effect) => effect !== 'other');
  const filled = stores.filter(({ data }) => data && !isConstant(data));
  if (filled.length === 0 || stores.length < effects.length) return undefined;
  if (filled.some((store) => isAlsoSent(machine, code, store))) return undefined;
  const texts = textsUnder(machine, root);
  const isRead = ({ kind, name }: Store): boolean => (kind === 'file' ? readsFile : readsCollection)(name, texts);
  return stores.some(isRead) ? undefined : filled[0];
}
