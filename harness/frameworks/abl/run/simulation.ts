import { isUnder } from '../../../json/path.js';
import type { Spec, Step } from '../../../model/contract.js';
import type { Host } from '../../../model/framework.js';
import type { Json } from '../../../model/json.js';
import type { Message, Via } from '../../../model/route.js';
import type { WorkerHost } from '../../../model/worker-host.js';
import { coveredBy } from '../../../notation/fact-name.js';
import { textOf, type Node } from '../project/tree.js';
import type { Agent, Project } from '../project/types.js';
import { disputedIn, filled, valueOf, type Lookup } from './evaluate.js';
import { instructionsOf } from './given.js';
import { PLATFORM_NAMES } from './settable.js';
import { lookUp, propertyOf, startingValues, type Thread, type Values } from './thread.js';

/** What the classifier makes of a turn. It is no fact of the customer's, so it stays out of the session. */
const OF_THE_TURN = /^(intent|routing)(\.|$)/;
const REPLY = '(a reply)';

/**
 * One conversation. The run's session holds each fact under its plain name, so that a replay can alter it there. Each
 * thread has its own copies, and a route reads only those.
 */
export class Simulation {
  readonly spec: Spec;
  readonly project: Project;
  /** The thread that answers the customer. */
  active: Thread;
  readonly transcript: Message[] = [];
  /** The turns of each child that gathered a sensitive field and has returned. */
  readonly hidden = new Set<Message>();
  /** The agents that have handed the latest message on, and are not back in charge. None of them can be handed it. */
  readonly callChain = new Set<string>();
  /** What every agent can read. */
  readonly shared: Values = new Map();
  /** How the session came to its end. */
  ending: string | undefined;

  constructor(
    private readonly workerHost: WorkerHost,
    private readonly host: Host,
  ) {
    this.spec = workerHost.spec;
    this.project = this.spec.project as Project;
    const agent = this.entryAgent();
    this.active = { agent, values: startingValues(agent), history: [], own: [], given: new Map() };
    this.adopt(Object.keys(host.context.state));
  }

  /** Reads the active agent's variables. */
  readonly lookup: Lookup = (path) => lookUp(this.active.values, path) ?? lookUp(this.shared, path) ?? null;

  agentNamed(name: string | undefined): Agent | undefined {
    return this.project.agents.find((agent) => agent.name === name);
  }

  /** Stops a journey that the rules cannot play. The message follows the step's name. */
  refuse(code: string, message: string): never {
    throw this.workerHost.fault({ code, message });
  }

  /** Stops at conditions whose meaning is in dispute. Naming the receiver stands for a model's choice, and cannot settle that. */
  requireUndisputed(when: Node | undefined, enabledWhen?: Node): void {
    const name = disputedIn(when, enabledWhen, this.lookup);
    if (name === undefined) return;
    const { file, line } = enabledWhen?.raw.includes(name) ? enabledWhen : (when ?? enabledWhen)!;
    this.refuse(
      'route-undecided',
      `cannot be simulated: the vendor's documents disagree on whether the condition at ${file}:${line} holds while ${name} has no value. Give ${name} a value in this journey.`,
    );
  }

  requireOpen(): void {
    if (this.ending) this.refuse('session-ended', `cannot go on in this simulation: ${this.ending}.`);
  }

  take(step: Step, proceed: () => void): void {
    this.requireOpen();
    proceed();
    if ('set' in step) this.adopt(Object.keys(step.set));
    if (!('customer' in step)) return;
    const { origin, agent } = this.active;
    if (origin?.entry.kind === 'delegate')
      this.refuse('route-unknown', `${agent.name} is a delegate, and cannot hear the customer. Add a complete step.`);
    // The turn that takes a route has no reply yet, so each reply is added when the customer next speaks.
    if (this.transcript.at(-1)?.role === 'user') this.add({ role: 'assistant', text: REPLY });
    this.add({ role: 'user', text: step.customer });
    // A route fires on the turn that matches it, whatever a probe says in between.
    if (step.isUnrelated) return;
    this.shared.set('input', step.customer);
    this.callChain.clear();
  }

  say(template: string): void {
    const text = filled(template, this.lookup);
    this.host.context.send(text);
    this.add({ role: 'assistant', text });
  }

  /** The right side of an assignment. A bare word that names nothing is text. */
  valueOf(raw: string): Json {
    const isWord = /^[A-Za-z][\w -]*$/.test(raw) && !/^(true|false|null)$/.test(raw) && !/ IS |\bNOT /.test(raw);
    const isVariable = this.lookup(raw) !== null || coveredBy(this.spec.modelSets, raw);
    return isWord && !isVariable && !raw.includes(' - ') ? raw : valueOf(raw, this.lookup);
  }

  /** A value that a route makes. If the contract names it, it is a fact too, and a replay may alter it. */
  made(name: string, value: Json): Json {
    const { secrets, questions } = this.spec;
    const { state } = this.host.context;
    if (value === null || !coveredBy([...secrets, ...Object.values(questions).map(({ fact }) => fact)], name))
      return value;
    state[name] = structuredClone(value);
    return structuredClone(state[name]) as Json;
  }

  /** Reports what a receiver is given, and by which route. */
  deliver(to: string, given: Values, history: Message[], { from, file, line }: Via): void {
    this.host.step().via = { from, file, line };
    this.host.receive({ to, instructions: instructionsOf(given), history: [...history] });
  }

  private add(message: Message): void {
    for (const list of [this.transcript, this.active.history, this.active.own]) list.push(message);
  }

  /** Gives the active agent what the session now holds under these names. */
  private adopt(names: string[]): void {
    const { state } = this.host.context;
    const session = new Map(Object.entries(state)) as Values;
    const { agent, values } = this.active;
    const { inputs = [] } = this.spec.routes ?? {};
    for (const name of names) {
      const value = structuredClone(lookUp(session, name) ?? null);
      const isOwn = agent.gathers.some((field) => field.name === name);
      const isOutside = OF_THE_TURN.test(name) || coveredBy([...PLATFORM_NAMES, ...inputs], name);
      const held = isOutside && !isOwn ? this.shared : values;
      for (const key of [...held.keys()]) if (isUnder(key, name)) held.delete(key);
      held.set(name, value);
      // The agent's own value would hide an outside one.
      if (values.has(name) || name === 'user') values.set(name, value);
      if (OF_THE_TURN.test(name)) delete state[name];
      this.active.hasSensitive ||= textOf(propertyOf(agent, name, 'sensitive')) === 'true';
    }
  }

  private entryAgent(): Agent {
    const { agents, entry } = this.project;
    const targets = agents.flatMap(({ handoffs, delegates }) => [...handoffs, ...delegates].map(({ to }) => to.text));
    const roots = agents.filter(({ name }) => !targets.includes(name));
    return (
      this.agentNamed(entry) ??
      (entry === undefined && roots.length === 1 ? roots[0] : undefined) ??
      this.refuse('no-tools', `no agent is known to answer first. Name one as entry_agent in project.json.`)
    );
  }
}
