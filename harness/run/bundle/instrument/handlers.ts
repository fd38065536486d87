// Makes a handler, and each function and class round it, register itself when it is created.
import { ts } from '#ts-morph';
import { suggest } from '../../../guess/likely.js';
import { namesTheTool } from '../../../guess/parameters.js';
import { isTransferFlag } from '../../../guess/transfer.js';
import { descendants } from '../../../scan/js/describe/uses.js';
import {
  chosenBy,
  entryOf,
  isCallable,
  readsArguments,
  routeOf,
  sitesIn,
  type Branch,
  type Site,
} from '../../../scan/js/handlers/sites.js';
import { encloses, hasModifier, lastName } from '../../../scan/js/source/syntax.js';
import type { Way } from '../../protocol.js';
import { parametersOf, withMembers } from './classes.js';
import { exits, RUNTIME, suspends, type Rewrite, type Rewriter } from './rewriter.js';

const ENTRANCE = `${RUNTIME}.entrance`;

function siteFor(file: ts.SourceFile, tool: string, label: string): Site {
  const sites = sitesIn(file);
  const site = sites.find((each) => each.label === label);
  if (site) return site;
  const labels = sites.map((each) => each.label);
  throw new Error(`agent.handlers.${tool}: there is no function or branch "${label}".${suggest(label, labels)}`);
}

/** Whether a branch ends by leaving, even from inside a `try`. */
function endsInReturn(node: ts.Statement): boolean {
  const last = ts.isBlock(node) ? node.statements.at(-1) : node;
  return last !== undefined && (ts.isTryStatement(last) ? endsInReturn(last.tryBlock) : exits(last));
}

