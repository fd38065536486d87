// Values that real customers give, and that the author of a test seldom types.
import { isProperName, isProse, kindOf, unitIn } from '../guess/values.js';
import { leavesOf } from '../json/values.js';
import type { Step } from '../model/contract.js';
import type { JsonObject, Scalar } from '../model/json.js';
import { argumentName, coveredBy } from '../notation/fact-name.js';
import { isInReference } from '../notation/results.js';
import { withArgument } from '../probe/alter.js';
import { schemasAt } from '../probe/arguments.js';
import type { ProbeContext } from '../probe/replayer.js';

export const MARKED_TEXT = 'They said "it’s fine" & left.\nThe café sign was 50% off; see note #b';

/** Longer than a subject line or a short column, and shorter than the limit of any desk's description. */
export const LONG_TEXT =
  'It began last spring, soon after we moved in, and at first it only happened now and then. I wrote twice and heard ' +
  'nothing, so my neighbour had a look and thought that something had worked loose. Since the holidays it has been ' +
  'getting worse, mostly in the evenings. What matters most is that whoever deals with this rings beforehand, because ' +
  'my elderly mother sleeps downstairs.';

function valuesLike(name: string, value: Scalar, isWhole: boolean): Scalar[] {
  const kind = kindOf([name], value);
  // A day that cannot be a month, the last month, and a day of one digit in the first.
  if (kind === 'date' && /^\d{4}-/.test(String(value)))
    return ['12-28', '01-05'].map((day) => String(value).replace(/(?<=^\d{4}-)\d\d-\d\d/, day));
  if (kind === 'time' && /^\d\d:\d\d$/.test(String(value))) return ['12:05', '16:30'];
  // Hundredths that need a leading zero, and a sum that has thousands and that binary fractions get wrong.
  if (kind === 'amount' && typeof value === 'number') {
    if (unitIn(name) === 'minor') return [1005, 123_999];
    return isWhole || (Number.isInteger(value) && !unitIn(name)) ? [] : [10.05, 1239.99, 19.99];
  }
  if (kind || typeof value !== 'string') return [];
  if (isProse(name, value)) return [MARKED_TEXT, LONG_TEXT];
  return isProperName(name, value) ? [`${value} O'Neill van der Müller`] : [];
}

function fits({ enum: members, pattern, format, maxLength, minimum, maximum }: JsonObject, value: Scalar): boolean {
  if (typeof value === 'number')
    return !members && value >= Number(minimum ?? 0) && value <= Number(maximum ?? Infinity);
  const isFree = (pattern ?? format) === undefined || /^\d+[-:]/.test(String(value));
  return !members && isFree && String(value).length <= Number(maxLength ?? Infinity);
}

export interface Awkward {
  fact: string;
  value: Scalar;
  step: Step;
}

/** A call with each of its arguments in turn made awkward, as far as its schema allows. */
export function awkwardForms({ spec, tools }: ProbeContext, step: Step): Awkward[] {
  if (!('tool' in step) || !step.args || coveredBy(spec.explore?.skip ?? [], step.tool)) return [];
  return leavesOf(step.args).flatMap(({ path, value }) => {
    const fact = argumentName(step.tool, path);
    const isLaterEntry = path.some((part) => /^[1-9]\d*$/.test(part));
    if (isLaterEntry || coveredBy(spec.secrets, fact) || isInReference(step.args!, path)) return [];
    const schemas = schemasAt(tools, step.tool, path);
    return valuesLike(
      path.join('.'),
      value,
      schemas.some(({ type }) => type === 'integer'),
    )
      .filter((other) => other !== value && schemas.every((schema) => fits(schema, other)))
      .map((other) => ({ fact, value: other, step: withArgument(step, path, other) }));
  });
}
