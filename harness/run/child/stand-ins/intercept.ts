// The calls of real objects that a run with stand-ins must have a hand in.
import { EventEmitter } from 'node:events';
import { toJsonIfSmall } from '../to-json.js';
import type { StandIns } from './index.js';
import { partOf, rootPart, standIn, type Callable } from './stand-in.js';

/** Calls a method in which a stand-in, or a trail to other code, would be lost. */
export function intercept(
  standIns: StandIns,
  method: string,
  name: string,
  owner: Record<string, Callable>,
  args: unknown[],
): unknown {
  const proceed = (): unknown => owner[method]!(...args);
  const [first] = args;
  const isUnheard =
    method === 'emit' &&
    (partOf(owner) || (owner instanceof EventEmitter && owner.listenerCount(first as string) === 0));
  const listeners = isUnheard ? standIns.entrance.linked(`emit ${String(first)}`) : undefined;
  if (listeners) return listeners.map((listener) => listener(...args.slice(1))).length > 0;
  if (partOf(owner)) {
    if (method === 'push') return standIns.kept(name, first) && 1;
    if (!/parse/i.test(method)) return proceed();
    return method.startsWith('safe') ? { success: true, data: first } : first;
  }
  if (/parse/i.test(method)) return parse(standIns, method, owner, proceed, first);
  if (method === 'isArray' && partOf(first)) return standIn(standIns, rootPart(method));
  if (method === 'catch' && typeof first === 'function')
    return owner.catch!((error: unknown) => first(standIns.caught(error)));
  if (isUnheard) standIns.unheard(`#${name}.emit(${String(first)})`, args[1]);
  if (method === 'push' || method === 'set') standIns.kept(name, args.at(-1));
  const result = proceed();
  if (method === 'json' && result instanceof Promise) return result.then((body) => standIns.opened(body));
  // No conversation has been started, so the agent has no entry under a made-up id.
  const isMiss = method === 'get' && owner instanceof Map && result === undefined;
  return isMiss && (partOf(first) || standIns.texts.has(first as string)) ? standIns.named(`${name}.get()`) : result;
}

/** A schema or a parser lets through what it could never take, as the real value would have passed. */
function parse(standIns: StandIns, method: string, parser: unknown, proceed: () => unknown, input: unknown): unknown {
  const passed = (data: unknown): unknown => (method.startsWith('safe') ? { success: true, data } : data);
  const open = standIns.opened(input);
  if (parser === JSON && standIns.whole.has(input as object)) return input;
  if (partOf(open) && parser !== Date) return passed(open);
  const isMadeUp = (value: unknown): boolean => partOf(value) !== undefined || standIns.texts.has(value as string);
  if (input !== standIns.env && !isMadeUp(input) && !Object.values(Object(input)).some(isMadeUp)) return proceed();
  try {
    const result = proceed();
    return Object(result).success === false ? passed(input) : result;
  } catch {
    return parser === JSON ? standIns.named(String(input)) : input;
  }
}

/** A client that is given a whole address, as axios is, meets the contract's `backend`. */
export async function send(standIns: StandIns, verb: string, url: string, data: unknown): Promise<unknown> {
  const hasBody = verb !== 'get' && verb !== 'delete' && data !== undefined;
  const body = hasBody ? (typeof data === 'string' ? data : JSON.stringify(toJsonIfSmall(data))) : undefined;
  const reply = await fetch(url, { method: verb.toUpperCase(), body });
  const answer = { status: reply.status, data: standIns.opened(await reply.json().catch(() => '')) };
  if (reply.ok) return answer;
  throw Object.assign(new Error(`Request failed with status code ${reply.status}`), { response: answer });
}
