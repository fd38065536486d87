import { resolve } from 'node:path';
import { textFor } from '../../guess/client.js';
import { unique } from '../../json/lists.js';
import { matchesPart } from '../../json/values.js';
import type { CallStep, Spec, Step } from '../../model/contract.js';
import type { Host, LiveTool, RunFramework, TakeStep, ToolContext } from '../../model/framework.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Received } from '../../model/route.js';
import type { AgentInfo, Edit, RunRequest, StepTrace, Trace } from '../../model/run.js';
import { effectsOf, spokenIn } from '../../notation/effects.js';
import { argumentName, coveredBy } from '../../notation/fact-name.js';
import { isForReceiver, outletCalls } from '../../notation/handoff.js';
import { resultFacts } from '../../notation/results.js';
import { messageOf } from '../../text/messages.js';
import { isSameName } from '../../text/words.js';
import type { Databases } from '../databases/running.js';
import type { StubBackend } from './backend.js';
import { watchCollections } from './collections.js';
import { deliveryOf, missesItsRow } from './desk/index.js';
import { Fault, takeFault } from './fault.js';
import { closedBy } from './gate.js';
import { drain, fireTimers, resetClock, settle, wait } from './guards/clock.js';
import type { Guards } from './guards/index.js';
import { reseed } from './guards/random.js';
import { Ledger } from './ledger.js';
import { otherId, withAnyId } from './other-customer.js';
import { renderScreen, screenOf, wordingOf } from './outputs.js';
import { exportOf, type Modules, type Program } from './program.js';
import type { Recorder } from './recorder.js';
import { isClass, References } from './references.js';
import { Results } from './results.js';
import { Session } from './session.js';
import type { StandIns } from './stand-ins/index.js';
import { copyOf, toJson } from './to-json.js';
import { ToolCalls } from './tool-calls.js';
import { WrittenFiles } from './written-files.js';

/** The loaded agent, its framework and the guards, which all runs in a child share. */
export interface Runtime {
  spec: Spec;
  framework: RunFramework;
  program: Program;
  backend: StubBackend;
  recorder: Recorder;
  guards: Guards;
  databases?: Databases;
  /** The tools that the journeys name. */
  called: string[];
  /** Notes the step that is about to be taken, where the parent can read it if the child stalls. */
  announce(step: number): void;
}

const AFTERWARDS_MS = 60_000;

const blankStep = (): StepTrace => ({ writes: {}, reads: [] });

/** A tool's real context may have a key of the session as a member of its own, as in `ctx.customerId`. */
function withStart(context: ToolContext, start: JsonObject): ToolContext {
  const isKey = (key: PropertyKey): key is string => Object.hasOwn(start, key) && !(key in context);
  return new Proxy(context, {
    get: (own, key) => Reflect.get(isKey(key) ? own.state : own, key),
    set: (own, key, value) => Reflect.set(isKey(key) ? own.state : own, key, value),
  });
}

