import { isNeutral, kindOf } from '../guess/values.js';
import type { Scalar } from '../model/json.js';
import { otherValue } from '../probe/other-value.js';
import { exampleFor } from '../probe/probes.js';
import type { ProbeContext } from '../probe/replayer.js';
import { cutting, defaulting, misconverting, swapping, type Arrival } from './breakers.js';
import { remedyIn, type Mutant } from './mutant.js';

const written = (value: Scalar | null): string =>
  typeof value === 'string' ? `'${value.replaceAll("'", "\\'")}'` : String(value);

/** The ways in which a question's field could follow its fact, and still be the wrong answer. */
export async function valueMutants(context: ProbeContext, arrival: Arrival): Promise<Mutant[]> {
  const { fact } = arrival;
  const [id] = Object.entries(context.spec.questions).find(([, question]) => question.fact === fact) ?? [];
  const { outcome, verdict } = (id === undefined ? undefined : await exampleFor(context, id)) ?? {};
  if (!outcome || !verdict) return [];
  const value = outcome.heldValue(fact)!;
  const [field = ''] = verdict.fields;
  const isOwnField = verdict.fields.length === 1 && arrival.shared.length === 0;
  const mutants: Mutant[] = [];
  const [a, b] = verdict.labels?.rows.filter(({ label }) => label !== null) ?? [];
  if (a && b && outcome.fields.get(field) === a.label) {
    const labels = verdict.labels!.rows.map(({ member, label }) => `${written(String(member))}: ${written(label)}`);
    mutants.push({
      ...{ kind: 'wrong-label', fact, wrap: swapping(arrival, a.label!, b.label!) },
      change: `the package swapped the labels of ${a.member} and ${b.member}`,
      ...remedyIn('questions', `{ ${id}: { ..., labels: { ${labels.join(', ')} } } }`),
    });
  }
  if (verdict.labels || typeof value === 'boolean') return mutants;
  const kind = kindOf([fact], value);
  if (kind && kind !== 'quantity') {
    mutants.push({
      ...{ kind: 'wrong-value', fact, wrap: misconverting(arrival, kind) },
      change: `the package had another ${kind === 'phone' ? 'number' : kind} for ${fact}`,
      ...remedyIn('questions', `{ ${id}: { ..., field: '${field}' } }`),
    });
  } else if (/\S\s+\S+\s+\S/.test(String(value))) {
    mutants.push({
      ...{ kind: 'cut-value', fact, wrap: cutting(arrival) },
      change: `the package had ${fact} without its last word`,
      ...remedyIn('rules', "{ 'fact-partial': 'error' }"),
    });
  }
  const isLeftOpen = context.written.some((other) => other.delivered && other.heldValue(fact) === undefined);
  const isAnId = /\d/.test(String(value)) && !/\s/.test(String(value)) && !isNeutral(value);
  if (isOwnField && isLeftOpen && isAnId && outcome.fields.get(field) === value && !/\.\d/.test(field)) {
    mutants.push({
      ...{ kind: 'default-answer', fact, wrap: defaulting(fact, field, otherValue(value, 'digits', 3)) },
      change: `the package had a fixed ${fact} when the customer gave none`,
      ...remedyIn('rules', "{ 'fact-invented': 'error' }"),
    });
  }
  return mutants;
}
