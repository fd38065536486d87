// The project's own code behind what a handler is handed: the listeners of its events, and the functions that are injected.
import { ts } from '#ts-morph';
import { wordsOf } from '../../../text/words.js';
import { descendants } from '../describe/uses.js';
import { encloses, isAccess, lastName, unwrap } from '../source/syntax.js';
import { entryOf, isCallable, type Site } from './sites.js';

const MOST_LISTENERS = 3;

function isHandedIn(callee: ts.Expression): boolean {
  const node = unwrap(callee);
  if (isAccess(node)) return isHandedIn(node.expression);
  if (!ts.isIdentifier(node)) return node.kind === ts.SyntaxKind.ThisKeyword;
  const declares = (owner: ts.Node): boolean =>
    isCallable(owner) &&
    owner.parameters.some((each) => descendants(each.name).some((part) => lastName(part) === node.text));
  return ts.findAncestor(node, declares) !== undefined;
}

function eventOf({ node }: Site): string | undefined {
  const { parent } = node;
  const decorators = ts.isMethodDeclaration(node) ? (ts.getDecorators(node) ?? []) : [];
  const call = [parent, ...decorators.map(({ expression }) => expression)]
    .filter(ts.isCallExpression)
    .find((each) => /^(on|once|addListener|OnEvent)$/.test(lastName(each)));
  return isCallable(node) && call?.arguments[0] && ts.isStringLiteralLike(call.arguments[0])
    ? call.arguments[0].text
    : undefined;
}

/** Each site that a handler's calls lead to by a way that no import shows, under its event's or its own name. `sitesNaming` gives those of the files that hold a name. */
export function linksOf(site: Site, sitesNaming: (name: string) => Site[]): { name: string; site: Site }[] {
  const calls = descendants(ts.isIfStatement(site.node) ? site.node.thenStatement : site.node).filter(
    ts.isCallExpression,
  );
  const links = calls.flatMap((call) => {
    const [name, first] = [lastName(call), call.arguments[0]];
    if (/^emit(Async)?$/.test(name) && first && ts.isStringLiteralLike(first)) {
      const listeners = sitesNaming(first.text).filter((each) => eventOf(each) === first.text);
      return listeners.length > MOST_LISTENERS
        ? []
        : listeners.map((each) => ({ name: `emit ${first.text}`, site: each }));
    }
    // One word, such as `send`, is any client's too.
    if (wordsOf(name).length < 2 || !isHandedIn(call.expression)) return [];
    const bearers = sitesNaming(name).filter(
      ({ node, names, label }) =>
        isCallable(node) && names.at(-1) === name && !label.includes('~') && !encloses(node, entryOf(site)),
    );
    return bearers.length === 1 ? [{ name, site: bearers[0]! }] : [];
  });
  return links.filter((link, at) => links.findIndex((other) => other.site === link.site) === at);
}
