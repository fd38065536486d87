import { ts } from '#ts-morph';
import { bringsTools } from '../../../guess/prompt-tools.js';
import type { Sources } from '../source/sources.js';
import { importedBy } from '../source/survey.js';
import { functionName, isAccess, lastName, unwrap } from '../source/syntax.js';
import { isConcatenation } from './texts.js';
import { descendants } from './uses.js';

const TOOL_LIST = /^tools$|[a-z]Tools$|(^|_)TOOLS$/;
const MCP = /(?<![a-z])mcp|Mcp|MCP|modelcontextprotocol/;

/** What a name may stand for. With no type checker, namesakes in the project are taken together. */
interface Bindings {
  values: Map<string, ts.Expression[]>;
  /** The package that each imported name comes from. */
  packages: Map<string, string>;
  /** The parameters of functions that the project is not seen to call. */
  unpassed: Set<string>;
}

function bindingsIn(sources: Sources, nodes: ts.Node[]): Bindings {
  const { values, packages, unpassed }: Bindings = { values: new Map(), packages: new Map(), unpassed: new Set() };
  const calls = new Map<string, ts.CallExpression[]>();
  for (const call of nodes.filter(ts.isCallExpression)) add(calls, lastName(call), call);
  for (const node of nodes) {
    if (ts.isVariableDeclaration(node)) add(values, lastName(node.name), node.initializer);
    else if (ts.isBindingElement(node)) add(values, lastName(node.name), node.parent.parent.initializer);
    else if (ts.isReturnStatement(node)) add(values, ownerOf(node), node.expression);
    else if (ts.isParameter(node)) {
      const [name, callers] = [lastName(node.name), calls.get(ownerOf(node))];
      if (!callers) unpassed.add(name);
      for (const call of callers ?? []) add(values, name, call.arguments[node.parent.parameters.indexOf(node)]);
    } else if (ts.isImportDeclaration(node) && node.importClause) {
      const from = lastName(node.moduleSpecifier);
      if (sources.imported(from, node.getSourceFile())) continue;
      for (const name of descendants(node.importClause).filter(ts.isIdentifier)) packages.set(name.text, from);
    }
  }
  return { values, packages, unpassed };
}

function add<T>(lists: Map<string, T[]>, name: string, item: T | undefined): void {
  if (name && item) (lists.get(name) ?? lists.set(name, []).get(name)!).push(item);
}

/** The name of the function that a node is in. */
function ownerOf(node: ts.Node): string {
  const owner = ts.findAncestor(node, ts.isFunctionLike);
  return owner ? functionName(owner as ts.FunctionLikeDeclaration) : '';
}

function optionOf(node: ts.ObjectLiteralExpression, name: string): ts.Expression | undefined {
  return node.properties.filter(ts.isPropertyAssignment).find((each) => lastName(each.name) === name)?.initializer;
}

/** The expressions that a list of tools, or one of its entries, is made from. */
function partsOf(node: ts.Node, { values }: Bindings): readonly ts.Node[] {
  if (ts.isIdentifier(node)) return values.get(node.text) ?? [];
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isBinaryExpression(node)) return [node.left, node.right];
  if (ts.isArrowFunction(node)) return [node.body];
  if (ts.isPropertyAssignment(node)) return [node.initializer];
  if (ts.isShorthandPropertyAssignment(node)) return [node.name];
  if (ts.isObjectLiteralExpression(node)) return isDefinition(node) ? [] : node.properties;
  if (ts.isCallExpression(node) && /^(values|entries|assign|concat)$/.test(lastName(node)))
    return [node.expression, ...node.arguments];
  if (ts.isPropertyAccessExpression(node)) return [node.expression, node.name];
  return 'expression' in node && node.expression ? [node.expression as ts.Node] : [];
}

function isDefinition({ properties }: ts.ObjectLiteralExpression): boolean {
  return properties.some(({ name }) => /^(name|description)$/.test(lastName(name)));
}

function comesFromOutside(name: string, { values, packages, unpassed }: Bindings): boolean {
  return packages.has(name) || (unpassed.has(name) && !values.has(name));
}

