// What instrumented code asks of a run that has stand-ins.
import { readsARequest, settingFor, textFor } from '../../../guess/client.js';
import { namesATransfer } from '../../../guess/transfer.js';
import { isHolderName } from '../../../guess/variables.js';
import { leavesOf } from '../../../json/values.js';
import { shows } from '../../../match/shows.js';
import type { Spec } from '../../../model/contract.js';
import type { Effect } from '../../../model/effect.js';
import type { Json, JsonObject, Scalar } from '../../../model/json.js';
import type { OpenEnd, RunRequest, Trace } from '../../../model/run.js';
import type { Place } from '../../../model/scan.js';
import { REPLY_OF } from '../../../notation/effects.js';
import { messageOf } from '../../../text/messages.js';
import { escapeRegExp } from '../../../text/patterns.js';
import { wordsOf } from '../../../text/words.js';
import type { Databases } from '../../databases/running.js';
import type { Bundle } from '../../protocol.js';
import { Fault, raise } from '../fault.js';
import type { Ledger } from '../ledger.js';
import { isClass } from '../references.js';
import { toJsonIfSmall } from '../to-json.js';
import { Call, runCallback } from './calls.js';
import { Entrance } from './entrance.js';
import { Guesses } from './guesses.js';
import { intercept, send } from './intercept.js';
import { partOf, partUnder, rootPart, SPREAD_FROM, standIn, type Callable, type Part, type World } from './stand-in.js';

/** A parameter of a function or a constructor. */
export interface Parameter {
  name?: string;
  /** The keys that it is destructured into. */
  keys?: string[];
  hasDefault?: boolean;
  /** What its type names, which may be a class. */
  type?: () => unknown;
}

const MOST_CALLS = 20_000;
/** Code that unwraps a value until it is plain never ends on a stand-in, and each call of a chain costs more than the last. */
const LONGEST_CHAIN = 300;
const VERBS = /^(get|post|put|patch|delete)$/;
const CHANNEL = /^[A-Za-z/][A-Za-z_:./-]{0,40}$/;
const methodNames = new WeakMap<Bundle, Set<string>>();

/** The name of a table that a query builder is given as an object. */
function tableNamedBy(table: unknown): string | undefined {
  const part = partOf(table);
  const name: unknown = part ? (part.madeFrom[0] ?? part.name) : Object(table)[Symbol.for('drizzle:Name')];
  return typeof name === 'string' ? name : undefined;
}

interface Run {
  spec: Spec;
  bundle: Bundle;
  request: RunRequest;
  /** The session. */
  state: Record<string, unknown>;
  ledger(): Ledger;
  placeOf(error: unknown): Place | undefined;
  databases?: Databases;
}

/** The stand-ins of one run. */
export class StandIns implements World {
  readonly entrance = new Entrance(this);
  readonly guesses: Guesses;
  readonly env: NodeJS.ProcessEnv;
  private readonly roots = new Map<string, unknown>();
  private readonly used = new Set<string>();
  /** What each made-up text stands for. */
  readonly texts = new Map<string, unknown>();
  private readonly constructors = new Map<unknown, Parameter[]>();
  private readonly instances = new Map<unknown, unknown>();
  /** The values that need no parsing. */
  readonly whole = new WeakSet<object>();
  /** The injected methods that this step has followed. */
  private readonly entered = new Set<string>();
  /** The inner members of parameters that were made up, such as `ctx.user.id`, each with its text. */
  private readonly madeUp: Record<string, string> = {};
  private calls: Call[] = [];
  private count = 0;
  private openEnds: OpenEnd[] = [];
  /** The values that the step's calls were given, if it hands off. */
  private handedOff: Scalar[] | undefined;
  private isResultPassedOn = false;

