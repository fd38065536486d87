import { ts } from '#ts-morph';
import { isTransferToPerson } from '../../../guess/transfer.js';
import { unique } from '../../../json/lists.js';
import type { Exit, Place, ScannedArgument, ScannedTool, Site, Transfer } from '../../../model/scan.js';
import type { Machine } from '../machine.js';
import { isStateType } from '../state/types.js';
import { homeMade, declarationOf, declaredFields } from '../tools/definitions.js';
import type { Definition } from '../tools/definitions.js';
import type { Tool } from '../tools/select.js';
import { optionsOf } from '../values.js';
import type { Departure } from './exits.js';
import { fieldNames, statesIn } from './exits.js';
import { textAt } from './schema.js';
import { isLogged, outermost, propertiesUsed, unusedPayloads } from './uses.js';

type PlaceOf = (node: ts.Node) => Place;

/** What a tool is asked for, and for a transfer to a person, what it sends. */
export function describeTool(
  machine: Machine,
  tool: Tool,
  placeOf: PlaceOf,
): Pick<ScannedTool, 'framework' | 'arguments' | 'transfer'> {
  const { definition, name, role } = tool;
  const asked = role === 'tool' ? argumentsOf(machine, definition, placeOf) : undefined;
  const description = textAt(declarationOf(machine, definition), 'description');
  const isTransfer =
    (role === 'tool' || role === 'node') && isTransferToPerson(name, description) && !handsToAgent(tool);
  return {
    framework: definition.framework ?? homeMade(machine)?.name,
    ...(asked && { arguments: asked }),
    ...(isTransfer && { transfer: transferOf(machine, tool, placeOf) }),
  };
}

function argumentsOf(machine: Machine, definition: Definition, placeOf: PlaceOf): ScannedArgument[] | undefined {
  const used = argumentsUsed(definition);
  const fields = declaredFields(machine, definition);
  if (!fields) return used?.length ? unique(used).map((name) => ({ name, ...placeOf(definition.node) })) : undefined;
  // A function that uses a name outside the schema is given something else first, such as a context.
  const isComparable = used?.every((name) => fields.some((field) => field.name === name));
  return fields.map(({ node, fields: _, ...field }) => ({
    ...field,
    ...placeOf(node),
    ...(isComparable && !used?.includes(field.name) && { unused: true }),
  }));
}

function argumentsUsed({ body, parameters, framework, options }: Definition): string[] | undefined {
  const [only, second] = Array.isArray(body) ? body : [];
  if (!only || second || only.bound?.length || parameters.length === 0) return undefined;
  const [first, next] = only.node.parameters;
  // A function that is only named in a manifest may take the arguments from the dispatcher round it.
  if (!first) return options ? [] : undefined;
  // Without an SDK, the arguments may come one by one, or after a context.
  if (
    first.dotDotDotToken ||
    (!framework && ts.isIdentifier(first.name) && !/arg|param|input|^_$/i.test(first.name.text) && next)
  )
    return undefined;
  return propertiesUsed(first.name, only.node);
}

/** An SDK's own handoff is returned from the tool. */
function handsToAgent({ departures }: Tool): boolean {
  return departures.some(
    ({ how, value }) =>
      how === 'returned' &&
      optionsOf(value).some(
        (option) => option.kind === 'external' && option.framework && option.madeBy?.path.at(-1) === 'handoff',
      ),
  );
}

function transferOf(machine: Machine, { departures, accesses, entered }: Tool, placeOf: PlaceOf): Transfer {
  const sent = departures.filter(({ how, value }) => how !== 'returned' || fieldNames(value).length > 0);
  const held = sent
    .filter(({ how }) => how !== 'call')
    .flatMap(({ value, node }) => statesIn(value, node))
    .filter(({ guess }) => guess?.some((label) => isStateType(machine, label)) ?? true)
    .map(({ path, node }): Site => ({ key: path.join('.') || null, ...placeOf(node) }));
  const written = accesses
    .filter(({ kind, key, node }) => kind === 'read' && key !== null && isInText(node))
    .map(({ key, node }): Site => ({ key, ...placeOf(node) }));
  const unsent = unique(entered.flatMap(unusedPayloads)).map((name) => ({ name: name.text, ...placeOf(name) }));
  return {
    exits: once(sent.map((departure) => exitOf(departure, placeOf))),
    carries: once([...held, ...written]),
    unsent,
  };
}

function isInText(node: ts.Node): boolean {
  if (!ts.isExpression(node) || isLogged(node)) return false;
  const whole = outermost(node);
  const { parent } = whole;
  const isFallback = ts.isBinaryExpression(parent) && /^(\?\?|\|\|)$/.test(parent.operatorToken.getText());
  return isFallback ? isInText(parent) : ts.isTemplateSpan(parent) && !/^(Bearer|Basic) /.test(parent.parent.head.text);
}

function exitOf({ how, node, value, target, module, argument }: Departure, placeOf: PlaceOf): Exit {
  return {
    how,
    ...placeOf(node),
    ...(target && { target: module ? `${placeOf(module).file}#${target}` : target }),
    ...(argument !== undefined && { argument }),
    fields: unique(fieldNames(value)),
  };
}

function once<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
