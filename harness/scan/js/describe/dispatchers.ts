import { ts } from '#ts-morph';
import { namesArguments, TOOL_METHODS } from '../../../guess/variables.js';
import { firstOfEach } from '../../../json/lists.js';
import type { Json } from '../../../model/json.js';
import type { HomeMade } from '../../../model/scan.js';
import type { Machine } from '../machine.js';
import { encloses, hasModifier, lastName, unwrap } from '../source/syntax.js';
import { option, type Definition } from '../tools/definitions.js';
import { NAMES_A_TOOL } from '../tools/dispatch.js';
import { unregisteredIn } from './unregistered.js';

const MAY_CHOOSE = /(name|tool|fn|func)\s*(\]|\)|===?)/i;

/** Something at the top of a module, under the name that a contract would give it. */
interface Declared {
  name: string;
  node: ts.Node;
}

function declaredIn(file: ts.SourceFile): Declared[] {
  return file.statements.flatMap((statement): Declared[] => {
    if (ts.isVariableStatement(statement))
      return statement.declarationList.declarations.flatMap(({ name, initializer }) =>
        ts.isIdentifier(name) && initializer ? [{ name: name.text, node: unwrap(initializer) }] : [],
      );
    if (ts.isFunctionDeclaration(statement)) return [{ name: statement.name?.text ?? 'default', node: statement }];
    if (ts.isExportAssignment(statement)) return [{ name: 'default', node: unwrap(statement.expression) }];
    if (ts.isClassDeclaration(statement))
      return statement.members.flatMap((member) => {
        const node = ts.isPropertyDeclaration(member) ? member.initializer : member;
        const isHidden = !member.name || !ts.isIdentifier(member.name);
        if (!node || isHidden || hasModifier(member, ts.SyntaxKind.AbstractKeyword)) return [];
        return [{ name: `${statement.name?.text ?? 'default'}.${lastName(member.name)}`, node }];
      });
    const assigned = ts.isExpressionStatement(statement) ? statement.expression : undefined;
    if (!assigned || !ts.isBinaryExpression(assigned)) return [];
    const [isExport, member] = /^(?:module\.exports|exports(?=\.))(?:\.([\w$]+))?$/.exec(assigned.left.getText()) ?? [];
    return isExport ? [{ name: member ?? 'default', node: unwrap(assigned.right) }] : [];
  });
}

/** The places in a function that choose by a tool's name, each with the map that it is looked up in, if any. */
function choicesIn(root: ts.Node, { manifest }: Machine): { subject: ts.Expression; map?: ts.Expression }[] {
  const found: ReturnType<typeof choicesIn> = [];
  const isListed = (node: ts.Node): boolean => ts.isStringLiteralLike(node) && manifest.has(node.text);
  const lookUp = (map: ts.Expression, subject: ts.Expression | undefined): void => {
    const inner = unwrap(map);
    const isMap = ts.isObjectLiteralExpression(inner) || /tool|func|fn|handler|registry|action/i.test(lastName(inner));
    if (subject && isMap && NAMES_A_TOOL.test(lastName(subject))) found.push({ subject, map: inner });
  };
  const visit = (node: ts.Node): void => {
    if (ts.isElementAccessExpression(node)) lookUp(node.expression, node.argumentExpression);
    else if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
      if (node.expression.name.text === 'get') lookUp(node.expression.expression, node.arguments[0]);
    } else if (ts.isCaseClause(node) && isListed(node.expression))
      found.push({ subject: node.parent.parent.expression });
    else if (ts.isBinaryExpression(node) && isListed(node.right)) found.push({ subject: node.left });
    ts.forEachChild(node, visit);
  };
  visit(root);
  return found;
}

/** A whole call, in the shape of the model's API that the function reads. */
function callIn(code: string): Json {
  if (/\.function\b|\bfunction\s*:/.test(code))
    return { id: 'call_1', function: { name: '$name', arguments: '$json' } };
  const member = ['arguments', 'args', 'input', 'parameters'].find((name) => new RegExp(`\\b${name}\\b`).test(code));
  return {
    name: '$name',
    [member ?? 'arguments']: member === 'arguments' && code.includes('JSON.parse') ? '$json' : '$args',
  };
}

function placeholderFor({ name, type }: ts.ParameterDeclaration, code: string): Json {
  if (ts.isObjectBindingPattern(name))
    return name.elements.some((element) => /^(name|function)$/.test(lastName(element.propertyName ?? element.name)))
      ? callIn(code)
      : '$context';
  const text = lastName(name);
  if (NAMES_A_TOOL.test(text) && !code.includes(`${text}.name`)) return '$name';
  // A tool's own arguments may have a `name` too.
  const members = namesArguments(text) ? 'function|arguments|args|input' : 'name|function';
  if (/^(tool|function|fn)_?(call|use|block)?$/i.test(text) || new RegExp(`\\b${text}\\.(${members})\\b`).test(code))
    return callIn(code);
  if (namesArguments(text))
    return type?.kind === ts.SyntaxKind.StringKeyword || code.includes(`JSON.parse(${text}`) ? '$json' : '$args';
  if (/id$/i.test(text)) return 'CA1';
  return /^(ws|socket)$/i.test(text) ? { send: '$send' } : '$state';
}

