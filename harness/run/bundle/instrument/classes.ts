// Tells the run what each class and handler takes, so that it can build one with no injector.
import { ts } from '#ts-morph';
import { hasModifier, lastName, namedType } from '../../../scan/js/source/syntax.js';
import { RUNTIME, type Rewrite, type Rewriter } from './rewriter.js';

/** Code that gives the class which a type names, if it may be one of the project's. An import of a type has no value. */
function classFor(rewriter: Rewriter, type: ts.TypeNode | undefined): string | undefined {
  const name = namedType(type);
  if (!name || !ts.isIdentifier(name)) return undefined;
  for (const node of rewriter.file.statements) {
    if (ts.isClassDeclaration(node) && node.name?.text === name.text) return name.text;
    if (!ts.isImportDeclaration(node) || !node.importClause) continue;
    const { name: whole, namedBindings } = node.importClause;
    const element = namedBindings && ts.isNamedImports(namedBindings) ? namedBindings.elements : [];
    const named = element.find((each) => each.name.text === name.text);
    const exported = whole?.text === name.text ? 'default' : named && lastName(named.propertyName ?? named.name);
    if (!exported || /^(?!src\/|~|@\/|#|\.)/.test(lastName(node.moduleSpecifier))) continue;
    rewriter.ending.add(`import * as __types${node.pos} from ${node.moduleSpecifier.getText()};`);
    return `Reflect.get(__types${node.pos}, "${exported}")`;
  }
  return undefined;
}

/** The code of a list of `Parameter`s. */
export function parametersOf(rewriter: Rewriter, parameters: readonly ts.ParameterDeclaration[]): string {
  const described = parameters
    .filter(({ name }) => lastName(name) !== 'this')
    .map(({ name, type, initializer, dotDotDotToken }) => {
      const elements = ts.isObjectBindingPattern(name) ? name.elements : undefined;
      const plain = {
        name: dotDotDotToken ? '' : lastName(name),
        keys: elements?.flatMap((each) => (each.dotDotDotToken ? [] : lastName(each.propertyName ?? each.name))),
        hasDefault: (initializer && !/^(null|undefined|\{\}|''|"")$/.test(initializer.getText())) || undefined,
      };
      const made = classFor(rewriter, type);
      return made ? `{ ...${JSON.stringify(plain)}, type: () => ${made} }` : JSON.stringify(plain);
    });
  return `[${described.join(', ')}]`;
}

/** Adds members to a class, at its end. */
export const withMembers = (text: string, members: string): string => `${text.slice(0, -1)};${members}}`;

export function describingClasses(rewriter: Rewriter): Rewrite {
  return (node, text) => {
    // A decorator is for an injector or a router, and neither runs.
    if (ts.isDecorator(node)) return rewriter.breaksBeside(text);
    if (ts.isPropertyDeclaration(node) && ts.getDecorators(node) && !node.initializer) {
      const value = `${RUNTIME}.build({ name: "${lastName(node.name)}", type: () => ${classFor(rewriter, node.type)} })`;
      const name = node.name.getText();
      return hasModifier(node, ts.SyntaxKind.DeclareKeyword)
        ? text
        : `${name} = ${value};${rewriter.breaksBeside(text)}`;
    }
    if (!ts.isClassLike(node) || hasModifier(node, ts.SyntaxKind.DeclareKeyword)) return text;
    const own = node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
    return own
      ? withMembers(text, `static { ${RUNTIME}.declare(this, ${parametersOf(rewriter, own.parameters)}) }`)
      : text;
  };
}
