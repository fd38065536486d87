import { ReturnedValues } from '../../explore/returned-values.js';
import { schemaValues } from '../../explore/schema-values.js';
import { callOf, catalogOf, type Choice } from '../../explore/step-catalog.js';
import { isMadeUpId, textFor } from '../../guess/client.js';
import { likeness } from '../../guess/likely.js';
import { readsAsFailure } from '../../guess/outcome.js';
import { isGivenByModel } from '../../guess/parameters.js';
import { fullNumberFor, samplesFor } from '../../guess/samples.js';
import { unique } from '../../json/lists.js';
import { isEmpty, leavesOf } from '../../json/values.js';
import { createRedactor } from '../../match/redact.js';
import type { CallStep, Script, Step } from '../../model/contract.js';
import type { Effect } from '../../model/effect.js';
import type { Json, JsonObject } from '../../model/json.js';
import type { Trace } from '../../model/run.js';
import { effectsOf, tableOf } from '../../notation/effects.js';
import type { Literal } from '../../probe/literals.js';
import type { Outcome } from '../../probe/outcome.js';
import type { ProbeContext } from '../../probe/replayer.js';
import { isSameName } from '../../text/words.js';
import { rehearse, type Stage } from './rehearsal.js';
import { routesOf } from './routes.js';

const MOST_STEPS = 6;
const MOST_LITERALS = 25;
const PASSES = 3;

function withFullNumbers({ tool, args = {} }: CallStep): CallStep {
  const full = Object.entries(args).map(([name, value]) => {
    const number = fullNumberFor(name);
    return [name, typeof value === 'string' ? (number ?? value) : value];
  });
  return callOf(tool, Object.fromEntries(full));
}

/** Facts with one value are taken for copies, so an order number that equalled the PIN would be drafted as a secret. */
function withDistinctNumbers({ tool, args = {} }: CallStep, before: Step[]): CallStep {
  const given = before.flatMap((step) => Object.entries(('tool' in step && step.args) || {}));
  const distinct = Object.entries(args).map(([name, sample]): [string, Json] => {
    let value = sample;
    const isSample = /^\d+$/.test(String(sample)) && samplesFor(name)?.includes(sample as string);
    const isTaken = (): boolean => given.some(([other, used]) => used === value && !isSameName(other, name));
    while (isSample && isTaken()) value = String(1000 + ((Number(value) + 1357) % 9000));
    given.push([name, value]);
    return [name, value];
  });
  return callOf(tool, Object.fromEntries(distinct));
}

const lastRequests = (trace: Trace): Effect[] => effectsOf(trace, 'request', trace.steps.length - 1);

/** How well the last call went: below 0 if it failed, and higher the more it saved, sent or switched on. */
function meritOf({ trace, delivered }: Outcome): number {
  const last = trace.steps.at(-1);
  if (trace.failure || !last) return -2;
  const saved = leavesOf(last.writes).filter(
    ({ value }) => value !== false && value !== '' && !/^(unverified|failed)$/.test(String(value)),
  );
  // A refusal that saves this much, as one that leads to the transfer does, belongs in the journey if nothing goes better.
  if (readsAsFailure(last.result)) return saved.filter(({ value }) => typeof value === 'string').length > 2 ? 0.25 : -1;
  // What goes to a stand-in is not there for the transfer to collect.
  const posted = trace.standIns ? [] : lastRequests(trace).filter(({ target }) => !target.startsWith('GET '));
  return (
    saved.length +
    posted.length / 2 +
    Number(delivered) +
    Number(trace.ledger.some(({ kind, step }) => kind === 'row' && step === trace.steps.length - 1)) / 2
  );
}

function whyLeftOut(best: Outcome | undefined): string {
  if (!best) return `the journey already has ${MOST_STEPS} calls`;
  const { failure, steps } = best.trace;
  if (failure?.code === 'gate-closed') return 'its gate stayed closed';
  const why = failure
    ? `it failed with "${failure.message.split('\n')[0]}"`
    : `it ${readsAsFailure(steps.at(-1)?.result) ? 'reported a failure' : 'saved nothing'} with the arguments tried`;
  const asked = lastRequests(best.trace).at(-1);
  return asked ? `${why}, and may need a truer reply from '${asked.entry}'` : why;
}

