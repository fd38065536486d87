// Routes through the run the operations that would lose a stand-in, choke on one, or hide where a value went.
import { ts } from '#ts-morph';
import { isAccess, isAssignment, lastName, unwrap } from '../../../scan/js/source/syntax.js';
import { RUNTIME, suspends, type Rewrite, type Rewriter } from './rewriter.js';

const { SyntaxKind } = ts;
const INTERCEPTED = /^(parse|safeParse|parseAsync|safeParseAsync|json|get|catch|isArray|emit|push|set)$/;

/** Whether the code gives the variable a value of its own when it is not set. */
function hasDefault(read: ts.Node): boolean {
  const { parent } = read;
  if (!ts.isBinaryExpression(parent) || !/^(\?\?|\|\|)$/.test(parent.operatorToken.getText())) return false;
  return parent.left === read && !/^(''|""|``|null|undefined)$|\benv\b/.test(parent.right.getText());
}

function environment(node: ts.Node, text: string): string {
  const isEnv = ts.isPropertyAccessExpression(node) && /^(process|import\.meta|Bun)\.env$/.test(text);
  const isReplaced = isEnv && ts.isBinaryExpression(node.parent) && node.parent.left === node;
  return isEnv && !isReplaced && !hasDefault(node.parent) ? `${RUNTIME}.env` : text;
}

function rootOf(node: ts.Expression): ts.Expression {
  const inner = unwrap(node);
  return isAccess(inner) ? rootOf(inner.expression) : inner;
}

/** Whether what is stored at this place may outlive the call. A function's own variables and literals do not. */
function outlives(target: ts.Expression): boolean {
  const [owner, root] = [ts.findAncestor(target, ts.isFunctionLike), rootOf(target)];
  if (!owner || ts.isConstructorDeclaration(owner)) return false;
  if (!ts.isIdentifier(root)) return root.kind === SyntaxKind.ThisKeyword || ts.isCallExpression(root);
  const isWhole = unwrap(target) === root && ts.isBinaryExpression(target.parent);
  const declared = new RegExp(
    String.raw`\b(?:const|let|var)\s+${root.text.replaceAll('$', '\\$')}\b[^=;\n]*(=\s*([[{'"\x60]|new\b))?`,
  ).exec(owner.getText());
  return isWhole ? !declared && !owner.parameters.some(({ name }) => lastName(name) === root.text) : !declared?.[1];
}

const nameOf = (node: ts.Node): string => JSON.stringify(node.getText().replace(/\s+|\?(?=\.)|!/g, ''));

export function keepingValues(rewriter: Rewriter): Rewrite[] {
  const methods: Rewrite = (node, text) => {
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return text;
    const { expression: owner, name } = node.expression;
    if (!INTERCEPTED.test(name.text) || ts.isOptionalChain(node) || owner.kind === SyntaxKind.SuperKeyword) return text;
    if (/^(push|set)$/.test(name.text) && !outlives(owner)) return text;
    // Code that makes the entry when it finds none needs no stand-in for it.
    const around = ts.findAncestor(node, ts.isFunctionLike);
    if (name.text === 'get' && (!around || around.getText().includes(`${owner.getText()}.set(`))) return text;
    const parts = [owner, ...node.arguments].map((part) => rewriter.textOf(part));
    const [receiver, ...args] = parts;
    const breaks = rewriter.breaksBeside(text, ...parts);
    return `${RUNTIME}.intercept("${name.text}", ${nameOf(ts.isCallExpression(owner) ? name : owner)}, ${receiver},${breaks} [${args.join(', ')}])`;
  };
  const stores: Rewrite = (node, text) => {
    const { parent } = node;
    const isStored = parent && ts.isBinaryExpression(parent) && parent.right === node;
    if (!isStored || !isAssignment(parent.operatorToken.kind) || ts.isFunctionLike(node)) return text;
    return outlives(parent.left) ? `${RUNTIME}.kept(${nameOf(parent.left)}, ${text})` : text;
  };
  const spreads: Rewrite = (node, text) => {
    const isPattern = (part: ts.Node): boolean =>
      ts.isForOfStatement(part.parent) || (ts.isBinaryExpression(part.parent) && part.parent.left === part);
    const hasSpread = ts.isObjectLiteralExpression(node) && node.properties.some(ts.isSpreadAssignment);
    return hasSpread && !isPattern(node) ? `${RUNTIME}.spread(${text})` : text;
  };
  const catches: Rewrite = (node, text) => {
    const isTried = ts.isBlock(node) && ts.isTryStatement(node.parent) && node.parent.tryBlock === node;
    return isTried && node.parent.catchClause
      ? `{try ${text} catch (__error) {throw ${RUNTIME}.caught(__error)}}`
      : text;
  };
  const addresses: Rewrite = (node, text) => {
    const { parent } = node;
    const isCall = parent && (ts.isCallExpression(parent) || ts.isNewExpression(parent));
    const callee = isCall ? parent.expression.getText() : '';
    const isAddress =
      isCall && (callee === 'URL' ? parent.arguments?.at(-1) : callee === 'fetch' && parent.arguments?.[0]) === node;
    return isAddress && !ts.isSpreadElement(node) ? `${RUNTIME}.address(${text})` : text;
  };
  return [environment, addresses, methods, stores, spreads, catches];
}

/** One statement that fails at the top of a module need not lose the rest of it. */
export const guardingModule: Rewrite = (node, text) => {
  const { parent } = node;
  if (!parent) return text;
  if (ts.isSourceFile(parent)) {
    const isDirective = ts.isExpressionStatement(node) && ts.isStringLiteral(node.expression);
    const isAction = ts.isExpressionStatement(node) || ts.isIfStatement(node) || ts.isIterationStatement(node, false);
    return isAction && !isDirective ? `;try {${text}} catch {}` : text;
  }
  const isInitialiser = ts.isVariableDeclaration(parent) && parent.initializer === node;
  if (!isInitialiser || !ts.isSourceFile(parent.parent.parent.parent ?? node)) return text;
  const inner = unwrap(node as ts.Expression);
  const isMade =
    ts.isCallExpression(inner) || (ts.isNewExpression(inner) && !/^(Map|Set)$/.test(lastName(inner.expression)));
  if (!isMade) return text;
  const name = JSON.stringify(lastName(parent.name) || lastName(inner));
  return suspends(node)
    ? `await (async () => ${text})().catch(() => ${RUNTIME}.named(${name}))`
    : `${RUNTIME}.attempt(${name}, () => ${text})`;
};
