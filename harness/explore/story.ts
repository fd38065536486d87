import { referTo } from '../contract/same-as.js';
import { same } from '../json/values.js';
import { stepMaskedByName } from '../match/mask-by-name.js';
import { isMask, type Redactor } from '../match/redact.js';
import type { Journey, Script, Spec, Step, WrittenStep } from '../model/contract.js';
import type { Json, JsonObject } from '../model/json.js';
import { coveredBy } from '../notation/fact-name.js';
import { writeSteps } from '../notation/journey.js';

/** A step with each secret masked, unless it is already. */
export function withSecretsMasked({ secrets }: Spec, step: Step): Step {
  return stepMaskedByName(secrets, step, isMask);
}

/** Tells whether a value is a secret, by its fact's name or by what the redactor makes of it. */
export function isSecretTo({ secrets }: Spec, redactor: Redactor): (value: Json, fact: string) => boolean {
  return (value, fact) => coveredBy(secrets, fact) || !same(redactor.json(value), value);
}

function differing<T>(own: Record<string, T>, shared: Record<string, T>): Record<string, T> | undefined {
  const entries = Object.entries(own).filter(([key, value]) => !same(value, shared[key]));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A path as it would be written in `journeys`. A secret is referred to, never shown. */
export function replayOf(spec: Spec, path: Script, isSecret: (value: Json, fact: string) => boolean): Journey {
  const written = Object.values(spec.journeys).flatMap(({ steps }) => steps);
  const isForced = (tool: string): boolean =>
    written.some((step) => 'tool' in step && step.tool === tool && step.force);
  const forced = (step: Step): Step => ('tool' in step && isForced(step.tool) ? { ...step, force: true } : step);
  const own = {
    start: differing(path.start, spec.start) ?? {},
    backend: differing(path.backend, spec.backend) ?? {},
    steps: path.steps.map(forced),
    overlap: path.overlap,
  };
  const script = referTo(spec.journeys, own, isSecret);
  const { start, backend } = script;
  // A step keeps its unset fields until it is JSON.
  const short = JSON.parse(JSON.stringify(writeSteps(script))) as WrittenStep[];
  const setting = Object.entries({ start, backend }).filter(([, values]) => Object.keys(values).length > 0);
  return setting.length > 0 ? { ...Object.fromEntries(setting), steps: short } : short;
}

const LONGEST_VALUE = 100;

function listed(values: JsonObject): string {
  const written = (value: Json): string =>
    typeof value === 'string' && value.length > LONGEST_VALUE
      ? `a text of ${value.length} characters`
      : JSON.stringify(value).replace(/\{"\$sameAs":("(?:[^"\\]|\\.)*")[^}]*\}/g, 'as in $1');
  return Object.entries(values)
    .map(([name, value]) => `${name} ${written(value)}`)
    .join(', ');
}

/** What is done in a step, without who does it. */
function action(step: string | Step): string {
  if (typeof step === 'string') return `calls ${step}`;
  if ('set' in step) return `sets ${listed(step.set)}`;
  if ('customer' in step) return listed({ says: step.customer });
  return step.confirm === false
    ? `declines ${step.tool}`
    : `calls ${step.tool}${step.args ? ` with ${listed(step.args)}` : ''}`;
}

function tell(step: WrittenStep): string {
  if (typeof step === 'string') return `The model ${action(step)}.`;
  if ('together' in step) return `In one reply, the model ${step.together.map(action).join(', and ')}.`;
  if ('otherCustomer' in step)
    return `For another customer, the model ${step.otherCustomer.map(action).join(', then ')}.`;
  const who = 'customer' in step || ('tool' in step && step.confirm === false) ? 'customer' : 'model';
  return `The ${who} ${action(step)}${step.times ? `, ${step.times} times` : ''}.`;
}

/** A replay as numbered sentences. */
export function storyOf(replay: Journey): string[] {
  const { start = {}, backend = {}, steps } = 'steps' in replay ? replay : { steps: replay };
  const lines = [
    ...(Object.keys(start).length > 0 ? [`The session starts with its own ${Object.keys(start).join(', ')}.`] : []),
    ...Object.entries(backend).map(([entry, { status = 200 }]) =>
      status >= 400 ? `'${entry}' fails with ${status}.` : `'${entry}' gives its own reply.`,
    ),
    ...steps.map(tell),
  ];
  return lines.map((line, at) => `${at + 1}. ${line}`);
}
