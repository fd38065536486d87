import { isCredential } from '../guess/credential.js';
import { leavesOf, type Leaf } from '../json/values.js';
import { createRedactor, maskOf } from '../match/redact.js';
import type { Script, Spec } from '../model/contract.js';
import type { Json, Scalar } from '../model/json.js';
import type { Failure } from '../model/run.js';
import { coveredBy, parseArgument } from '../notation/fact-name.js';
import { isNamedAlike } from './copies.js';
import { fieldsOf, type Outcome } from './outcome.js';
import { secretValues } from './secret-values.js';

/** What is known of an agent when one of its runs fails. */
export interface Observed {
  outcomes?: Outcome[];
  /** The text of the agent's own modules. */
  sources?: string[];
}

function givenIn({ start, backend, steps }: Script): Leaf[] {
  return [
    start,
    ...Object.values(backend).flatMap(({ json, text }) => [json, text]),
    ...steps.map((step) => ('tool' in step ? step.args : 'set' in step ? step.set : null)),
  ].flatMap((value) => leavesOf(value));
}

/** The values that may be secrets. A run can fail before a secret reaches the key that names it. */
function suspectsOf(spec: Spec, { outcomes = [], sources = [] }: Observed): Scalar[] {
  const scripts = [{ ...spec, steps: [] }, ...Object.values(spec.journeys), ...outcomes.map(({ request }) => request)];
  const given = scripts.flatMap(givenIn);
  const made = outcomes.flatMap(({ trace }) =>
    trace.steps.flatMap(({ writes, result = null }) =>
      [...fieldsOf([writes, result] as Json)].map(([field, value]) => ({ path: field.split('.'), value })),
    ),
  );
  const names = spec.secrets.map((secret) => (parseArgument(secret)?.argument ?? secret).split('.'));
  const isNamedSo = ({ path }: Leaf): boolean =>
    isCredential(path.at(-1) ?? '') || names.some((name) => isNamedAlike(name, path));
  const named = [...given, ...made, ...leavesOf(spec.env)].filter(isNamedSo).map(({ value }) => value);
  if (spec.secrets.length === 0) return named;

  const declared = [...Object.values(spec.questions).map(({ fact }) => fact), ...Object.keys(spec.internal)];
  const open = new Set(
    outcomes.flatMap(({ facts }) =>
      [...facts.values()].flatMap(({ name, versions }) =>
        coveredBy(declared, name) ? versions.map(({ value }) => value) : [],
      ),
    ),
  );
  // A word such as "billing" may also be part of the address or the status that the message is about.
  const fixed = [...sources, ...Object.values(spec.env ?? {})].join('\n');
  const isPlain = (value: Scalar): boolean =>
    open.has(value) || (!/\d/.test(String(value)) && fixed.includes(String(value)));
  return [
    ...named,
    ...outcomes.flatMap((outcome) => secretValues(spec, outcome)),
    ...given.map(({ value }) => value).filter((value) => !isPlain(value)),
  ];
}

/** A failure's message, with whatever could be a secret masked. */
export function quotedFailure(spec: Spec, { code, message }: Failure, observed: Observed = {}): string {
  const text = createRedactor(suspectsOf(spec, observed)).text(message);
  // The agent's own words may quote a PIN from its own data, which no run has shown.
  const mayQuoteData = code === 'tool-threw' && spec.secrets.length > 0;
  return mayQuoteData ? text.replace(/\d{4,}/g, (run) => (/^0+$/.test(run) ? run : String(maskOf(run)))) : text;
}