/** What all these tools' handlers take, unless they are plain tools already. One may leave its last parameters out. */
export function signatureOf(tools: Definition[]): Json[] | undefined {
  const handlers = tools.flatMap(({ body, options, framework }) =>
    options && !framework && TOOL_METHODS.some((name) => option(options.object, name)) && Array.isArray(body)
      ? body.slice(0, 1).map(({ node }) => node)
      : [],
  );
  if (handlers.length < tools.length) return undefined;
  const all = handlers.map(({ parameters }) =>
    parameters.map((parameter, at): Json => {
      const name = lastName(parameter.name);
      if (name === '_') return null;
      if (name) return placeholderFor(parameter, '');
      return at > 0 && parameters.some((other) => namesArguments(lastName(other.name))) ? '$state' : null;
    }),
  );
  const places = Array.from({ length: Math.max(...all.map(({ length }) => length)) }, (_, at) =>
    firstOfEach(
      all.flatMap((each) => each[at] ?? []),
      (each) => JSON.stringify(each),
    ),
  );
  if (places.some(({ length }) => length > 1)) return undefined;
  // A parameter that every tool destructures or ignores holds the arguments, if no other does.
  const open = places.flat().some((each) => each === '$args' || each === '$json')
    ? -1
    : places.findIndex(({ length }) => length === 0);
  const signature = places.map(([each], at) => each ?? (at === open ? '$args' : '$state'));
  const isPlain = signature[0] === '$args' && tools.every(({ options }) => option(options!.object, 'execute'));
  return !isPlain && /\$(args|json)/.test(JSON.stringify(signature)) ? signature : undefined;
}

/** The declaration that holds the most tool schemas, itself or by the names of others. */
function listOf({ manifest }: Machine, declared: Declared[]): Declared | undefined {
  const schemas = [...manifest.values()].map(({ properties }) => [...properties.values()][0]?.node);
  const held = ({ node }: Declared): number => schemas.filter((schema) => encloses(node, schema)).length;
  const singles = new Set(declared.filter((each) => held(each) === 1).map(({ name }) => name));
  const size = (each: Declared): number => {
    if (ts.isFunctionLike(each.node))
      return each.node.parameters.length === 0 && /tool|func/i.test(each.name) ? held(each) : 0;
    if (!ts.isArrayLiteralExpression(each.node)) return held(each) > 1 ? held(each) : 0;
    return held(each) + each.node.elements.filter((element) => singles.has(lastName(element))).length;
  };
  const sizes = declared.map(size);
  const most = Math.max(0, ...sizes);
  return most > 0 ? declared[sizes.indexOf(most)] : undefined;
}

/** How a contract could name the list and the dispatcher of an agent whose schemas stand apart from its functions. */
export function findHomeMade(machine: Machine, pathOf: (file: ts.SourceFile) => string): HomeMade[] {
  if (machine.manifest.size === 0) return [];
  const declared = [...machine.sources.scanned].flatMap(declaredIn);
  const list = listOf(machine, declared);
  if (!list) return [];
  const tools = { file: pathOf(list.node.getSourceFile()), name: list.name };
  const files = new Set([...machine.sources.scanned].filter(({ text }) => MAY_CHOOSE.test(text)));
  const ways = declared.flatMap(({ name, node }): { way: HomeMade; weight: number }[] => {
    const source = node.getSourceFile();
    if (!ts.isFunctionLike(node) || !files.has(source)) return [];
    const choices = choicesIn(node, machine);
    if (choices.length === 0) return [];
    const file = pathOf(source);
    const signature = node.parameters.map((parameter) => placeholderFor(parameter, node.getText()));
    const unregistered = unregisteredIn(machine, list.node, node).map((entry) => ({
      name: entry.name,
      file: tools.file,
      line: list.node.getSourceFile().getLineAndCharacterOfPosition(entry.node.getStart()).line + 1,
    }));
    const given = JSON.stringify(signature);
    if (given.includes('$name') && /\$(args|json)/.test(given))
      return [
        {
          way: { tools, dispatch: { file, name }, signature, unregistered },
          weight: choices.length + (choices.some(({ map }) => map) ? 5 : 0),
        },
      ];
    // A contract cannot call the loop that talks to the model, but it can name the map of tools that the loop uses.
    const maps = choices.flatMap(({ map }) => (map && ts.isIdentifier(map) ? [map.text] : []));
    return maps.slice(0, 1).map((map) => ({ way: { tools, dispatch: { file, name: map }, unregistered }, weight: 0 }));
  });
  return ways.sort((a, b) => b.weight - a.weight).map(({ way }) => way);
}