/** One run of the agent, from fresh modules. */
export class AgentRun {
  readonly trace: Trace = { start: {}, steps: [], ledger: [], wording: {} };
  /** The step being taken. */
  step: number | undefined;
  private readonly session: Session;
  private readonly ledger: Ledger;
  private readonly files: WrittenFiles;
  /** The session before each step that calls a transfer. */
  private readonly handoffs = new Map<number, JsonObject>();
  private readonly results: Results;
  private current = blankStep();
  private modules: Modules = {};
  private calls: ToolCalls | undefined;
  private takeStep: TakeStep | undefined;
  private handsOff = false;
  private standIns: StandIns | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly request: RunRequest,
    /** For another customer, the run whose modules they share. */
    private readonly first?: AgentRun,
  ) {
    const columns = (): JsonObject | undefined => runtime.databases?.tables.facts;
    this.session = new Session(
      { ...runtime.framework.initial?.(), ...(runtime.databases?.withIds(request.start) ?? request.start) },
      request.sabotage,
      columns,
    );
    const { recorder, program, guards, spec } = runtime;
    this.ledger = new Ledger(() => (recorder.elsewhere ? [recorder.elsewhere] : program.running()), request.outage);
    this.trace.ledger = this.ledger.effects;
    this.files = new WrittenFiles(this.ledger, guards.overlay, spec.root);
    this.results = new Results(resultFacts(runtime.spec));
  }

  async load(): Promise<void> {
    const { spec, framework, program, backend, guards, databases, announce } = this.runtime;
    const { first } = this;
    const { literals = [] } = this.request;
    const { state } = this.session;
    if (!first) {
      announce(-1);
      guards.reset();
      guards.overlay.edit(literals);
      backend.serve(this.request);
    }
    reseed(`${this.request.seed}`);
    this.record();
    if (!first) await databases?.reset(this.request);
    // The contract's store is this customer's record. The other's is wherever the agent puts it.
    const agent = first
      ? { ...spec.agent, signature: first.request.plays!.identity?.signature, store: undefined }
      : spec.agent;
    const plain: ToolContext = {
      state,
      memory: { get: (key) => state[key], set: (key, value) => void (state[key] = value) },
      send: (text) => this.ledger.say(String(text)),
    };
    const context = first
      ? withAnyId(plain)
      : spec.standIns
        ? withAnyId(withStart(plain, this.request.start), (key) => this.madeUp(textFor(key)))
        : plain;
    this.session.begin(this.editsAt(-1));
    this.session.takeWrites();
    const wantsReceiver = isForReceiver(spec);
    framework.begin?.(context, wantsReceiver);
    const standIns = (this.standIns = first?.standIns ?? (await this.startStandIns()));
    this.modules = first?.modules ?? {
      ...(await settle(
        program.evaluate(
          literals.filter(({ file }) => !file),
          standIns,
          databases,
        ),
      )),
      ...framework.modules?.(),
    };
    const { module = '', export: name } = spec.agent;
    const named = name === undefined ? undefined : exportOf(this.modules, { module, export: name });
    let exported: unknown = named ?? this.modules[module];
    try {
      if (isClass(named)) exported = new named();
      else if (typeof named === 'function') exported = await settle(named(context));
    } catch (error) {
      if (!framework.hasStarted?.()) throw error;
    }
    const references = new References(spec.agent, this.modules, exported);
    if (agent.store) {
      const { root, members } = references.locate('store');
      this.session.moveTo(agent.store, root, members);
    }
    const host: Host = {
      context,
      agent,
      file: resolve(spec.dir, module),
      idOf: (usual) => (first ? otherId(usual) : usual),
      called: this.runtime.called,
      named: (field) => references.value(field),
      sdk: (names) => program.externals.find(names),
      load: (specifier) => program.externals.loadFrom(specifier, resolve(spec.dir, module)),
      placeOf: (error) => program.placeOf(error),
      onStep: (take) => void (this.takeStep = take),
      step: () => this.current,
      spoken: () => spokenIn(this.trace, this.ledger.step),
      isSecret: (argument) => coveredBy(spec.secrets, argumentName(this.calls?.latest ?? '', argument)),
      isHandingOff: () => this.handsOff,
      wantsReceiver,
      receive: (received) => {
        this.current.receivers = [...(this.current.receivers ?? []), received.to];
        if (this.handsOff || !framework.receivesInStep) this.noteRoute(received);
      },
      discard: (key, when) => {
        const step = (when && this.trace.steps.findLast(({ writes }) => key in writes)) ?? this.current;
        step.discarded = unique([...(step.discarded ?? []), key]);
      },
    };
    if (host.wantsReceiver && !framework.hasReceivers) {
      const fix = 'Name the place where your own code passes the package on, with result, call or request.';
      throw new Fault('no-tools', `handoff.package: ${spec.agent.framework} has no handoff between agents. ${fix}`);
    }
    const tools = spec.agent.handlers ? await this.enteredTools() : await settle(framework.tools(exported, host));
    if (!first) await standIns?.entrance.link(spec.links ?? [], program.setup.bundle.ways);
    const { session, results, request } = this;
    this.calls = new ToolCalls(tools, { framework, host, session, results, seed: request.seed });
    if (tools.length === 0 && spec.agent.tools)
      throw new Fault('no-tools', `agent.tools: ${spec.agent.tools} lists no tool with a name.`);
    if (tools.length === 0) {
      const factories = Object.entries(this.modules[module] ?? {}).filter(([, value]) => typeof value === 'function');
      const choice = factories.length > 0 ? ` (${factories.map(([key]) => key).join(', ')})` : '';
      const fix =
        framework.fixForNone?.(exported) ??
        `Check agent.framework, or name a function that returns them in agent.export${choice}.`;
      throw new Fault('no-tools', `${module} exports no ${spec.agent.framework} tools. ${fix}`);
    }
    await databases?.connect();
    await drain();
    // The jobs that a server starts for itself are no part of a conversation.
    if (spec.agent.handlers) resetClock();
    this.files.collect();
    this.session.takeWrites();
    this.trace.start = this.session.seen;
    // A guard may refuse something during import, such as a warm-up call. If the agent survived that, no step is to
    // blame.
    takeFault();
  }

  async describe(): Promise<AgentInfo> {
    const tools: AgentInfo['tools'] = [];
    for (const tool of this.calls?.tools ?? []) {
      const gates = tool.requires ?? (await settle(closedBy(tool, this.session)).catch(() => undefined)) ?? [];
      const { name, limit, saysResult, handsTo } = tool;
      tools.push({ name, schema: tool.schema(), gates, limit, saysResult, handsTo });
    }
    const { isMute, isSimulated, transcriptKey, callsInTurn } = this.runtime.framework;
    // A stand-in's ids are the same for every customer.
    const takesOneCustomer =
      this.runtime.framework.takesOneCustomer || Boolean(this.runtime.spec.agent.handlers) || undefined;
    return { tools, start: this.trace.start, isMute, isSimulated, transcriptKey, callsInTurn, takesOneCustomer };
  }

  render(deskPackage: Json): Promise<string | undefined> {
    return renderScreen(this.runtime.spec, this.modules, deskPackage);
  }

  async run(): Promise<void> {
    const { trace, runtime, request } = this;
    const { together = [], other } = request.plays ?? {};
    for (const [given, step] of request.steps.entries()) {
      if (together.includes(given)) continue;
      const index = (this.step = trace.steps.length);
      const group = [step];
      while (together.includes(given + group.length)) group.push(request.steps[given + group.length]!);
      const isLast = given + group.length === request.steps.length;
      runtime.announce(given);
      if (other?.before === given) await this.letIn(other.steps);
      const isOutOfTurn = request.skipsClosed && this.calls!.isOutOfTurn(step);
      if (isOutOfTurn && isLast)
        throw new Fault('gate-closed', 'is called before the conversation can come to it', { isOutOfTurn: true });
      if (isOutOfTurn || (request.skipsClosed && !isLast && (await this.calls!.isClosed(step)))) {
        (trace.skipped ??= []).push(given);
        continue;
      }
      await this.take(group, index, isLast).catch((error: unknown) => {
        if (request.mayThrow !== given || (error instanceof Fault && error.code !== 'tool-threw')) throw error;
        trace.steps[index]!.raised = true;
      });
    }
    this.step = undefined;
    this.session.store?.confirm();
    this.deliver();
    if (trace.handoffStep !== undefined) {
      // What draws the screen or gives the wording is not a step of the agent.
      this.ledger.step = -1;
      trace.wording = await wordingOf(runtime.spec, this.modules, trace, this.handoffs.get(trace.handoffStep)!);
      if (trace.delivery) Object.assign(trace, await screenOf(runtime.spec, this.modules, trace, request));
    }
    if (runtime.spec.secrets.length > 0) await this.watchAfterwards();
  }

  /** The trace of a run that has ended, whether or not it failed. */
  finish(): Trace {
    if (this.step !== undefined) this.deliver();
    this.ledger.step = -1;
    this.ledger.assignPlaces();
    this.runtime.databases?.report(this.trace);
    const { filesRead } = this.runtime.guards.overlay;
    if (filesRead.size > 0) this.trace.filesRead = [...filesRead].sort();
    return this.trace;
  }

  private async startStandIns(): Promise<StandIns | undefined> {
    const { spec, program, recorder, databases } = this.runtime;
    if (!spec.standIns) return undefined;
    const { StandIns } = await import('./stand-ins/index.js');
    const [ledger, placeOf] = [() => recorder.ledger, (error: unknown) => program.placeOf(error)];
    const { request, session } = this;
    const { bundle } = program.setup;
    return new StandIns({ spec, bundle, request, state: session.state, ledger, placeOf, databases });
  }

  private madeUp(text: string | undefined): string | undefined {
    return text && (this.runtime.databases?.idFor(text) ?? text);
  }

  private async enteredTools(): Promise<LiveTool[]> {
    const { spec, program } = this.runtime;
    const tools: LiveTool[] = [];
    for (const tool of Object.keys(spec.agent.handlers!))
      tools.push(await this.standIns!.entrance.toolFor(tool, program.setup.bundle.ways[tool]!, spec.found?.[tool]));
    return tools;
  }

  /** From now on the agent's effects are this run's. */
  private record(): void {
    const { recorder, guards } = this.runtime;
    Object.assign(recorder, { ledger: this.ledger, session: this.session, elsewhere: undefined });
    guards.overlay.onOpen = (path) => this.files.open(path);
  }

  /** Takes another customer's steps on the same modules. They get as far as they can. */
  private async letIn(steps: Step[]): Promise<void> {
    const { backend, plays, seed = 0 } = this.request;
    const other = new AgentRun(
      this.runtime,
      { start: plays!.identity?.start ?? {}, backend, steps, seed: seed + 2 },
      this,
    );
    const noting = (step?: number) => (error: unknown) => {
      const cause = takeFault() ?? error;
      const [code, message] =
        cause instanceof Fault ? [cause.code, cause.message] : ['tool-threw', `threw: ${messageOf(cause)}`];
      this.trace.othersFailure ??= { code, message, step };
    };
    // An id may be made from the time.
    await wait(1);
    await other.load().catch(noting());
    for (const [at, step] of (this.trace.othersFailure ? [] : steps).entries())
      await other.take([step], (other.step = at), false).catch(noting(at));
    this.record();
  }

  private deliver(): void {
    const { trace, handoffs } = this;
    trace.delivery = deliveryOf(this.runtime.spec, this.ledger, new Set(handoffs.keys()), trace.steps.length);
    if (missesItsRow(trace.ledger, this.runtime.databases?.gaps ?? [], Math.min(...handoffs.keys())))
      trace.delivery = undefined;
    trace.handoffStep = [...handoffs.keys()].findLast((index) => index <= (trace.delivery?.step ?? Infinity));
  }

  /** What a timer sends once the conversation is over is no package, and is no fault if it fails. It can still leak. */
  private async watchAfterwards(): Promise<void> {
    const { ledger, trace } = this;
    const before = ledger.effects.length;
    this.current = blankStep();
    Object.assign(ledger, { step: trace.steps.length, isLate: true, snapshot: undefined });
    await settle(this.runtime.framework.wait?.(AFTERWARDS_MS)).catch(() => {});
    await fireTimers(AFTERWARDS_MS);
    this.files.collect();
    takeFault();
    if (ledger.effects.length > before) this.deliver();
  }

  private noteRoute({ to, aliases = [], instructions, history }: Received): void {
    const { spec } = this.runtime;
    if (!isForReceiver(spec) || ![to, ...aliases].some((name) => isSameName(spec.handoff.to ?? to, name))) return;
    this.ledger.add({ kind: 'route', target: to, payload: toJson({ instructions, history })!, replaces: true }, []);
  }

  private editsAt(step: number): Edit[] {
    return this.request.edits?.filter((edit) => edit.step <= step && step < (edit.until ?? Infinity)) ?? [];
  }

  /** Takes one step, or several calls at once. What those do is then recorded as the transfer's, or else the first one's. */
  private async take(group: Step[], index: number, isLast: boolean): Promise<void> {
    const { session, ledger, files, runtime } = this;
    const { spec, program, databases } = runtime;
    const records = group.map(blankStep);
    const transfer = group.findIndex((each) => 'tool' in each && spec.handoff.tools.includes(each.tool));
    const [handsOff, lead] = [transfer >= 0, Math.max(transfer, 0)];
    const [step, record] = [group[lead]!, (this.current = records[lead]!)];
    this.trace.steps.push(...records);
    this.handsOff = handsOff;
    ledger.step = index + lead;
    if (handsOff) this.handoffs.set(ledger.step, session.seen);
    if (handsOff) ledger.snapshot = () => session.unnoticed(() => session.snapshot());
    // Only a desk that is to be found, or is a function, can turn out to be a variable.
    const mayStayInside = spec.handoff.outlets.length === 0 || outletCalls(spec).length > 0;
    const noteRows = handsOff && mayStayInside ? watchCollections(program.collections, ledger) : undefined;
    session.begin(this.editsAt(index));
    databases?.beginStep('tool' in step ? step.tool : '', this.editsAt(index), handsOff && !this.first);
    this.standIns?.beginStep(handsOff ? (group as CallStep[]).map(({ args }) => args) : undefined);
    try {
      const write = (): void => Object.entries('set' in step ? step.set : {}).forEach((entry) => this.set(...entry));
      if ('tool' in step) await this.call(group as CallStep[], records, index);
      else if (this.takeStep) await settle(this.takeStep(step, write));
      else write();
      await drain();
      files.collect();
      if (isLast && runtime.spec.handoff.settleMs) {
        ledger.isLate = true;
        await settle(runtime.framework.wait?.(runtime.spec.handoff.settleMs));
        await wait(runtime.spec.handoff.settleMs);
        files.collect();
      }
      noteRows?.();
    } finally {
      this.standIns?.endStep(this.trace, effectsOf(this.trace, 'result', ledger.step)[0]);
      record.reads = [...session.takeReads(), ...(databases?.tables.takeReads() ?? [])];
      record.writes = session.takeWrites();
    }
    const fault = takeFault();
    if (fault !== undefined) throw fault;
    if ('tool' in step && step.expect !== undefined && !matchesPart(record.result, step.expect)) {
      const [wanted, got] = [step.expect, record.result].map((value) => JSON.stringify(value) ?? 'nothing');
      throw new Fault('expect-missed', `was expected to return ${wanted}, and returned ${got}`);
    }
  }

  /** A dotted key reaches into an object that the session already has, and is otherwise one name. */
  private set(key: string, value: Json): void {
    let owner = this.session.state;
    const parts = key.split('.');
    while (parts.length > 1 && Object(owner[parts[0]!]) === owner[parts[0]!])
      owner = owner[parts.shift()!] as typeof owner;
    owner[parts.join('.')] = copyOf(value);
  }

  private async call(steps: CallStep[], records: StepTrace[], index: number): Promise<void> {
    for (const [at, { name, returned }] of (await this.calls!.make(steps, records)).entries()) {
      const record = records[at]!;
      record.result = this.results.add(name, toJson(returned, 'result'), this.editsAt(index + at));
      const effect = this.ledger.add(
        { kind: 'result', target: name, payload: record.result ?? null, replaces: true },
        [],
      );
      effect.step = index + at;
      record.returned = this.results.factsOf(name);
    }
  }
}