/** Adds a statement at the start of a block or a file, after any directive. */
function startingWith(node: ts.Node, text: string, statement: string): string {
  if (!ts.isSourceFile(node)) return text.replace('{', () => `{${statement}`);
  return statement + text.replace(/^(\s*)(['"])use strict\2/, '$1');
}

/** The rewrites that lead a run to one tool's handler, and the way that it is to take. */
export function registering(
  rewriter: Rewriter,
  tool: string,
  label: string,
): { way: Way; makers: ts.Node[]; rewrite: Rewrite } {
  const site = siteFor(rewriter.file, tool, label);
  const entry = entryOf(site);
  const makers: ts.Node[] = [];
  for (let node: ts.Node = entry; node.parent; node = node.parent)
    if (isCallable(node) ? !ts.isConstructorDeclaration(node) : ts.isClassLike(node)) makers.unshift(node);
  const at = (node: ts.Node): string => `${JSON.stringify(tool)}, ${makers.indexOf(node)}`;
  const functions = makers.filter(isCallable);
  const register = (node: (typeof functions)[number], value: string): string =>
    `${ENTRANCE}.register(${at(node)}, ${parametersOf(rewriter, node.parameters)}, ${value})`;
  const memberOf = ({ name }: (typeof functions)[number]): string =>
    ts.isComputedPropertyName(name!) || ts.isStringLiteral(name!)
      ? `[${name.getText().replace(/^\[|\]$/g, '')}]`
      : `.${lastName(name)}`;

  const creation: Rewrite = (node, text) => {
    const inside = functions.filter(({ parent }) => parent === node);
    if (ts.isClassLike(node) && makers.includes(node)) {
      const methods = inside.filter(ts.isMethodDeclaration).map((method) => {
        const own = register(method, `this${memberOf(method)}.bind(this)`);
        return hasModifier(method, ts.SyntaxKind.StaticKeyword)
          ? `static { ${own} }`
          : `#deskcheck${node.pos}_${method.pos}_${tool.replace(/\W/g, '')} = ${own};`;
      });
      return withMembers(text, `static { ${ENTRANCE}.register(${at(node)}, undefined, this) } ${methods.join('')}`);
    }
    if (ts.isObjectLiteralExpression(node)) {
      const members = functions.filter(
        (each) => each.parent === node || (ts.isPropertyAssignment(each.parent) && each.parent.parent === node),
      );
      return members.reduce((rest, each) => {
        const member = memberOf(each.parent === node ? each : (each.parent as never));
        return `((__own) => (${register(each, `__own${member}.bind(__own)`)}, __own))(${rest})`;
      }, text);
    }
    const declared = inside.filter(ts.isFunctionDeclaration);
    const own = functions.find((each) => each === node);
    if (own && ts.isFunctionDeclaration(own) && !own.name) return text.replace(/function\*?/, '$& __default');
    if (own && (ts.isArrowFunction(own) || ts.isFunctionExpression(own)))
      return ts.isPropertyAssignment(own.parent) ? text : register(own, text);
    return declared.reduce(
      (rest, each) => startingWith(node, rest, `${register(each, lastName(each.name) || '__default')};`),
      text,
    );
  };

  // What stands between the entry and its branch may not end the run first: no early exit is taken, no loop is empty, and no
  // statement's failure counts.
  const obstacles: Rewrite = (node, text) => {
    const { parent } = node;
    if (!parent || site.node === entry || !encloses(entry, parent)) return text;
    const way = JSON.stringify(tool);
    if (ts.isForOfStatement(parent) && parent.expression === node && encloses(parent.statement, site.node))
      return `${ENTRANCE}.items(${way}, ${text})`;
    const owner = ts.findAncestor(parent, isCallable)!;
    const isInOtherCase = ts.findAncestor(
      node,
      (each) => ts.isCaseClause(each) && !encloses(each, site.node) && encloses(owner, each),
    );
    if (node.end > site.node.getStart() || !encloses(owner, site.node) || isInOtherCase) return text;
    if (
      ts.isIfStatement(parent) &&
      parent.expression === node &&
      !encloses(parent, site.node) &&
      endsInReturn(parent.thenStatement)
    )
      return `${ENTRANCE}.steer(${way}, (${text}), false, false)`;
    if (ts.isExpressionStatement(node) && !/^super\b/.test(text))
      return `try {${text}} catch (__error) {${ENTRANCE}.passOver(${way}, __error)}`;
    if (
      !ts.isVariableDeclaration(parent) ||
      parent.initializer !== node ||
      !/\(/.test(node.getText()) ||
      isCallable(node)
    )
      return text;
    const passOver = `${ENTRANCE}.passOver(${way}, __error, "${lastName(parent.name)}")`;
    const guarded = suspends(node)
      ? `await (async () => (${text}))().catch((__error) => ${passOver})`
      : `(() => { try { return (${text}) } catch (__error) { return ${passOver} } })()`;
    // A branch that is taken by force needs what it tests to be there.
    const isTested = (each: ts.Node): boolean =>
      encloses(owner, each) &&
      ts.isIfStatement(each) &&
      descendants(each.expression).some((part) => ts.isIdentifier(part) && part.text === lastName(parent.name));
    return ts.findAncestor(site.node, isTested)
      ? `${RUNTIME}.unlessSet("${lastName(parent.name)}", ${guarded})`
      : guarded;
  };

  // Each branch between the entry and the handler is taken, the first time that the run comes to it.
  const branches: Rewrite = (node, text) => {
    const { parent } = node;
    if (!parent || !encloses(entry, parent) || !encloses(parent, site.node) || site.node === entry) return text;
    const way = JSON.stringify(tool);
    if (ts.isIfStatement(parent) && parent.expression === node) {
      const wanted = parent === site.node || encloses(parent.thenStatement, site.node);
      return `${ENTRANCE}.steer(${way}, (${text}), ${wanted}, ${parent === site.node})`;
    }
    const clause =
      ts.isSwitchStatement(parent) &&
      parent.expression === node &&
      parent.caseBlock.clauses.find((each) => encloses(each, site.node));
    if (!clause || !ts.isCaseClause(clause)) return text;
    return `${ENTRANCE}.steer(${way}, (${text}), ${clause.expression.getText()}, ${clause === site.node})`;
  };

  const isBranch = !isCallable(site.node);
  const chosen = isBranch ? chosenBy(site.node as Branch)! : undefined;
  // A flag of another name than the tool's is set by that tool, which the code before it calls.
  const isFlag = chosen?.name === tool && !namesTheTool(chosen.subject?.getText() ?? '') && isTransferFlag(tool);
  const way: Way = {
    depth: makers.length,
    kind: !isBranch ? 'function' : isFlag ? 'flag' : 'branch',
    isRoute: routeOf(entry) !== undefined,
    readsArguments: readsArguments(site.node),
  };
  return {
    way,
    makers: makers.slice(0, -1),
    rewrite: (node, text) => branches(node, obstacles(node, creation(node, text))),
  };
}
