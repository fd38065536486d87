// Names each function and branch of a file, so that a contract can point at one with no line number.
import { ts } from '#ts-morph';
import { holdsArguments } from '../../../guess/parameters.js';
import { isTransferFlag } from '../../../guess/transfer.js';
import { descendants } from '../describe/uses.js';
import { isAccess, lastName, unwrap } from '../source/syntax.js';

export type Callable = ts.FunctionLikeDeclaration & { body: ts.ConciseBody };
export type Branch = ts.CaseClause | ts.IfStatement;

/** Code that could handle a tool call. */
export interface Site {
  node: Callable | Branch;
  /** The names of what encloses it and its own, joined by dots. */
  label: string;
  names: string[];
}

export function isCallable(node: ts.Node): node is Callable {
  return ts.isFunctionLike(node) && 'body' in node && node.body !== undefined && !ts.isAccessor(node);
}

/** A string, or a constant that stands for one. */
function constantName(given: ts.Expression): string | undefined {
  const node = unwrap(given);
  const isConstant = ts.isStringLiteralLike(node) || /^[A-Z]/.test(lastName(node));
  return (isConstant && !ts.isCallExpression(node) && lastName(node)) || undefined;
}

/** The parts of a condition that make it true. */
function termsOf(given: ts.Expression): ts.Expression[] {
  const node = unwrap(given);
  const isJoined = ts.isBinaryExpression(node) && /^(&&|\|\|)$/.test(node.operatorToken.getText());
  return isJoined ? [...termsOf(node.left), ...termsOf(node.right)] : [node];
}

/** What a branch is taken on: the constant that `subject` is compared with, or a flag that asks for a person. */
export function chosenBy(node: Branch): { name: string; subject?: ts.Expression } | undefined {
  if (ts.isCaseClause(node)) {
    const name = constantName(node.expression);
    return name === undefined ? undefined : { name, subject: node.parent.parent.expression };
  }
  const chosen = termsOf(node.expression).flatMap((term) => {
    const isCompared = ts.isBinaryExpression(term) && /^===?$/.test(term.operatorToken.getText());
    const name = isCompared && constantName(term.right);
    if (name) return { name, subject: term.left };
    const flag = isCompared && term.right.kind === ts.SyntaxKind.TrueKeyword ? term.left : term;
    const marker = ts.isCallExpression(flag) && flag.arguments[0] && constantName(flag.arguments[0]);
    const named = [lastName(flag), marker || ''].find(isTransferFlag);
    return named ? { name: named } : [];
  });
  return chosen.find(({ name }) => isTransferFlag(name)) ?? chosen.at(-1);
}

function declaredName(node: ts.Node | undefined): string | undefined {
  if (!node || !ts.isObjectLiteralExpression(node)) return undefined;
  const [named] = node.properties
    .filter(ts.isPropertyAssignment)
    .filter(({ name, initializer }) => /^(name|id)$/.test(lastName(name)) && ts.isStringLiteralLike(initializer));
  return named && lastName(named.initializer);
}

/** The name that a node gives to `inner`, which is itself or a child. */
function nameGiven(node: ts.Node, inner: ts.Node): string | undefined {
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) return lastName(node.name) || 'default';
  if (ts.isConstructorDeclaration(node)) return 'constructor';
  if (ts.isExportAssignment(node)) return 'default';
  if (ts.isFunctionExpression(node) || ts.isMethodDeclaration(node)) return lastName(node.name);
  if (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node))
    return lastName(node.name);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) return lastName(node.left);
  if (ts.isCaseClause(node) || (ts.isIfStatement(node) && node === inner)) return chosenBy(node)?.name;
  if (!ts.isCallExpression(node) || inner === node.expression) return declaredName(node);
  const [first, second] = node.arguments;
  if (first && ts.isStringLiteralLike(first)) return first.text;
  // A function that is only handed to a server, as in `Deno.serve(...)`, has no other name.
  const isBare = ts.isExpressionStatement(node.parent) && ts.isSourceFile(node.parent.parent);
  return [first, second].filter((other) => other !== inner).map(declaredName)[0] ?? (isBare ? lastName(node) : '');
}

function namesOf(site: ts.Node): string[] {
  const names: string[] = [];
  for (let [node, inner] = [site, site]; node.parent; [node, inner] = [node.parent, node]) {
    const name = nameGiven(node, inner);
    if (name && name !== names[0]) names.unshift(name);
  }
  return names;
}

const known = new WeakMap<ts.SourceFile, Site[]>();

/** The sites of a file, the outermost first. One whose label is taken gets a number. */
export function sitesIn(file: ts.SourceFile): Site[] {
  if (known.has(file)) return known.get(file)!;
  const counts = new Map<string, number>();
  const isBranch = (node: ts.Node): node is Branch =>
    (ts.isCaseClause(node) || ts.isIfStatement(node)) &&
    chosenBy(node) !== undefined &&
    ts.findAncestor(node, isCallable) !== undefined;
  const sites = descendants(file)
    .filter((node) => isCallable(node) || isBranch(node))
    .map((node): Site => {
      const names = namesOf(node);
      const label = names.join('.') || 'default';
      const count = counts.set(label, (counts.get(label) ?? 0) + 1).get(label)!;
      return { node, names, label: count > 1 ? `${label}~${count}` : label };
    });
  known.set(file, sites);
  return sites;
}

export function readsArguments(node: ts.Node): boolean {
  return descendants(node).some((each) => ts.isIdentifier(each) && holdsArguments(each.text));
}

const CALLS_BACK_AT_ONCE = /^(map|flatMap|forEach|reduce|then|Promise)$/;

/** The function to call so that a site runs. A callback that closes over its caller's values runs only from there. */
export function entryOf({ node }: Pick<Site, 'node'>): Callable {
  let entry = ts.findAncestor(node, isCallable)!;
  while (entry !== node) {
    const { parent } = ts.isParenthesizedExpression(entry.parent) ? entry.parent : entry;
    const isCall = ts.isCallExpression(parent) || ts.isNewExpression(parent);
    const isInline =
      isCall && (unwrap(parent.expression) === entry || CALLS_BACK_AT_ONCE.test(lastName(parent.expression)));
    const outer = isInline && ts.findAncestor(parent, isCallable);
    if (!outer) break;
    entry = outer;
  }
  return entry;
}

/** The path at which a function answers HTTP requests: by its file's place, or by the call that registers it. */
export function routeOf(node: Callable): string | undefined {
  // A wrapper, such as one that catches what an async handler throws, may stand between.
  const isWrapped =
    ts.isCallExpression(node.parent) && node.parent.arguments.length === 1 && ts.isCallExpression(node.parent.parent);
  const given = isWrapped ? node.parent : node;
  const { parent } = given;
  const path = node.getSourceFile().fileName.replace(/(\/(route|index|\+server))?\.\w+$/, '');
  if (ts.isCallExpression(parent)) {
    const [first] = parent.arguments;
    if (lastName(parent) === 'serve') return path;
    const isRegistered = isAccess(parent.expression) && /^(post|put|patch|all)$/.test(lastName(parent));
    if (isRegistered && first && ts.isStringLiteralLike(first) && parent.arguments.at(-1) === given) return first.text;
  }
  const names = namesOf(node);
  const takesARequest = /^_?(req|request)$/.test(lastName(node.parameters[0]?.name));
  if (ts.findAncestor(parent, isCallable) || (!takesARequest && names.at(-1) !== 'POST')) return undefined;
  return /^(POST|PUT|PATCH|default|handler|exports|fetch)$/.test(names.at(-1) ?? '') ? path : names.at(-1);
}