/** Drafts one journey by trying the real tools: each that saves something is called once, with arguments that it takes. */
export class Drafter {
  /** Why each tool that could save something is not in the journey. */
  readonly leftOut = new Map<string, string>();
  /** The tools that ran into the time limit, which would stop every check that explored them. */
  readonly stalled: string[] = [];
  /** Whether a tool failed or called a stand-in, and whether one of those looked like a database's client. */
  hasCalledStandIns = false;
  hasWrittenTables = false;
  private readonly returned = new ReturnedValues();
  /** What a first attempt may use. Any other id must earn its place by making the call go better. */
  private readonly fitting = new ReturnedValues(true);
  private readonly literals: Literal[];

  constructor(
    private readonly context: ProbeContext,
    readonly stage: Stage,
  ) {
    // Short ids and dates only, so that no real key is copied into a contract.
    this.literals = context.known.literals.filter(({ text }) => /^(?=.*\d)[\w-]{2,12}$/.test(text));
  }

  async stepsBefore(transfers: string[]): Promise<Script> {
    let script: Script = { start: this.startingIds(), backend: {}, steps: [] };
    let left = this.context.tools
      .map(({ name }) => name)
      .filter((name) => name !== '' && !transfers.includes(name) && !this.isRoute(name));
    for (let pass = 0; pass < PASSES; pass++) {
      const known = script.steps.length;
      for (const name of left) {
        const best =
          script.steps.filter((step) => 'tool' in step).length < MOST_STEPS
            ? await this.bestCall(script, name)
            : undefined;
        // A handler is entered only if the scan saw it save, and its session may be out of a run's sight.
        if (!best || meritOf(best) < 0 || (meritOf(best) === 0 && !this.context.spec.agent.handlers)) {
          if (best?.trace.failure || this.saves(name)) this.leftOut.set(name, whyLeftOut(best));
          if (best?.trace.failure?.isInterrupted) {
            this.stalled.push(name);
            left = left.filter((other) => other !== name);
          }
          // Exploration will call it, and needs its stubs.
          if (best && !best.trace.failure) script = { ...script, backend: best.request.backend };
          continue;
        }
        this.leftOut.delete(name);
        script = best.request;
        left = left.filter((other) => other !== name);
      }
      if (script.steps.length === known) break;
    }
    return script;
  }

  /** The script with the call of this tool that goes best. Each argument is varied in turn. */
  async bestCall(before: Script, tool: string): Promise<Outcome> {
    const [likely, all] = [this.fitting, this.returned].map((returned) =>
      Object.values(catalogOf({ context: this.context, returned, redactor: createRedactor([]) })).flat(),
    ) as [Choice[], Choice[]];
    const openers = this.openersOf(tool, before, all);
    const script = { ...before, steps: [...before.steps, ...openers.map(([first]) => first!)] };
    const isOwn = ({ name, steps: [first] }: Choice): boolean => name === tool && !(first && 'set' in first);
    const [steps = [{ tool }], values = {}] = [likely.find(isOwn)?.steps, all.find(isOwn)?.values];
    const attempt = (step: CallStep): Promise<Outcome> =>
      rehearse(this.stage, { ...script, steps: [...script.steps, step] });
    const sampled = (step: CallStep): Promise<Outcome> =>
      attempt(withDistinctNumbers(withFullNumbers(step), script.steps));
    let best = await sampled(this.withScannedArguments(steps[0] as CallStep));
    this.hasCalledStandIns ||=
      best.trace.failure !== undefined ||
      best.trace.ledger.some(({ standIn, entry }) => standIn ?? entry?.includes('/rest/v1/'));
    this.hasWrittenTables ||= best.trace.ledger.some(tableOf);
    const asked = (best.trace.asked ?? []).filter((name) => isGivenByModel(name, true));
    if (asked.length > 0 && isEmpty(this.context.tools.find(({ name }) => name === tool)?.schema?.properties))
      best = await sampled(
        callOf(tool, Object.fromEntries(asked.map((name) => [name, schemaValues({ type: 'string' }, name)[0]]))),
      );
    if (/^(gate-closed|tool-hung|tool-exited|handler-unreached)$/.test(best.trace.failure?.code ?? '')) return best;
    const isIdle = best.trace.standIns && !this.saves(tool) && !this.context.spec.handoff.tools.includes(tool);
    if (isIdle || best.delivered) return best;
    const { args: first = {} } = best.request.steps.at(-1) as CallStep;
    for (const [argument, value] of Object.entries(first)) {
      for (const other of unique([...(values[argument] ?? []), ...this.literalsFor(argument, value)])) {
        const { args } = best.request.steps.at(-1) as CallStep;
        const next = await attempt(callOf(tool, { ...args, [argument]: other }));
        if (meritOf(next) > meritOf(best)) best = next;
      }
    }
    for (const [at, others] of openers.entries()) {
      for (const other of others.slice(1)) {
        const steps = best.request.steps.with(before.steps.length + at, other);
        const next = await rehearse(this.stage, { ...best.request, steps });
        if (meritOf(next) > meritOf(best)) best = next;
      }
    }
    for (const seen of [this.returned, this.fitting]) seen.add(tool, best.trace.steps.at(-1)?.result);
    return best;
  }

