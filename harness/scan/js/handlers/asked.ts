// The arguments of a handler that no schema describes, read from how its code takes them.
import { ts } from '#ts-morph';
import { holdsArguments, holdsARequest, isEnvelope, isGivenByModel } from '../../../guess/parameters.js';
import { isEmpty } from '../../../json/values.js';
import type { JsonObject } from '../../../model/json.js';
import type { Field } from '../describe/schema.js';
import { descendants } from '../describe/uses.js';
import { lastName, unwrap } from '../source/syntax.js';
import { entryOf, type Callable, type Site } from './sites.js';

type Properties = Record<string, JsonObject>;

const TEXT = { type: 'string' };
const PRIMITIVES = new Map([
  [ts.SyntaxKind.StringKeyword, 'string'],
  [ts.SyntaxKind.NumberKeyword, 'number'],
  [ts.SyntaxKind.BooleanKeyword, 'boolean'],
]);

const objectOf = (properties: Properties, required = Object.keys(properties)): JsonObject => ({
  type: 'object',
  properties,
  required,
});

/** The JSON Schema of the fields that the scan read from a tool's own schema. */
export function schemaOfFields(fields: Field[]): JsonObject {
  const schemaOf = ({ type = 'string', values, fields: inner }: Field): JsonObject =>
    inner ? schemaOfFields(inner) : { type, ...(values && { enum: values }) };
  return objectOf(
    Object.fromEntries(fields.map((field) => [field.name, schemaOf(field)])),
    fields.flatMap(({ name, optional }) => (optional ? [] : name)),
  );
}

/** The members of a type that is written in place, or declared in the same file. */
function membersOf(type: ts.TypeNode | undefined): ts.PropertySignature[] | undefined {
  if (!type) return undefined;
  if (ts.isTypeLiteralNode(type)) return type.members.filter(ts.isPropertySignature);
  const name = ts.isTypeReferenceNode(type) && lastName(type.typeName);
  for (const node of type.getSourceFile().statements) {
    if (ts.isInterfaceDeclaration(node) && node.name.text === name) return node.members.filter(ts.isPropertySignature);
    if (ts.isTypeAliasDeclaration(node) && node.name.text === name) return membersOf(node.type);
  }
  return undefined;
}

/** The schema of a value that a model or a customer could give. An id, a client or a setting is none. */
function givenAs(name: string, type: ts.TypeNode | undefined): JsonObject | undefined {
  const options = type && ts.isUnionTypeNode(type) ? [...type.types] : type ? [type] : [];
  const members = options.flatMap((each) =>
    ts.isLiteralTypeNode(each) && ts.isStringLiteral(each.literal) ? each.literal.text : [],
  );
  if (members.length > 0) return { type: 'string', enum: members };
  const primitive = options.map(({ kind }) => PRIMITIVES.get(kind)).find(Boolean);
  if (options.length > 0 && primitive !== 'string') return undefined;
  return isGivenByModel(name, primitive !== undefined) ? TEXT : undefined;
}

function propertiesOf(entries: [string, JsonObject | undefined][]): Properties {
  return Object.fromEntries(entries.filter((entry): entry is [string, JsonObject] => entry[1] !== undefined));
}

function inParameters({ parameters }: Callable): Properties {
  const ofMembers = (members: ts.PropertySignature[]): Properties =>
    propertiesOf(members.map(({ name, type }) => [lastName(name), givenAs(lastName(name), type)]));
  return parameters.reduce<Properties>((found, { name, type }) => {
    const members = membersOf(type);
    if (ts.isObjectBindingPattern(name)) {
      const keys = name.elements.map((element) => lastName(element.propertyName ?? element.name));
      const typeOf = (key: string): ts.TypeNode | undefined =>
        members?.find((each) => lastName(each.name) === key)?.type;
      return { ...found, ...propertiesOf(keys.map((key) => [key, givenAs(key, typeOf(key))])) };
    }
    const own = lastName(name);
    if (!members) return { ...found, ...propertiesOf([[own, givenAs(own, type)]]) };
    const inner = ofMembers(members);
    return holdsArguments(own) || isEmpty(inner) ? { ...found, ...inner } : { ...found, [own]: objectOf(inner) };
  }, {});
}

/** The keys that a site reads from a request's body or a call's arguments, however those were unpacked before. */
function inBody(site: Site): Properties {
  const entry = entryOf(site);
  const holders = new Set<string>();
  const isHolder = (given: ts.Expression): boolean => {
    const node = unwrap(given);
    if (ts.isIdentifier(node)) return holders.has(node.text) || holdsArguments(node.text);
    if (ts.isBinaryExpression(node)) return isHolder(node.left) || isHolder(node.right);
    if (ts.isConditionalExpression(node)) return isHolder(node.whenTrue) || isHolder(node.whenFalse);
    if (ts.isPropertyAccessExpression(node))
      return holdsArguments(node.name.text) || (isEnvelope(node.name.text) && isHolder(node.expression));
    if (!ts.isCallExpression(node)) return false;
    const callee = unwrap(node.expression);
    if (!ts.isPropertyAccessExpression(callee)) return false;
    if (/^(json|text|valid)$/.test(callee.name.text)) return holdsARequest(lastName(callee.expression));
    if (callee.name.text === 'catch') return isHolder(callee.expression);
    return /parse/i.test(callee.name.text) && node.arguments.some(isHolder);
  };
  const keys: string[] = [];
  for (const node of descendants(entry.body).sort((a, b) => a.pos - b.pos)) {
    const isInside = node.pos >= site.node.pos && node.end <= site.node.end;
    if (ts.isVariableDeclaration(node) && node.initializer && isHolder(node.initializer)) {
      if (ts.isIdentifier(node.name)) holders.add(node.name.text);
      for (const { name, propertyName = name } of ts.isObjectBindingPattern(node.name) ? node.name.elements : []) {
        const key = lastName(propertyName);
        if (holdsArguments(key)) holders.add(lastName(name));
        else if (isInside) keys.push(key);
      }
    } else if (isInside && ts.isPropertyAccessExpression(node) && isHolder(node.expression)) {
      if (!ts.isCallExpression(node.parent) || node.parent.expression !== node) keys.push(node.name.text);
    }
  }
  // A key that has members of its own is a part of the platform's message, and no argument.
  const text = entry.getText();
  const isOpened = (key: string): boolean =>
    new RegExp(`\\b${key}\\??\\.(?!length)\\w+\\b(?!\\()|\\} *= *${key}\\b`).test(text);
  const given = keys.filter((key) => /^\w+$/.test(key) && isGivenByModel(key, true) && !isOpened(key));
  return Object.fromEntries(given.map((key) => [key, TEXT]));
}

/** `isCalledByName`: it is a branch of a dispatcher, whose own parameters are not the tool's. */
export function schemaOfSite(site: Site, isCalledByName: boolean): JsonObject {
  const found = { ...inBody(site), ...(!isCalledByName && inParameters(entryOf(site))) };
  // The code that it calls may read more.
  return { ...objectOf(found), additionalProperties: true };
}
