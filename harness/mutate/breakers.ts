import type { Kind } from '../guess/values.js';
import { isUnder, pathText, valueAt, withValue } from '../json/path.js';
import { isObject, mapLeaves, same, unwrap } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Json, Path, Scalar } from '../model/json.js';
import type { Sabotage, Trace } from '../model/run.js';
import { covers } from '../notation/fact-name.js';
import type { Fact } from '../probe/facts.js';
import { withoutIndexes } from '../probe/list-indexes.js';
import { otherValue } from '../probe/other-value.js';
import { Outcome } from '../probe/outcome.js';
import { escapeRegExp } from '../text/patterns.js';
import type { Mutant } from './mutant.js';

type Wrap = Mutant['wrap'];

const BLANKET = "The specialist has everything, so you won't need to repeat yourself.";

/** Where a fact arrives. */
export interface Arrival {
  fact: string;
  /** Without their list indexes. */
  fields: string[];
  /** Those of the fields that also carry another fact. */
  shared: string[];
}

/** Changes what a run gave, after the real tools have run. */
function tampering(tamper: (outcome: Outcome) => Partial<Trace>, needsPackage = true): Wrap {
  return (runner, reached) => ({
    render: (sent) => runner.render(sent),
    async run(request) {
      const trace = await runner.run(request);
      if (trace.failure || (needsPackage && !trace.delivery)) return trace;
      const broken = { ...trace, ...tamper(new Outcome(request, trace)) };
      if (!same(broken, trace)) reached();
      return broken;
    },
  });
}

function repacking(change: (sent: Json, outcome: Outcome) => Json): Wrap {
  return tampering((outcome) => {
    const { delivery } = outcome.trace;
    return { delivery: { ...delivery!, package: change(delivery!.package, outcome) } };
  });
}

function partsOf({ facts }: Outcome, name: string): Fact[] {
  return [...facts.values()].filter((fact) => covers(name, fact.name) && fact.held.length > 0);
}

/** Puts what `replace` gives for each part of a fact in its place. A field that holds other facts keeps those. */
function replacing({ fact, fields, shared }: Arrival, replace: (part: Fact) => Scalar | null): Wrap {
  return repacking((sent, outcome) => {
    const parts = partsOf(outcome, fact).map((part) => ({ from: part.held[0]!.value, to: replace(part) }));
    const changed = parts.filter(({ from, to }) => from !== to);
    const change = (leaf: Scalar, path: string[]): Json => {
      if (unwrap(leaf) !== leaf) return JSON.stringify(mapLeaves(unwrap(leaf), change, path));
      const field = withoutIndexes(path.join('.'));
      if (changed.length === 0 || !fields.some((name) => isUnder(field, name))) return leaf;
      if (!shared.includes(field)) return (parts.find(({ from }) => from === leaf) ?? changed[0]!).to;
      const text = changed.reduce(
        (rest, { from, to }) => rest.replace(new RegExp(escapeRegExp(String(from)), 'gi'), () => String(to ?? '')),
        String(leaf),
      );
      return text === String(leaf) ? changed[0]!.to : text;
    };
    return mapLeaves(sent, change);
  });
}

export const blanking = (arrival: Arrival): Wrap => replacing(arrival, () => null);
export const placeholding = (arrival: Arrival): Wrap => replacing(arrival, () => 'to be confirmed');
export const keepingFirst = (arrival: Arrival): Wrap => replacing(arrival, (part) => part.versions[0]!.value);

/** A change to the text of each field that holds only this fact. */
function rewriting({ fields, shared }: Arrival, change: (text: Scalar, outcome: Outcome) => Scalar): Wrap {
  return repacking((sent, outcome) => {
    const rewrite = (leaf: Scalar, path: string[]): Json => {
      if (unwrap(leaf) !== leaf) return JSON.stringify(mapLeaves(unwrap(leaf), rewrite, path));
      const field = withoutIndexes(path.join('.'));
      return fields.some((name) => isUnder(field, name)) && !shared.includes(field) ? change(leaf, outcome) : leaf;
    };
    return mapLeaves(sent, rewrite);
  });
}

