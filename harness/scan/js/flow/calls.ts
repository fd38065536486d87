// Follows a value into a call, and back out of it.
import { ts } from '#ts-morph';
import { isLogCall } from '../describe/uses.js';
import { lastName, unwrap } from '../source/syntax.js';
import {
  adds,
  inlineCallOf,
  isDataMethod,
  iterates,
  keepsShape,
  methodName,
  onlyComputes,
  receiverOf,
} from './built-ins.js';
import { functionsRunBy } from './callees.js';
import { callersOf } from './code.js';
import { isAcknowledgement, isRecordOfCall } from './echo.js';
import { bind, follow, partOf, store, use } from './follow.js';
import type { Held, Trail } from './trail.js';
import { derived } from './trail.js';
import { ANY, functionAround } from './variables.js';

export function parametersOf({ parameters }: ts.FunctionLikeDeclaration): ts.ParameterDeclaration[] {
  return parameters.filter(({ name }) => lastName(name) !== 'this');
}

/** Of the functions that a call may run, as one through a map of tools does, those that it runs for this tool. */
function functionsAt({ machine, code }: Trail, call: ts.CallExpression): ts.FunctionLikeDeclaration[] {
  const { tool, handler } = code;
  if (handler && !code.branch && callersOf(machine, code, handler).includes(call)) return [handler];
  const all = functionsRunBy(machine, call);
  const own = all.filter((callee) => tool.entered.includes(callee));
  return own.length > 0 ? own : all;
}

export function intoCall(
  trail: Trail,
  call: ts.CallExpression | ts.NewExpression,
  node: ts.Expression,
  held: Held,
): void {
  const args = call.arguments ?? ([] as ts.Expression[]);
  const position = args.indexOf(node);
  if (isLogCall(call)) return;
  if (position < 0 || args.some(ts.isSpreadElement)) return use(trail);
  if (ts.isNewExpression(call)) return onlyComputes(call) ? follow(trail, call, derived(held)) : use(trail);

  const functions = functionsAt(trail, call);
  for (const callee of functions) {
    const parameters = parametersOf(callee);
    const inner = { ...held, calls: [...held.calls, { call, callee }] };
    const rest = parameters.slice(0, position + 1).find(({ dotDotDotToken }) => dotDotDotToken);
    if (!callee.body || callee.asteriskToken || /\barguments[[)]/.test(parameters[position] ? '' : callee.getText()))
      use(trail);
    else if (rest) bind(trail, rest.name, { ...inner, path: [ANY, ...held.path] });
    else if (parameters[position]) bind(trail, parameters[position].name, inner);
  }
  if (functions.length > 0) return;
  if (trail.machine.callees.get(call)?.file) trail.ends.add('kept');
  else if (keepsShape(call)) follow(trail, call, held);
  else if (methodName(call) === 'safeParse') follow(trail, call, { ...held, path: ['data', ...held.path] });
  else if (adds(call) && isRecordOfCall(node)) trail.ends.add('echoed');
  else if (adds(call)) store(trail, receiverOf(call)!, held, true);
  else if (onlyComputes(call)) follow(trail, call, derived(held));
  else use(trail);
}

/** Follows a value that a method is called on. */
export function intoMethod(trail: Trail, call: ts.CallExpression, held: Held): void {
  const name = methodName(call);
  const callback = call.arguments[0] && unwrap(call.arguments[0]);
  if (adds(call)) return;
  if (name === 'catch' || name === 'finally') return follow(trail, call, held);
  if (name !== 'then' && !iterates(call)) {
    const hasCallback = call.arguments.some(ts.isFunctionLike);
    return isDataMethod(call) && !hasCallback ? follow(trail, call, derived(held)) : use(trail);
  }
  const item = name === 'then' ? held : partOf(trail, held, ANY)!;
  if (callback && (ts.isArrowFunction(callback) || ts.isFunctionExpression(callback))) {
    if (callback.parameters[0]) bind(trail, callback.parameters[0].name, item);
  } else if (lastName(callback) !== 'Boolean') return use(trail);
  if (name === 'filter') follow(trail, call, held);
  else if (name.startsWith('find')) follow(trail, call, item);
}

/** Whether a result that no code of the project takes is only for the model to read. */
function isEcho({ code }: Trail, { path, inSentence, holder }: Held): boolean {
  // Without an SDK, whatever called the tool may act on anything but a sentence.
  const isToModel = inSentence || code.tool.definition.framework !== undefined;
  if (path.join('.') === `content.${ANY}.text`) return true;
  return isToModel && (path.length === 0 || (path.length === 1 && holder !== undefined && isAcknowledgement(holder)));
}

export function returned(trail: Trail, node: ts.Expression, held: Held): void {
  const { machine, code } = trail;
  const owner = functionAround(node)!;
  const last = held.calls.at(-1);
  if (last?.callee === owner) return follow(trail, last.call, { ...held, calls: held.calls.slice(0, -1) });

  const inline = inlineCallOf(owner);
  if (inline) {
    const name = methodName(inline);
    return follow(
      trail,
      inline,
      name === 'then' ? held : name === 'map' ? { ...held, path: [ANY, ...held.path] } : derived(held),
    );
  }
  const callers = callersOf(machine, code, owner);
  for (const call of callers) follow(trail, call, { ...held, calls: [] });
  if (owner === code.handler && callers.length > 0) trail.ends.add('echoed');
  if (callers.length === 0) trail.ends.add(owner === code.handler && isEcho(trail, held) ? 'echoed' : 'used');
}