  constructor(private readonly run: Run) {
    const pinned = { ...run.spec.standIns!.conditions, ...run.request.conditions };
    const isMadeUp = (value: unknown): boolean => this.texts.has(value as string);
    this.guesses = new Guesses(run.bundle.conditions, pinned, { step: () => run.ledger().step, isMadeUp });
    this.env = new Proxy(process.env, {
      get: (real, key) => (typeof key === 'string' && !(key in real) ? this.setting(key) : Reflect.get(real, key)),
      set: (real, key, value) => Reflect.set(real, key, value),
    });
    // The runtimes of edge functions.
    for (const name of ['Deno', 'Bun', 'EdgeRuntime'].filter((each) => run.bundle.code.includes(`${each}.`))) {
      const env = new Proxy(this.env, {
        get: (all, key) => (key === 'get' ? (each: string) => all[each] : Reflect.get(all, key)),
      });
      Reflect.set(globalThis, name, this.named(name, { members: new Map([['env', env]]) }));
    }
  }

  /** The stand-in for a package, a parameter or a variable. One name is one thing throughout a run. */
  named(root: string, more?: Partial<Part>): unknown {
    const key = `${root} ${more?.isMessage} ${more?.isResponse}`;
    if (!this.roots.has(key)) this.roots.set(key, standIn(this, rootPart(root, more)));
    return this.roots.get(key);
  }

  /** A value for a parameter: an instance of its class if the project has one, and else a stand-in. */
  build({ name = '', keys, hasDefault, type }: Parameter, more?: Partial<Part>): unknown {
    if (this.starts(name)) return this.run.state[name];
    const Class = this.attempt(name, () => type?.());
    if (isClass(Class)) return this.construct(Class, false) ?? this.named(name);
    if (hasDefault) return undefined;
    if (keys) return Object.fromEntries(keys.map((key) => [key, this.build({ name: key }, more)]));
    const made = this.named(name || 'argument', more);
    const text = name.startsWith('get') ? undefined : textFor(name);
    return text === undefined ? made : this.text(text, made);
  }

  declare(Class: unknown, parameters: Parameter[]): void {
    this.constructors.set(Class, parameters);
  }

  /** One instance of a class. `isHandlers`: it holds the handler, so no stand-in will do if it throws. */
  construct(Class: unknown, isHandlers: boolean): unknown {
    if (this.instances.has(Class)) return this.instances.get(Class);
    // A class that needs itself gets a stand-in.
    this.instances.set(Class, undefined);
    let declaring = Class;
    while (isClass(declaring) && !this.constructors.has(declaring)) declaring = Object.getPrototypeOf(declaring);
    try {
      const args = (this.constructors.get(declaring) ?? []).map((parameter) => this.build(parameter));
      const instance = Reflect.construct(Class as Callable, args) as unknown;
      this.instances.set(Class, instance);
      return instance;
    } catch (error) {
      if (isHandlers) throw error;
      return undefined;
    }
  }

  attempt(name: string, action: () => unknown): unknown {
    try {
      return action();
    } catch {
      return this.named(name);
    }
  }

  unlessSet(name: string, value: unknown, type?: Parameter['type']): unknown {
    return value === undefined || value === null || value === '' ? this.build({ name, type }) : value;
  }

