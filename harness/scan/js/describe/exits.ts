import { ts } from '#ts-morph';
import type { Call } from '../interpret/calls.js';
import type { Machine } from '../machine.js';
import { functionName, hasModifier, isAccess, lastName, unwrap } from '../source/syntax.js';
import type { Closure, Value } from '../values.js';
import { optionsOf, stringOf, unguessed } from '../values.js';
import { textAt, textOf } from './schema.js';
import { isLogCall, isLogged } from './uses.js';

/** A value that leaves a tool. */
export interface Departure {
  how: 'returned' | 'request' | 'call' | 'unread';
  node: ts.Node;
  value: Value;
  target?: string;
  /** For a `call`, the module that exports `target`. */
  module?: ts.SourceFile;
  argument?: number;
}

// These calls send nothing out: they store their arguments, or take only options.
const KEEPS = /^(push|unshift|add|mkdir|mkdirSync|parse|safeParse|toLocale\w+)$/;

/** Notes a call of `fetch`, or of a client such as axios, that has a body. */
export function noteRequest(machine: Machine, method: string, { node, args: [url, second] }: Call): void {
  if (machine.run.kind !== 'tool' || !url || !second) return;
  const init = method === 'fetch' && second.kind === 'object' ? second : undefined;
  const value = method === 'fetch' ? init?.properties.get('body')?.value : second;
  const verb = method === 'fetch' ? (textAt(init, 'method') ?? 'POST') : method;
  if (value)
    depart(machine, {
      how: 'request',
      node,
      value,
      target: `${verb.toUpperCase()} ${addressOf(url, node).replace(/^\//, '*/')}`,
    });
}

/** The URL, with `*` for each part that the source does not give. */
function addressOf(url: Value, call: ts.Node): string {
  const whole = stringOf(url);
  if (whole !== undefined) return whole;
  const written = ts.isCallExpression(call) && call.arguments[0] && unwrap(call.arguments[0]);
  const end = written && ts.isTemplateExpression(written) ? written.templateSpans.at(-1)!.literal.text : '';
  return `${url.kind === 'text' ? url.prefix : ''}*${end}`;
}

/** Notes what a tool gives to a function that another module exports. */
export function noteExportedCall(machine: Machine, { node: callee }: Closure, call: Call): void {
  if (machine.run.kind !== 'tool' || call.inline) return;
  const module = callee.getSourceFile();
  const statement = ts.isVariableDeclaration(callee.parent) ? callee.parent.parent.parent : callee;
  if (module === call.node.getSourceFile() || !hasModifier(statement, ts.SyntaxKind.ExportKeyword)) return;
  const target = hasModifier(statement, ts.SyntaxKind.DefaultKeyword) ? 'default' : functionName(callee);
  const argument = call.args.findLastIndex(isRecord);
  if (argument >= 0)
    depart(machine, { how: 'call', node: call.node, value: call.args[argument]!, target, module, argument });
}

/** Notes what a tool gives to code that is not read. */
export function noteUnreadCall(machine: Machine, name: string, call: Call): void {
  const { node, args } = call;
  if (machine.run.kind !== 'tool' || !ts.isCallExpression(node) || isLogCall(node) || KEEPS.test(name)) return;
  const callee = unwrap(node.expression);
  const owner = isAccess(callee) ? lastName(callee.expression) : '';
  if (
    name === 'fetch' ||
    (/^(post|put|patch)$/.test(name) && (/axios|http/i.test(owner) || /^(\/|https?:)/.test(textOf(args[0]) ?? '')))
  )
    return noteRequest(machine, name, call);
  const argument = args.findLastIndex(isRecord);
  const target = [owner, lastName(callee)].filter(Boolean).join('.');
  if (argument >= 0) depart(machine, { how: 'unread', node, value: args[argument]!, target, argument });
}

function depart(machine: Machine, departure: Departure): void {
  if (!isLogged(departure.node) && !isLogging(machine)) machine.run.departures.push(departure);
}

/** Whether the walk is inside the project's own logger. */
export function isLogging({ run }: Machine): boolean {
  return run.stack.some(({ call }) => call && isLogCall(call));
}

function isRecord(value: Value): boolean {
  return optionsOf(value).some(
    (option) => (option.kind === 'object' && !option.class) || (option.kind === 'text' && option.encodes),
  );
}

/** The top-level fields of a payload. */
export function fieldNames(value: Value): string[] {
  return optionsOf(value).flatMap((option) => {
    if (option.kind === 'text' && option.encodes) return fieldNames(option.encodes);
    const plain = unguessed(option);
    return plain.kind === 'object' ? [...plain.properties.keys()] : [];
  });
}

/** The parts of the session that a payload holds, each with the place that put it there. */
export function statesIn(
  value: Value,
  node: ts.Node,
  depth = 0,
): { path: string[]; node: ts.Node; guess?: string[] }[] {
  if (depth > 4) return [];
  return optionsOf(value).flatMap((option) => {
    if (option.kind === 'state') return option.open ? [] : [{ path: option.path, node, guess: option.root.guess }];
    if (option.kind === 'text') return option.encodes ? statesIn(option.encodes, node, depth + 1) : [];
    if (option.kind === 'list') return option.items.flatMap((item) => statesIn(item, node, depth + 1));
    if (option.kind !== 'object' || option.class) return [];
    // A credential in a header authenticates the request, and is not part of its payload.
    const parts = [...option.properties].filter(([name]) => !/^(headers|auth)$/.test(name)).map(([, part]) => part);
    return parts.flatMap((part) => statesIn(part.value, part.node, depth + 1));
  });
}