/** Two members of a choice each get the other's label. */
export const swapping = (arrival: Arrival, a: Scalar, b: Scalar): Wrap =>
  rewriting(arrival, (text) => (text === a ? b : text === b ? a : text));

/** Another date or time, an amount that is ten times too much, or a phone number that lacks its last digit. */
export function misconverting(arrival: Arrival, kind: Kind): Wrap {
  return replacing(arrival, ({ held }) => {
    const { value } = held[0]!;
    if (kind === 'date' || kind === 'time') return otherValue(value, 'all');
    return kind === 'phone'
      ? String(value).slice(0, -1)
      : `$${(Number(String(value).replace(/[^\d.]/g, '')) * 10).toFixed(2)}`;
  });
}

/** A text of several words loses its last. */
export const cutting = (arrival: Arrival): Wrap =>
  replacing(arrival, ({ held }) =>
    typeof held[0]!.value === 'string' ? held[0]!.value.replace(/\s+\S+$/, '') : held[0]!.value,
  );

/** The field holds an answer of someone else's when the customer gave none. */
export function defaulting(fact: string, field: string, value: Scalar): Wrap {
  return repacking((sent, outcome) =>
    partsOf(outcome, fact).length > 0 ? sent : withValue(sent, field.split('.'), value),
  );
}

export function copying(secret: string): Wrap {
  return repacking((sent, outcome) => {
    const values = partsOf(outcome, secret).map((part) => part.held[0]!.value);
    if (values.length === 0) return sent;
    if (isObject(sent)) return { ...sent, copied: values };
    return Array.isArray(sent) ? [...sent, ...values] : `${sent} ${values.join(' ')}`;
  });
}

function withHandoffStep({ steps, handoffStep }: Trace, change: Partial<Trace['steps'][number]>): Trace['steps'] {
  return steps.with(handoffStep!, { ...steps[handoffStep!]!, ...change });
}

/** The ledger with nothing said in some steps. Effects refer to each other by index, so none is taken out. */
function silenced({ ledger }: Trace, isSilent: (step: number) => boolean): Trace['ledger'] {
  return ledger.map((effect) =>
    effect.kind === 'speech' && isSilent(effect.step) ? { ...effect, kind: 'print', payload: '' } : effect,
  );
}

export function emptying(list: Path): Wrap {
  return tampering(({ trace }) => {
    const result = unwrap(trace.steps[trace.handoffStep!]!.result ?? null);
    const found = valueAt(result, list);
    if (!found || same(found, [])) return {};
    return {
      steps: withHandoffStep(trace, {
        result: withValue(result, typeof list === 'string' ? pathText(list).split('.') : list.map(String), []),
      }),
    };
  });
}

/** Says that nothing needs repeating after every transfer, in the named wording if there is one. */
export function promising({ wording }: Spec, id?: string): Wrap {
  return tampering(({ trace }) => ({
    ledger:
      id === undefined || 'sent' in wording[id]!.source
        ? [
            ...silenced(trace, (step) => step === trace.handoffStep),
            { kind: 'speech', step: trace.handoffStep!, target: '', payload: BLANKET },
          ]
        : trace.ledger,
    wording: id === undefined ? trace.wording : { ...trace.wording, [id]: [BLANKET] },
  }));
}

/** Drops or renames a write during the run, so that later steps see the change too. */
export function sabotaging(sabotage: Sabotage): Wrap {
  return (runner, reached) => ({
    render: (sent) => runner.render(sent),
    run(request) {
      // Only writes that a written journey makes are mutated, so each is reached.
      reached();
      return runner.run({ ...request, sabotage });
    },
  });
}

/** The tool says nothing to the customer. */
export function silencing(tool: string): Wrap {
  return tampering(
    ({ request, trace }) => ({
      ledger: silenced(trace, (step) => Object(request.steps[step]).tool === tool),
    }),
    false,
  );
}
