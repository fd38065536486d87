// Home-made agents have no SDK to say what the session is, so these conventions decide what is worth following.
import { memoize } from '../json/memoize.js';

const lastWord = memoize((name: string) => /([A-Z]?[a-z]+|[A-Z]+)[^A-Za-z]*$/.exec(name)?.[1]?.toLowerCase() ?? '');

const CONNECTIONS = 'socket ws connection conn';

const SERVICES = new Set(
  `db database repo repository dao service services svc client clients api sdk gateway backend provider adapter
   log logger console cache queue emitter bus ${CONNECTIONS} pool transport server redis prisma supabase
   metrics stats telemetry tracer span analytics limiter timer timers controller signal writer stream
   req res request response headers proc process env config settings ref element`.split(/\s+/),
);

// `ref`, `request` and `settings` name infrastructure as variables, but may be real data as keys of the session.
const ALSO_DATA = new Set(
  'log queue ref request response settings config stats service services client provider'.split(' '),
);

/** Whether a variable or class is infrastructure rather than data about the conversation. */
export function isServiceName(name: string): boolean {
  return SERVICES.has(lastWord(name));
}

/** The same for a key of the session, where fewer words are safe to rule out. */
export function isServiceKey(name: string): boolean {
  return isServiceName(name) && !ALSO_DATA.has(lastWord(name));
}

const A_CONNECTION = new RegExp(`(${CONNECTIONS.replaceAll(' ', '|')})$`, 'i');

/** Whether the service is the line to the customer, which lasts as long as the conversation. */
export const isConnectionName = memoize((name: string) => A_CONNECTION.test(name) && isServiceName(name));

export const isStateName = memoize(
  (name: string) =>
    /^(state|session|context|memory)$/.test(lastWord(name)) || /(user|session|call)_?(data|store)$/i.test(name),
);

/** Whether a member of a context, or of a wrapper round the session, holds the session. */
export function isHolderName(name: string): boolean {
  return /^[_#]?((session|request|runtime|experimental)_?)?(state|session|context|ctx|memory|store|user_?data)$/i.test(
    name,
  );
}

export function isSessionId(name: string): boolean {
  return /(session|thread|call|conversation|chat|stream)_?(id|sid|key)$/i.test(name);
}

/** Whether a map holds one session for each conversation. */
export function isSessionTable(name: string): boolean {
  return /(session|conversation|state|context)s$|(session|conversation)_?(store|map|data|state)$/i.test(name);
}

/** Whether a dispatcher's variable is named as the model's arguments are. */
export function namesArguments(name: string): boolean {
  return /arg|param|input|payload/i.test(name);
}

/** Whether a variable holds what one call was given or gives back. */
export function isPayloadName(name: string): boolean {
  return /^(args?|arguments|input|params|parameters|payload|body|result|results|output|event|msg|message)$/.test(name);
}

/** Whether a member of a tool's context is the thing that runs the conversation. An address has a `state` too. */
export function isRuntimeName(name: string): boolean {
  return /^(agent|network|run|runner|runtime|workflow|flow|conversation|thread|chat|call|turn|deps|app|bot)$/.test(
    lastWord(name),
  );
}

/** Whether a module's variable serves the program itself, as a cache or a counter does. */
export function isHousekeepingName(name: string): boolean {
  return /cache|instance|promise|initiali[sz]ed|loaded|counter|^next|seq|timeout|interval/i.test(name);
}

/** A stricter `isServiceName` for the class of a live object, where a wrong guess would hide the customer's data. */
export function isServiceClass(name: string): boolean {
  return /(Client|Service|Api|API|Db|DB|Database|Repository|Repo|Calendar|Pool|Logger|Connection|Gateway|Provider|Backend)\d*$/.test(
    name,
  );
}

/** The methods by which a run can call a home-made tool, the surest first. */
export const TOOL_METHODS = ['execute', 'handler', 'run', 'func', 'fn'];