  /** An address that starts with a made-up value gets a host of that name. */
  address(value: unknown): unknown {
    if (typeof value !== 'string' && !partOf(value)) return value;
    const text = String(value);
    if (URL.canParse(text) && /^\w+:\/\//.test(text)) return text;
    const [start] = [...this.texts.keys()].filter((each) => text.startsWith(each)).sort((a, b) => b.length - a.length);
    return start
      ? `https://${wordsOf(start).slice(-3).join('-')}.example${text.slice(start.length).replace(/^(?=\w)/, '/')}`
      : value;
  }

  typeOf(value: unknown): unknown {
    return partOf(value) ? value : 'function';
  }

  spread(made: Record<symbol, unknown>): object {
    const from = made[SPREAD_FROM];
    return from ? (delete made[SPREAD_FROM], Object.setPrototypeOf(made, from as object)) : made;
  }

  /** Notes that a value needs no parsing, though the code expects its JSON. */
  parsed<T extends object>(value: T): T {
    this.whole.add(value);
    return value;
  }

  caught(error: unknown): unknown {
    // A store's file is not there until its first record is written.
    if (!this.run.request.outage && Object(error).code !== 'ENOENT')
      this.leaveOpen(`it caught an error (${messageOf(error).split('\n')[0]})`, this.run.placeOf(error));
    return error;
  }

  leaveOpen(cause: string, at?: Place): void {
    if (this.handedOff) this.openEnds.push({ cause, at });
  }

  /** The last error that the step caught, as a sentence to add to another. */
  lastCause(): string {
    const { cause, at } = this.openEnds.at(-1) ?? {};
    return cause ? ` Before that ${cause}${at ? `, at ${at.file}:${at.line}` : ''}.` : '';
  }

  /** Whether the run has made something fail, which the agent's own code must then deal with. */
  hasRefused(): boolean {
    return this.run.request.outage !== undefined && this.run.ledger().effects.some(({ refused }) => refused);
  }

  passOnResult(): void {
    this.isResultPassedOn = true;
  }

  /** A value is stored where other code may find it. That matters if it is the transfer's, or names one. */
  kept(name: string, value: unknown): unknown {
    if (!this.handedOff) return value;
    const json = toJsonIfSmall(value);
    const isNamed = [
      name,
      ...leavesOf(json).flatMap(({ path, value: leaf }) => [...path, String(leaf).slice(0, 30)]),
    ].some(namesATransfer);
    if (isNamed || this.showsTheCall(json))
      this.run
        .ledger()
        .add({ kind: 'row', target: `#${name}`, payload: { [name.split('.').at(-1)!]: json }, isUnfollowed: true });
    return value;
  }

  given(owner: Part, key: string): { value: unknown } | undefined {
    const isSetting =
      /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(key) && /env|config/i.test(owner.name) && !this.isMethod(`${key}.`);
    if (isSetting) return { value: this.setting(key) };
    return this.entrance.given(owner, key) ?? this.ofSession(owner, key) ?? this.ofClient(owner, key);
  }

  takes(owner: Part, key: string, value: unknown): boolean {
    return this.holds(owner, key) && Reflect.set(this.run.state, key, value);
  }

  /** No framework hands a handler the session, so each key of `start` goes to whatever the handler takes by that name. */
  private starts(key: string): boolean {
    return this.run.spec.agent.handlers !== undefined && Object.hasOwn(this.run.request.start, key);
  }

  /** A key as plain as `id` is the session's in `ctx.id` and `ctx.session.id`, and not in `ctx.order.id`. */
  private holds(owner: Part, key: string): boolean {
    if (!this.starts(key) || !this.isSupplied(owner)) return false;
    return owner.path.length === 0 || isHolderName(owner.name) || wordsOf(key).length > 1;
  }

  /** Whether the agent's own code would have supplied it, as a parameter or a member of one. */
  private isSupplied({ root, label, answers }: Part): boolean {
    return !answers && !label.includes('(') && !root.startsWith(REPLY_OF) && !this.isPackage(root);
  }

  private isPackage(root: string): boolean {
    return this.run.bundle.externals.some(({ specifier }) => specifier === root);
  }

  private ofSession(owner: Part, key: string): { value: unknown } | undefined {
    if (this.holds(owner, key)) return { value: this.run.state[key] };
    const [label, sample] = [`${owner.label}.${key}`, textFor(key)];
    if (this.run.spec.agent.handlers && owner.path.length > 0 && !this.isMethod(key) && !this.isPackage(owner.root))
      this.madeUp[label] = sample === undefined ? `[${label}]` : (this.run.databases?.idFor(sample) ?? sample);
    return undefined;
  }

  /** A stand-in that is used as the client of an embedded database has a real one's members. */
  private ofClient({ name }: Part, key: string): { value: unknown } | undefined {
    const client = this.run.databases?.clientWith(name, key);
    if (!client || this.entrance.linked(key)) return undefined;
    const value: unknown = Reflect.get(client, key);
    return { value: typeof value === 'function' ? value.bind(client) : value };
  }

  /** With a dot after it: whether code calls a method of a member of this name. */
  isMethod(name: string): boolean {
    const { bundle } = this.run;
    if (!methodNames.has(bundle)) {
      const calls = bundle.code.matchAll(
        /\.([\w$]+)(?:\?\.)?\(|\.([A-Z_\d]+\.)(?!trim|split|replace|to[A-Z]|starts|ends|includes|slice)\w+\(/g,
      );
      methodNames.set(bundle, new Set(Array.from(calls, ([, method, holder]) => (method ?? holder)!)));
    }
    return methodNames.get(bundle)!.has(name);
  }

  text(given: string, made: unknown): string {
    const text = this.run.databases?.idFor(given) ?? given;
    this.texts.set(text, made);
    return text;
  }

  /**
   * The run has come to a handler's branch. What led there is not the transfer's doing, unless it took the arguments on:
   * as the tool's own work if `isOfTheCall`, and else to where a person may find them, such as the chat's history.
   */
  enterHandler(isOfTheCall: boolean): void {
    const ledger = this.run.ledger();
    for (const effect of ledger.effects.filter(({ step }) => step === ledger.step)) {
      if (!this.showsTheCall(effect.payload)) ledger.withdraw(effect);
      else if (!isOfTheCall) effect.isEarlier = true;
    }
    this.openEnds = [];
    this.guesses.skipped = undefined;
  }

  /** `args` are those of the step's calls, if it hands off. */
  beginStep(args: (JsonObject | undefined)[] | undefined): void {
    const values = args?.flatMap((each) => leavesOf(each).map(({ value }) => value));
    this.handedOff = values?.filter((value) => typeof value === 'string');
    this.guesses.skipped = undefined;
    this.isResultPassedOn = false;
    this.entered.clear();
    if (args) this.openEnds = [];
  }

  endStep(trace: Trace, result: Effect | undefined): void {
    for (const call of this.calls.splice(0)) call.finish();
    if (this.handedOff) Object.assign(trace, { openEnds: this.openEnds, passedOver: this.guesses.skipped });
    if (this.handedOff && result && this.isResultPassedOn)
      Object.assign(result, { isUnfollowed: true, isAnswer: true });
    this.handedOff = undefined;
    Object.assign(trace, {
      guesses: this.guesses.made,
      standIns: [...this.used],
      madeUp: this.madeUp,
      compared: [...this.guesses.compared],
      asked: [...this.entrance.asked].filter((key) => !this.isMethod(key) && !this.isOpened(key)),
    });
  }

  /** Whether code reads a member of a member of this name, which is then no plain value. */
  private isOpened(name: string): boolean {
    return new RegExp(`\\.${escapeRegExp(name)}\\??\\.(?!length)\\w+\\b(?!\\()`).test(this.run.bundle.code);
  }

  private showsTheCall(json: Json): boolean {
    return leavesOf(json).some(({ value }) => this.handedOff?.some((given) => shows(value, given)));
  }

  private setting(name: string): string | undefined {
    const value = /^[A-Z][A-Z\d_]+$/.test(name) ? (this.run.databases?.setting(name) ?? settingFor(name)) : undefined;
    if (value === undefined) return undefined;
    this.used.add(`$${name}`);
    return this.text(value, undefined);
  }

  /** The stand-in that a made-up text, or the reply of a host with no stub, is for. */
  opened(value: unknown): unknown {
    if (typeof value !== 'string') return value;
    const host = new RegExp(`^"?\\[${REPLY_OF}([^\\]]*)\\]"?$`).exec(value)?.[1];
    return host === undefined ? (this.texts.get(value) ?? value) : this.named(REPLY_OF + host);
  }

  intercept(method: string, name: string, owner: Record<string, Callable>, args: unknown[]): unknown {
    return intercept(this, method, name, owner, args);
  }

  /** An event that no listener took during a handoff is left for code that did not run. */
  unheard(target: string, payload: unknown): void {
    if (this.handedOff)
      this.run.ledger().add({ kind: 'row', target, payload: toJsonIfSmall(payload), isUnfollowed: true });
  }

  call(callee: Part, args: unknown[], isNew: boolean): unknown {
    if (++this.count > MOST_CALLS || callee.path.length > LONGEST_CHAIN)
      throw raise(
        new Fault('tool-hung', `never finished: it keeps calling ${callee.name} on a stand-in for ${callee.root}`),
      );
    const { name, owner, isResponse, isMessage } = callee;
    const [first] = args;
    const answers =
      isResponse || (isMessage && owner?.path.length === 0 && /^(json|text)$/.test(name) && args.length > 0);
    if (answers && this.entrance.visit) this.entrance.visit.answer.push(...args);
    if (answers) return standIn(this, partUnder(callee, 'answer', { isResponse: true }));
    if (isMessage && readsARequest(name)) return this.readRequest(callee, first);
    const isInjected = !this.isPackage(callee.root) && !this.entered.has(name);
    const own = this.heldFunction(callee) ?? (isInjected ? this.entrance.linked(name)?.[0] : undefined);
    if (own) {
      // The function may pass the call on to a stand-in of the same name.
      this.entered.add(name);
      return own(...args);
    }
    const ledger = this.run.ledger();
    if (ledger.step >= 0) this.used.add(callee.root);
    if (typeof first === 'string' && /^https?:\/\//.test(first) && !isNew) {
      if (/fetch/.test(callee.label.split('.').at(-1)!)) return fetch(first, args[1] as RequestInit);
      if (VERBS.test(name)) return send(this, name, first, args[1]);
    }
    const isChannel =
      typeof first === 'string' && CHANNEL.test(first) && !this.texts.has(first) && !this.isGiven(first);
    const channel = isNew
      ? undefined
      : isChannel
        ? first
        : /^(insert|update)$/.test(name)
          ? tableNamedBy(first)
          : undefined;
    const call = new Call(this, ledger, callee, args, { isNew, channel });
    if (ledger.step >= 0) this.calls.push(call);
    const callback = args.findLast((arg) => typeof arg === 'function' && !partOf(arg) && !isClass(arg)) as
      Callable | undefined;
    call.result.held = callback ?? (Object(first).execute as Callable | undefined);
    const isKept = name === 'transaction' && callback !== undefined && !/^async|^\(?t(r?x)?\b/.test(String(callback));
    if (callback && ledger.step >= 0 && !isKept && !isNew) runCallback(this, call, callback);
    return standIn(this, call.result);
  }

  /** The agent's own function, if this call is of a wrapper that a package put round it. */
  private heldFunction({ call, held, name, owner }: Part): Callable | undefined {
    const found = call ? held : /^(invoke|execute|call|run|fire)$/.test(name) ? owner?.held : undefined;
    return typeof found === 'function' && !partOf(found) ? found : undefined;
  }

  private isGiven(text: string): boolean {
    return this.run.request.steps.some((step) =>
      leavesOf('tool' in step ? step.args : null).some(({ value }) => value === text),
    );
  }

  private readRequest(callee: Part, key: unknown): unknown {
    const { name, owner } = callee;
    if (typeof key === 'string' && name !== 'valid') {
      const given = this.entrance.given({ ...owner!, name: 'body' }, key);
      return given ? given.value : this.text(textFor(key) ?? `[${key}]`, standIn(this, partUnder(owner!, key)));
    }
    const part = partUnder(owner!, name);
    const args = this.entrance.argumentsIn(part);
    const body = standIn(this, { ...part, echoes: args ? [args] : [] });
    if (!/^(json|text|formData)$/.test(name)) return body;
    return Promise.resolve(name === 'text' ? this.text(`[${part.label}]`, body) : body);
  }
}
