import { plainText, shows } from '../match/shows.js';
import { coveredBy } from '../notation/fact-name.js';
import type { Subject } from './alter.js';
import { isNamedAlike } from './copies.js';
import { otherValue } from './other-value.js';
import { outputsOf } from './outputs.js';
import type { Replayer } from './replayer.js';
import { fieldsCarrying } from './showing.js';

const ISO_MOMENT = /\d{4}-\d\d-\d\d(T[\d:.]+)?/g;

/** Whether an output has the value only inside a date or a string of the agent's source, such as a phone number. */
function isInConstant(replayer: Replayer, { version: { value } }: Subject, output: string): boolean {
  const text = String(outputsOf(replayer.base).get(output));
  const literals = replayer.context.known.literals.filter((literal) => shows(literal.text, value));
  const property = `value ${output.split('.').at(-1)}`;
  if (literals.some((literal) => literal.text === text && literal.group === property)) return true;
  const longer = [...literals.map((literal) => literal.text), ...(text.match(ISO_MOMENT) ?? [])].filter(
    (constant) => plainText(constant).length > plainText(value).length,
  );
  return !shows(
    longer.reduce((rest, constant) => rest.replaceAll(constant, ' x '), text),
    value,
  );
}

/** Whether an output has the value from a fact that cannot have been made from the secret, such as an amount. */
async function isFromUnrelatedFact(replayer: Replayer, secret: Subject, output: string): Promise<boolean> {
  const { spec } = replayer.context;
  const { value } = secret.version;
  const unrelated = replayer.subjects.filter(
    ({ fact, version }) =>
      !coveredBy(spec.secrets, fact.name) &&
      !isNamedAlike(fact.path, secret.fact.path) &&
      (version.origin.kind !== 'tool' || version.steps[0]! < secret.version.steps[0]!) &&
      shows(version.value, value),
  );
  for (const other of unrelated.slice(0, 4)) {
    const to = otherValue(other.version.value, 'digits');
    const replay = await replayer.alter(other, to);
    if (!replay || replay.heldValue(secret.fact.name) !== replayer.base.heldValue(secret.fact.name)) continue;
    const [before, after] = [replayer.base, replay].map((outcome) => outputsOf(outcome).get(output));
    const isCarried = fieldsCarrying([{ field: output, before, after }], other.version.value, to).length > 0;
    if (isCarried && !shows(after, value)) return true;
  }
  return false;
}

/** Whether an output that shows a secret's value has it from somewhere else. */
export async function isCoincidence(replayer: Replayer, secret: Subject, output: string): Promise<boolean> {
  return isInConstant(replayer, secret, output) || isFromUnrelatedFact(replayer, secret, output);
}
