// Comes to a handler through the functions and classes that enclose it, and calls it as its framework would.
import { textFor } from '../../../guess/client.js';
import {
  holdsARequest,
  holdsArguments,
  isEnvelope,
  namesTheTool,
  takesTheResponse,
} from '../../../guess/parameters.js';
import { isObject, ownValue } from '../../../json/values.js';
import type { Found } from '../../../model/contract.js';
import type { LiveTool } from '../../../model/framework.js';
import type { Json, JsonObject } from '../../../model/json.js';
import { isSameName } from '../../../text/words.js';
import type { Way } from '../../protocol.js';
import { Fault } from '../fault.js';
import { settle } from '../guards/clock.js';
import { isClass } from '../references.js';
import { toJsonIfSmall } from '../to-json.js';
import type { Parameter, StandIns } from './index.js';
import { partOf, type Callable, type Part } from './stand-in.js';

interface Maker {
  /** Absent for a class. */
  parameters?: Parameter[];
  make: Callable;
}

/** The tool call that is being made. */
interface Visit {
  tool: string;
  way: Way;
  args: JsonObject;
  /** Each argument of the schema, given or not. */
  names: string[];
  /** The arguments that the handler has been handed, or has taken from a message. */
  taken: Set<string>;
  isEntered: boolean;
  /** What a route has written to its response. */
  answer: unknown[];
}