  /** For each key that the tool is gated on and that the model has yet to set, the ways to set it. */
  private openersOf(tool: string, { steps }: Script, choices: Choice[]): Step[][] {
    const { gates = [] } = this.context.tools.find(({ name }) => name === tool) ?? {};
    const isSet = (key: string): boolean => steps.some((step) => 'set' in step && Object.hasOwn(step.set, key));
    return gates
      .filter((key) => this.context.spec.modelSets.includes(key) && !isSet(key))
      .map((key) =>
        choices.flatMap((choice) => (choice.name === key ? choice.steps.filter((step) => 'set' in step) : [])),
      )
      .filter((ways) => ways.length > 0);
  }

  /** A row is found by its conversation's id, which the tools read and which code outside them gives the session. */
  private startingIds(): JsonObject {
    const { tools } = this.stage.scan;
    const written = tools.flatMap(({ writes }) => writes.map(({ key }) => key));
    const read = tools.flatMap(({ reads, tables }) => (tables && this.context.spec.databases ? reads : []));
    const ids = read.flatMap(({ key }) =>
      key && /^\w+$/.test(key) && !written.includes(key) ? [[key, textFor(key)]] : [],
    );
    return Object.fromEntries(ids.filter(([, id]) => id && isMadeUpId(id)));
  }

  private saves(tool: string): boolean {
    const scanned = this.stage.scan.tools.find(({ name, aliases }) => name === tool || aliases?.includes(tool));
    const columns = (this.context.spec.engines?.length && scanned?.tables?.writes) || [];
    return (
      (scanned?.writes.some(({ clears, isFixed }) => !clears && !isFixed) ?? false) ||
      columns.some(({ isFixed }) => !isFixed)
    );
  }

  private isRoute(name: string): boolean {
    return (
      this.stage.scan.tools.some(({ kind, aliases }) => kind === 'handoff' && aliases?.includes(name)) ||
      routesOf(this.stage.scan, this.context.tools).some(({ tool }) => tool === name)
    );
  }

  /** A tool with no schema still names its arguments in its source. */
  private withScannedArguments(step: CallStep): CallStep {
    const scanned = this.stage.scan.tools.find(({ name }) => name === step.tool)?.arguments ?? [];
    if (step.args || this.context.tools.find(({ name }) => name === step.tool)?.schema) return step;
    return callOf(
      step.tool,
      Object.fromEntries(
        scanned.map(({ name, type = 'string', values }) => [name, values?.[0] ?? schemaValues({ type }, name)[0]]),
      ),
    );
  }

  private literalsFor(argument: string, value: Json): string[] {
    if (typeof value !== 'string') return [];
    const ranked = this.literals.toSorted(
      (a, b) => likeness(argument, `${b.group} ${b.text}`) - likeness(argument, `${a.group} ${a.text}`),
    );
    return unique(ranked.map(({ text }) => text)).slice(0, MOST_LITERALS);
  }
}
