// The code that may act on a transfer after its handler has returned.
import { basename } from 'node:path';
import { ts } from '#ts-morph';
import { holdsArguments } from '../../../guess/parameters.js';
import { namesATransfer } from '../../../guess/transfer.js';
import { groupBy } from '../../../json/lists.js';
import { memoize } from '../../../json/memoize.js';
import type { Follower, Place } from '../../../model/scan.js';
import { wordsOf } from '../../../text/words.js';
import { descendants, isLogged } from '../describe/uses.js';
import { encloses, isAssignment, lastName } from '../source/syntax.js';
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
interface Mention {
  name: string;
  node: ts.Node;
  /** It is compared with, and not only read. */
  isConstant: boolean;
}

/** Each constant that a file compares with, and each member that it reads and that names a transfer. */
function mentionsIn(file: ts.SourceFile, isOfATransfer: (name: string) => boolean): Mention[] {
  const mentions: Mention[] = [];
  for (const node of descendants(file)) {
    const isRead = ts.isPropertyAccessExpression(node) || ts.isBindingElement(node);
    const name = ts.isBindingElement(node)
      ? lastName(node.propertyName ?? node.name)
      : isRead || ts.isStringLiteralLike(node) || ts.isIdentifier(node)
        ? lastName(node)
        : '';
    if (name === '' || (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node)) continue;
    const isConstant = (ts.isStringLiteralLike(node) || /^[A-Z]/.test(name)) && isSought(node);
    const isCalled = ts.isCallExpression(node.parent) && node.parent.expression === node;
    const isMention = isConstant || (isRead && !isCalled && isOfATransfer(name));
    if (isMention && !ts.findAncestor(node, isLogCall)) mentions.push({ name, node, isConstant });
  }
  return mentions;
}

/** Whether a mention of a tool's name does more than dispatch it. `mayCarry`: what it leads to can see the call's arguments. */
function following({ node }: Mention): { mayCarry: boolean } | undefined {
  const isListener = ts.isCallExpression(node.parent) && /^(on|once|OnEvent)$/.test(lastName(node.parent));
  if (isListener || !isSought(node)) return undefined;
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

/** Whether a file may get what a tool in `own` returns: it leads to that one by imports, or speaks of tools. */
function gettingResults(imports: Map<ts.SourceFile, string[]>): (own: ts.SourceFile, file: ts.SourceFile) => boolean {
  const edges = [...imports].flatMap(([file, specifiers]) => specifiers.map((each) => ({ file, stem: stemOf(each) })));
  const importers = groupBy(edges, ({ stem }) => stem);
  const leadingTo = memoize((own: ts.SourceFile) => {
    const found = new Set([own]);
    for (const reached of found) for (const { file } of importers.get(stemOf(reached.fileName)) ?? []) found.add(file);
    return found;
  });
  const speaksOfTools = memoize(({ text }: ts.SourceFile) => /tool|function.?(call|name)/i.test(text));
  return (own, file) => speaksOfTools(file) || leadingTo(own).has(file);
}

/** Code that is handed a result needs no import to get it. */
function isOfAResult(node: ts.Node): boolean {
  return /result|output|outcome|response/i.test(
    (ts.isBindingElement(node) ? node.parent.parent : node.parent).getText(),
  );
}

/** The code outside `entry` that tests for one of a tool's `names`, or for anything that names a transfer. */
export type FindFollowers = (entry: ts.Node, names: string[], isTool: boolean) => Follower[];

/** Reads the files once, for all the handlers. */
export function followersIn(
  files: ts.SourceFile[],
  imports: Map<ts.SourceFile, string[]>,
  placeOf: (node: ts.Node) => Place,
): FindFollowers {
  const isOfATransfer = memoize(namesATransfer);
  const keyOf = memoize((name: string) => wordsOf(name).join(''));
  const mentions = files
    .flatMap((file) => mentionsIn(file, isOfATransfer))
    .map((mention) => ({
      mention,
      key: keyOf(mention.name.replace(/^tool-/, '')),
      isTransfer: isOfATransfer(mention.name),
    }));
  const getsResults = gettingResults(imports);
  const followingOf = memoize(following);
  return (entry, names, isTool) => {
    const keys = names.map(keyOf);
    const found = mentions
      .filter(({ mention, key, isTransfer }) => (isTransfer || keys.includes(key)) && !encloses(entry, mention.node))
      .flatMap(({ mention, key, isTransfer }): Follower[] => {
        const { name, node, isConstant } = mention;
        const onTool = keys.includes(key) && followingOf(mention);
        if (onTool) return [{ ...placeOf(node), name, on: 'tool', ...onTool }];
        if (!isTransfer) return [];
        const isApart = isTool && !getsResults(entry.getSourceFile(), node.getSourceFile()) && !isOfAResult(node);
        return [{ ...placeOf(node), name, on: isConstant ? 'value' : 'member', isApart: isApart || undefined }];
      });
    const byKind = found
      .reverse()
      .map((each) => [`${each.on} ${each.name} ${each.mayCarry} ${each.isApart}`, each] as const);
    return [...new Map(byKind).values()].reverse();
  };
}
