import { referTo } from '../contract/same-as.js';
import { same } from '../json/values.js';
import { stepMaskedByName } from '../match/mask-by-name.js';
import { isMask } from '../match/redact.js';
import type { Journey, Script, Spec, Step } from '../model/contract.js';
import type { Json, JsonObject } from '../model/json.js';

/** A step with each secret masked, unless it is already. */
export function withSecretsMasked({ secrets }: Spec, step: Step): Step {
  return stepMaskedByName(secrets, step, isMask);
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
  const own = {
    start: differing(path.start, spec.start) ?? {},
    backend: differing(path.backend, spec.backend) ?? {},
    steps: path.steps,
  };
  const { start, backend, steps } = referTo(spec.journeys, own, isSecret);
  const short = steps.map((step) => {
    if (!('tool' in step)) return step;
    return isForced(step.tool)
      ? { ...step, force: true }
      : step.args || step.skill || step.confirm === false
        ? step
        : step.tool;
  });
  const setting = Object.entries({ start, backend }).filter(([, values]) => Object.keys(values).length > 0);
  return setting.length > 0 ? { ...Object.fromEntries(setting), steps: short } : short;
}

function tell(step: string | Step): string {
  const list = (values: JsonObject): string =>
    Object.entries(values)
      .map(
        ([name, value]) =>
          `${name} ${JSON.stringify(value).replace(/\{"\$sameAs":("(?:[^"\\]|\\.)*")[^}]*\}/g, 'as in $1')}`,
      )
      .join(', ');
  if (typeof step === 'string') return `The model calls ${step}.`;
  if ('set' in step) return `The model sets ${list(step.set)}.`;
  if ('tool' in step && step.confirm === false) return `The customer declines ${step.tool}.`;
  return 'tool' in step ? `The model calls ${step.tool}${step.args ? ` with ${list(step.args)}` : ''}.` : step.customer;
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
