import { ts } from '#ts-morph';
import { isTransferToPerson } from '../../../guess/transfer.js';
import { namesArguments } from '../../../guess/variables.js';
import { unique } from '../../../json/lists.js';
import type { Exit, Place, ScannedArgument, ScannedTool, Site, Transfer } from '../../../model/scan.js';
import { endsOfArguments } from '../flow/arguments.js';
import type { ToolCode } from '../flow/code.js';
import { codeOf } from '../flow/code.js';
import type { Machine } from '../machine.js';
import { isStateType } from '../state/types.js';
import { homeMade, declarationOf, declaredFields } from '../tools/definitions.js';
import type { Tool } from '../tools/select.js';
import { optionsOf } from '../values.js';
import type { Departure } from './exits.js';
import { fieldNames, statesIn } from './exits.js';
import { textAt } from './schema.js';
import { unreadStoreOf } from './unread-store.js';
import { isLogged, outermost, propertiesUsed, unusedPayloads } from './uses.js';

type PlaceOf = (node: ts.Node) => Place;

/** What a tool is asked for, and for a transfer to a person, what it sends. */
export function describeTool(
  machine: Machine,
  tool: Tool,
  placeOf: PlaceOf,
  root: string,
): Pick<ScannedTool, 'framework' | 'arguments' | 'transfer'> {
  const { definition, name, role } = tool;
  const description = textAt(declarationOf(machine, definition), 'description');
  const isTransfer =
    (role === 'tool' || role === 'node') && isTransferToPerson(name, description) && !handsToAgent(tool);
  const code = codeOf(tool, isTransfer);
  const fields = role === 'tool' ? declaredFields(machine, definition) : undefined;
  const names = fields?.map((field) => field.name) ?? [];
  const ends = names.length > 0 && canBeFollowed(code) ? endsOfArguments(machine, code, names) : undefined;
  // Any other tool is there to answer the model, so an argument that shapes its answer is used.
  const isUnused = (argument: string): boolean =>
    ends !== undefined && [...ends.get(argument)!].every((end) => isTransfer && end === 'echoed');
  const asked =
    fields?.map(({ node, fields: _, ...field }): ScannedArgument => ({
      ...field,
      ...placeOf(node),
      ...(isUnused(field.name) && { unused: true }),
    })) ?? (role === 'tool' ? undeclaredArguments(code, placeOf) : undefined);
  const staysInside =
    fields?.length === 0 || (ends ? [...ends.values()].every((each) => !each.has('used')) : !fields && !asked);
  const store = isTransfer && staysInside ? unreadStoreOf(machine, code, root) : undefined;
  return {
    framework: definition.framework ?? homeMade(machine)?.name,
    ...(asked && { arguments: asked }),
    ...(isTransfer && {
      transfer: {
        ...transferOf(machine, tool, placeOf),
        ...(store && { unread: { name: store.name, ...placeOf(store.node) } }),
      },
    }),
  };
}

/** With no schema, the arguments are what the function takes out of its first parameter. */
function undeclaredArguments(code: ToolCode, placeOf: PlaceOf): ScannedArgument[] | undefined {
  const { handler, branch, tool } = code;
  const first = !branch && canBeFollowed(code) ? handler?.parameters[0] : undefined;
  const used = first && propertiesUsed(first.name, handler!);
  return used?.length ? unique(used).map((name) => ({ name, ...placeOf(tool.node) })) : undefined;
}

/** Whether the arguments come as one object, in the dispatcher or as the function's first parameter. */
function canBeFollowed({ tool, handler, branch }: ToolCode): boolean {
  const { body, parameters, framework, options, isEndpoint } = tool.definition;
  if (branch) return true;
  if (!handler || isEndpoint || parameters.length === 0 || (Array.isArray(body) && body[0]!.bound?.length))
    return false;
  const [first, next] = handler.parameters;
  // A function that is only named in a manifest may take the arguments from the dispatcher round it.
  if (!first) return options !== undefined;
  // Without an SDK, the arguments may come one by one, or after a context.
  const isNamed = !ts.isIdentifier(first.name) || first.name.text === '_' || namesArguments(first.name.text);
  return !first.dotDotDotToken && (framework !== undefined || isNamed || !next);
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