/** Whether a list may hold a tool that is a package's, a provider's, or loaded as the agent runs. */
function hasForeignTool(sources: Sources, lists: ts.Node[], bindings: Bindings): boolean {
  const reached = new Set(lists);
  for (const node of reached) {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const name = lastName(node.expression);
      if (sources.frameworksIn(node.getSourceFile()).some(({ calls }) => calls[name]?.definesTool)) continue;
      const isImport = name === 'require' || node.expression.kind === ts.SyntaxKind.ImportKeyword;
      if (isImport && !sources.imported(importedBy(node) ?? '', node.getSourceFile())) return true;
      if (name === 'fetch' || name === 'parse') return true;
    }
    if (ts.isIdentifier(node) && comesFromOutside(node.text, bindings)) return true;
    const type = ts.isObjectLiteralExpression(node) && optionOf(node, 'type');
    if (type && ts.isStringLiteralLike(type) && !/^(function|custom|object)$/.test(type.text)) return true;
    for (const part of partsOf(node, bindings)) reached.add(part);
  }
  return false;
}

/** Whether the options of a tool compute its name, or those of an agent give it more than its `tools`. */
function hidesTools(sources: Sources, options: ts.ObjectLiteralExpression, { packages }: Bindings): boolean {
  const keys = options.properties.map(({ name }) => lastName(name));
  const name = keys.includes('description') && optionOf(options, 'name');
  if (name && (ts.isTemplateExpression(name) || isConcatenation(name))) return true;
  if (!keys.includes('tools') && !keys.includes('instructions')) return false;
  const { parent } = options;
  const maker = (ts.isCallExpression(parent) || ts.isNewExpression(parent)) && unwrap(parent.expression);
  // An SDK that the scan does not know may have tools built in.
  const from = maker && ts.isIdentifier(maker) && packages.get(maker.text);
  return keys.some(bringsTools) || Boolean(from && !sources.frameworkOf(from));
}

/** The values that a node gives to a list of tools. */
function listedBy(node: ts.Node): readonly ts.Node[] {
  if (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node))
    return node.initializer && TOOL_LIST.test(lastName(node.name)) ? [node.initializer] : [];
  if (ts.isShorthandPropertyAssignment(node)) return TOOL_LIST.test(node.name.text) ? [node] : [];
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
    const { left, right } = node;
    if (TOOL_LIST.test(lastName(left))) return [right];
    if (!isAccess(left) || !TOOL_LIST.test(lastName(left.expression))) return [];
    return ts.isElementAccessExpression(left) ? [left.argumentExpression, right] : [right];
  }
  if (!ts.isCallExpression(node) || !isAccess(node.expression)) return [];
  const isPush = lastName(node) === 'push' && TOOL_LIST.test(lastName(node.expression.expression));
  return isPush || TOOL_LIST.test(lastName(node)) ? node.arguments : [];
}

/** A tool is named by a short string or by a key. A variable's name never reaches the model. */
function speltBy(sources: Sources, node: ts.Node): string[] {
  if (ts.isObjectLiteralElement(node) || ts.isPropertyAccessExpression(node)) return [lastName(node.name)];
  if (!ts.isStringLiteralLike(node) || !/^[\w -]{1,64}$/.test(node.text)) return [];
  if (!ts.isPropertyAssignment(node.parent) || lastName(node.parent.name) !== 'name') return [node.text];
  // It may be an agent's name, in a handoff that the scan could not follow.
  const frameworks = sources.frameworksIn(node.getSourceFile());
  return [node.text, ...frameworks.flatMap(({ transferName }) => transferName?.(node.text) ?? [])];
}

/** All that the source spells as it might a tool's name; `undefined` if the model may have tools that it does not. */
export function speltNames(sources: Sources): string[] | undefined {
  const nodes = [...sources.survey.imports.keys()].flatMap(descendants);
  const bindings = bindingsIn(sources, nodes);
  const names = new Set([...nodes.filter(ts.isIdentifier).map(({ text }) => text), ...bindings.packages.values()]);
  const isOpen =
    sources.unread.length > 0 ||
    [...names].some((name) => MCP.test(name)) ||
    nodes.some((node) => ts.isObjectLiteralExpression(node) && hidesTools(sources, node, bindings)) ||
    hasForeignTool(sources, nodes.flatMap(listedBy), bindings);
  return isOpen ? undefined : [...new Set(nodes.flatMap((node) => speltBy(sources, node)))];
}