/** What a route answered, with its status if that is a failure. */
async function answerOf(returned: unknown, written: unknown[]): Promise<unknown> {
  const made = partOf(returned);
  const parts =
    returned instanceof Response
      ? [await returned.text(), returned.status]
      : written.length > 0 || made?.call
        ? [...written, ...(written.length > 0 ? [] : made!.madeFrom)]
        : [returned];
  const codeOf = (part: unknown): unknown =>
    typeof part === 'number' ? part : (Object(part).status ?? Object(part).statusCode);
  const status = parts.map(codeOf).find((code) => typeof code === 'number' && code >= 400);
  const body = toJsonIfSmall(
    parts.find(
      (part) =>
        typeof part !== 'number' && !/^(text|application)\/|^content-type$/i.test(typeof part === 'string' ? part : ''),
    ),
  );
  const json: Json = typeof body === 'string' && /^[[{]/.test(body) && isJson(body) ? JSON.parse(body) : body;
  return status ? { error: json, status } : json;
}

function isJson(text: string): boolean {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

export class Entrance {
  visit: Visit | undefined;
  /** What handlers looked for among their arguments, and were not given. */
  readonly asked = new Set<string>();
  private readonly makers = new Map<string, Maker[]>();
  private readonly links = new Map<string, (Callable | undefined)[]>();
  private onRegister: (() => void) | undefined;

  constructor(private readonly standIns: StandIns) {}

  /** Instrumented code calls this as it creates a function or a class that leads to a handler. */
  register(tool: string, depth: number, parameters: Parameter[] | undefined, make: Callable): Callable {
    const makers = this.makers.get(tool) ?? this.makers.set(tool, []).get(tool)!;
    if (!makers[depth]) this.onRegister?.();
    makers[depth] ??= { parameters, make };
    return make;
  }

  /** Instrumented code calls this at each branch on the way to a handler. A loop that comes round again passes it by. */
  steer(tool: string, value: unknown, wanted: unknown, isHandler: boolean): unknown {
    const { visit } = this;
    if (visit?.tool !== tool) return value;
    if (visit.isEntered) return isHandler ? undefined : value;
    if (isHandler) {
      visit.isEntered = true;
      this.standIns.enterHandler(visit.way.kind === 'branch');
    }
    return wanted;
  }

  /** What a loop round a handler's branch goes over. */
  items(tool: string, list: unknown): unknown {
    const isEmpty = list === undefined || list === null || Object(list).length === 0;
    return this.isOnTheWay(tool) && isEmpty ? [this.standIns.named('call', { isMessage: true })] : list;
  }

  /** Lets the run go on to a handler's branch after a statement has failed. */
  passOver(tool: string, error: unknown, name = ''): unknown {
    if (!this.isOnTheWay(tool) || this.standIns.hasRefused()) throw error;
    return this.standIns.named(name || 'value');
  }

  private isOnTheWay(tool: string): boolean {
    return this.visit?.tool === tool && !this.visit.isEntered;
  }

  /** A member of a stand-in that holds a part of the tool call. */
  given(owner: Part, key: string): { value: unknown } | undefined {
    const { visit } = this;
    if (!visit || !(owner.isMessage || visit.way.kind === 'branch')) return undefined;
    const isHolder =
      holdsArguments(owner.name) ||
      (owner.isMessage && (isEnvelope(owner.name) || /^(json|text|valid)$/.test(owner.name)));
    const isLayer = visit.way.kind === 'branch' && isEnvelope(key) && !holdsArguments(owner.name);
    if (isHolder && !isLayer && visit.names.includes(key)) {
      visit.taken.add(key);
      return { value: ownValue(visit.args, key) };
    }
    if (isHolder && visit.isEntered && !isEnvelope(key)) this.asked.add(key);
    // A body or a payload may have more layers, so it stays a stand-in.
    if (holdsArguments(key) && /arg|parameters|input/i.test(key)) return { value: this.whole(visit) };
    return namesTheTool(key) && /name$/i.test(key) && !visit.isEntered ? { value: visit.tool } : undefined;
  }

  /** The arguments, if a stand-in that is sent on as it is would hold them. */
  argumentsIn(part: Part): JsonObject | undefined {
    const isBody = part.isMessage && (holdsArguments(part.name) || /^(json|text|valid)$/.test(part.name));
    return this.visit && isBody ? this.whole(this.visit) : undefined;
  }

  /** The tool whose handler is entered in this way. The functions that make the handler are run now. */
  async toolFor(tool: string, way: Way, found: Partial<Found> = {}): Promise<LiveTool> {
    const { schema } = found;
    await this.make(tool, way);
    const names = Object.keys(isObject(schema?.properties) ? schema.properties : {});
    return {
      name: tool,
      schema: () => schema,
      isOpen: () => true,
      call: (args) => this.call(tool, way, args, names, found),
    };
  }

  /** Makes the function behind each link. A link that cannot be made is left to its stand-in. */
  async link(links: { name: string }[], ways: Record<string, Way>): Promise<void> {
    for (const [at, { name }] of links.entries()) {
      const way = ways[`link ${at}`];
      const made = way && (await this.make(`link ${at}`, way).catch(() => undefined));
      this.links.set(name, [...(this.links.get(name) ?? []), made?.make]);
    }
  }

  /** The functions behind a method or an event, if all were made. */
  linked(name: string): Callable[] | undefined {
    const all = this.links.get(name);
    return all?.every((each) => each !== undefined) ? all : undefined;
  }

  private async make(tool: string, way: Way): Promise<Maker> {
    const deepest = (): number => (this.makers.get(tool)?.length ?? 0) - 1;
    while (deepest() < way.depth - 1) {
      const at = deepest();
      const cause = at < 0 ? undefined : await this.open(this.makers.get(tool)![at]!);
      if (deepest() > at) continue;
      throw (
        cause ?? new Fault('handler-unreached', `agent.handlers.${tool}: the code round it ran, and never made it.`)
      );
    }
    return this.makers.get(tool)![way.depth - 1]!;
  }

  /** Runs a maker until it has made the next one. Gives what it threw. */
  private async open({ parameters, make }: Maker): Promise<unknown> {
    const isMade = new Promise<void>((resolve) => (this.onRegister = resolve));
    const made = (async () =>
      isClass(make) || !parameters
        ? void this.standIns.construct(make, true)
        : void (await make(...parameters.map((parameter) => this.standIns.build(parameter)))))();
    const failure = made.then(
      () => undefined,
      (error: unknown) => error,
    );
    return settle(Promise.race([failure, isMade]));
  }

  private whole(visit: Visit): JsonObject {
    for (const name of visit.names) visit.taken.add(name);
    return this.standIns.parsed(visit.args);
  }

  private argumentsFor(visit: Visit, parameters: Parameter[], isInferred = false): unknown[] {
    const { way, names, args, taken } = visit;
    const valueFor = (parameter: Parameter, at: number): unknown => {
      const { name = '', keys } = parameter;
      const own = names.find((each) => isSameName(each, name));
      if (
        own !== undefined &&
        !(way.kind === 'branch' && namesTheTool(name)) &&
        !(at > 0 && taken.size === names.length)
      ) {
        taken.add(own);
        return ownValue(args, own);
      }
      if (keys?.some((key) => names.includes(key)) && keys.every((key) => names.includes(key)))
        return this.whole(visit);
      if (keys) return Object.fromEntries(keys.map((key) => [key, valueFor({ name: key }, -1)]));
      if (way.isRoute) {
        const isResponse = takesTheResponse(name) && at > 0;
        return this.standIns.named(name || 'request', isResponse ? { isResponse } : { isMessage: true });
      }
      // Where the caller is code and not a model, it gives more than the schema lists.
      if (holdsArguments(name) && way.kind !== 'flag' && taken.size === 0)
        return isInferred
          ? this.standIns.named(name, { isMessage: true, echoes: [this.whole(visit)] })
          : this.whole(visit);
      if (way.kind === 'branch' && namesTheTool(name)) return visit.tool;
      const isClaimed = parameters.some(
        (other) => holdsArguments(other.name ?? '') || names.some((each) => isSameName(each, other.name ?? '')),
      );
      const isFirst =
        at === 0 && way.kind === 'function' && !isClaimed && names.length > 0 && textFor(name) === undefined;
      // A framework gives a tool its arguments first, and a message may hold them. Which it is, only use can show.
      if (isFirst && !holdsARequest(name)) return this.standIns.named(name, { isMessage: true, name: 'input' });
      return this.standIns.build(parameter, {
        isMessage: way.kind === 'branch' || (at <= 0 && taken.size === 0 && way.kind === 'function'),
      });
    };
    return parameters.map(valueFor);
  }

  private async call(
    tool: string,
    way: Way,
    args: JsonObject,
    listed: string[],
    { isAlone, isInferred }: Partial<Found>,
  ): Promise<unknown> {
    const names = [...new Set([...listed, ...Object.keys(args)])];
    const isEntered = way.kind === 'function';
    const visit: Visit = (this.visit = { tool, way, args, names, taken: new Set(), isEntered, answer: [] });
    const { make, parameters = [] } = this.makers.get(tool)![way.depth - 1]!;
    const given = this.argumentsFor(visit, parameters, isInferred);
    const isHanded = visit.taken.size > 0 || parameters.length === 0 || given.some((value) => partOf(value)?.isMessage);
    const returned = await make(...given);
    if (!visit.isEntered)
      throw new Fault(
        'handler-unreached',
        `was not reached: the function that holds its branch ended first.${this.standIns.lastCause()}`,
      );
    const missed = Object.keys(args).filter((name) => !visit.taken.has(name));
    const takesThemOneByOne =
      !given.some((value) => partOf(value)?.isMessage) &&
      parameters.some(({ keys, name = '' }) => !keys && !names.includes(name));
    // The branch may have been given a stand-in for them, or only follow up a handler that a stand-in took the place of.
    const isUnseen = way.kind === 'branch' && visit.taken.size === 0 && (way.readsArguments || !isAlone);
    if (missed.length > 0 && (!isHanded || isUnseen || (takesThemOneByOne && visit.taken.size > 0)))
      this.standIns.leaveOpen(`no parameter of its handler is known to take ${missed.join(', ')}`);
    const isAnswer = way.isRoute || returned instanceof Response || visit.answer.length > 0;
    if (isAnswer || partOf(returned)) this.standIns.passOnResult();
    return isAnswer ? answerOf(returned, visit.answer) : returned;
  }
}
