// A chain of calls on a stand-in, such as `from('tickets').insert(row).select()`, is one effect.
import { makesAClient, onlyBuilds, returnsErrors } from '../../../guess/client.js';
import { intentOf } from '../../../guess/effect.js';
import { isObject } from '../../../json/values.js';
import type { Effect, Outage } from '../../../model/effect.js';
import type { Json } from '../../../model/json.js';
import { statementOf, statementWrites } from '../../../notation/effects.js';
import type { Ledger } from '../ledger.js';
import { toJsonIfSmall } from '../to-json.js';
import { partOf, partUnder, standIn, type Part, type World } from './stand-in.js';

const FAILURE = 'Service unavailable';
const WRITTEN_TABLE = /^\s*(insert|replace|update)\b(?:[^(]*?\binto)?\s+(?:[^\s.(]+\.)?\W?(\w+)/i;

function callBefore(part: Part | undefined): Call | undefined {
  return part && (part.call ?? callBefore(part.owner));
}

/** A template's pieces are one statement. */
function dataOf(args: unknown[]): unknown[] {
  return args
    .filter((arg) => typeof arg !== 'function' || partOf(arg))
    .map((arg) => (Array.isArray(arg) && 'raw' in arg ? arg.join('?') : arg));
}

function sqlOf(first: unknown): string {
  const text: unknown = partOf(first) ? '' : (Object(first).sql ?? Object(first).text ?? first);
  return typeof text === 'string' ? text : '';
}

/** One call of a stand-in, with those before it in its chain. */
export class Call {
  /** What it returns. */
  readonly result: Part;
  /** Code took something from its result, and so may have wanted only that. */
  isUsed = false;
  /** It builds something, and there is nothing to wait for. */
  readonly isValue: boolean;
  /** What a callback that it ran gave back. */
  outcome: unknown;
  /** The ids and other made-up texts that code took from its answer. */
  readonly texts: string[] = [];
  /** The `new` at the head of its chain, if a step made that. */
  private readonly builder: Call | undefined;
  private isPassedOn = false;
  private readonly effect: Effect;
  private readonly data: unknown[];
  private readonly methods: string[];
  private readonly target: string;
  private readonly makesClient: boolean;
  private readonly membersRead = new Set<string>();
  private answered: Promise<unknown> | undefined;
  private reply: Part | undefined;

  /** `channel` is a first argument that says where the call goes, as a table's or an event's name does. */
  constructor(
    private readonly world: World,
    private readonly ledger: Ledger,
    callee: Part,
    args: unknown[],
    { isNew, channel }: { isNew: boolean; channel?: string },
  ) {
    const { name, owner } = callee;
    const before = callBefore(owner);
    const own = dataOf(args);
    const path = [
      ...callee.path.slice(0, -1),
      ...callee.path.slice(-1).map((last) => (channel ? `${last}(${channel})` : last)),
    ];
    const isSql = typeof own[0] === 'string' && statementOf({ kind: 'call', payload: [own[0]] }) !== '';
    this.makesClient =
      isNew || (!isSql && (makesAClient(name, own[0]) || ((path.length === 0 || ledger.step < 0) && !before)));
    const isContinued = before !== undefined && !before.makesClient;
    // `new Ticket(fields).save()` and `row.status = 'open'; row.save()` send what their object was given.
    const held = own.length === 0 && owner?.members.size ? [Object.fromEntries(owner.members)] : [];
    this.data = [...(isContinued || own.length === 0 ? (before?.data ?? []) : []), ...held, ...own];
    this.methods = [...(isContinued ? before.methods : []), /^(rpc|invoke)$/.test(name) && channel ? channel : name];
    const isNamed = isContinued && intentOf(before.methods) === 'writes';
    const [, verb, table] = WRITTEN_TABLE.exec(sqlOf(this.data[0])) ?? [];
    const action = verb ? `${verb.toLowerCase()}(${table})` : path.join('.') || name;
    this.target = isNamed && !verb ? before.target : `${callee.root}#${action}`;
    this.isValue = isNew || onlyBuilds(`${callee.label}`);
    this.builder = isNew && ledger.step >= 0 ? this : before?.builder;
    if (callee.call) callee.call.isUsed = true;
    if (before && !before.answered) before.ledger.withdraw(before.effect);
    for (let maker = owner; maker; maker = maker.owner)
      if (maker !== callee && (maker.call?.makesClient || maker.call?.builder)) maker.madeFrom.push(...own);
    const label = `${callee.label}()`;
    this.result = {
      ...callee,
      path,
      label,
      members: new Map(),
      madeFrom: [...this.data],
      call: this,
      truth: undefined,
    };
    const payload = ledger.step < 0 ? [] : (this.data.map(toJsonIfSmall) as Json[]);
    this.effect = ledger.add({ kind: 'call', target: this.target, entry: this.target, payload });
    this.isUsed = this.isValue;
    if (ledger.failing(this.effect) === 'throw' && name !== 'prepare' && name !== 'bind') this.refuse();
  }

  /** Its result is sent as data. If `new` made that, the calls on it only filled it in. */
  passOn(): void {
    this.isUsed = true;
    if (this.builder) this.builder.isPassedOn = true;
  }

  /** What awaiting it gives. */
  answer(): Promise<unknown> {
    return (this.answered ??= (async () => {
      if (this.ledger.failing(this.effect) === 'reject') this.refuse();
      if (this.outcome !== undefined) return this.outcome;
      const written =
        intentOf(this.methods) === 'writes'
          ? this.data.flat().filter((part) => isObject(part as Json) && !partOf(part))
          : [];
      const echoes = (written as Record<string, object>[]).map((part) =>
        isObject(part.data as Json) ? part.data! : part,
      );
      const own = { owner: undefined, call: undefined, madeFrom: [], members: new Map(), answers: this, echoes };
      this.reply = { ...this.result, ...own };
      if (this.ledger.failing(this.effect) === 'body') this.effect.refused = true;
      return standIn(this.world, this.reply);
    })());
  }

  /** A member of its answer that says how the call went. */
  outcomeAt(part: Part, key: string): { value: unknown } | undefined {
    const isError = /^err(ors?)?$/.test(key);
    if (part !== this.reply) return isError ? { value: null } : undefined;
    this.membersRead.add(key);
    const { refused } = this.effect;
    if (isError) return { value: refused ? { message: FAILURE } : null };
    if (/^(ok|success)$/.test(key)) return { value: !refused };
    return refused && key === 'data' ? { value: null } : undefined;
  }

  /** Only once its step is over is it known whether the call was awaited, and what was taken from it. */
  finish(): void {
    const { effect, answered, membersRead } = this;
    const statement = statementOf(effect);
    const intent = intentOf(this.methods);
    // A retry or a lock only runs the callback that does the sending.
    const onlyServes = this.outcome instanceof Promise || (!answered && this.builder?.isPassedOn);
    const isSent =
      !onlyServes && (answered !== undefined || !this.isUsed) && (this.data.length > 0 || intent === 'writes');
    const writes = statement ? statementWrites(statement) : isSent && intent !== 'reads';
    const returnsItsError = membersRead.has('error') || returnsErrors(this.target);
    const byBody: Outage['how'][] = membersRead.has('ok') || membersRead.has('success') ? ['body'] : [];
    // Nothing says how a call fails that no code waits for.
    const fails: Outage['how'][] = answered
      ? returnsItsError
        ? ['body']
        : ['reject', ...byBody]
      : statement
        ? ['throw']
        : [];
    const isStored =
      writes && (statement !== '' || this.methods.some((method) => /^(insert|create|upsert|save|add$)/.test(method)));
    effect.standIn = { writes, isStored, fails, gives: [`[${this.result.label}`, ...this.texts] };
  }

  private refuse(): never {
    this.effect.refused = true;
    throw new Error(FAILURE);
  }
}

/** Runs the callback of a call that would run it at once, as a transaction or a retry does. */
export function runCallback(world: World, call: Call, callback: (...args: unknown[]) => unknown): void {
  const takesAnError = /^[^)=]*\(\s*_?err/.test(String(callback));
  const client = standIn(world, partUnder(call.result, 'client', { owner: undefined }));
  call.outcome = takesAnError ? void callback.call(client, null, client) : callback(client);
}
