import { listOf } from '../json/lists.js';
import { isObject, mapLeaves, ownValue, same } from '../json/values.js';
import { maskOf, type Redactor } from '../match/redact.js';
import type { CallStep, Step } from '../model/contract.js';
import type { Json, JsonObject } from '../model/json.js';
import type { ToolInfo } from '../model/run.js';
import { argumentName, coveredBy } from '../notation/fact-name.js';
import { isFromResult, isInReference } from '../notation/results.js';
import { otherValue } from '../probe/other-value.js';
import type { ProbeContext } from '../probe/replayer.js';
import type { ReturnedValues } from './returned-values.js';
import { branchesOf, numbersWithin, schemaValues } from './schema-values.js';

const MOST_VALUES = 8;
const MOST_STEPS = 16;

/** One thing that a model can do: call a tool, or set a key. */
export interface Choice {
  /** The tool's name, or the key. */
  name: string;
  /** Ways to do it, the likeliest to work first. Each later one differs from an example in one argument. */
  steps: Step[];
  /** The values of each argument, for mixing. `undefined` leaves it out. */
  values: Record<string, (Json | undefined)[]>;
}

export interface StepCatalog {
  choices: Choice[];
  handoffs: Choice[];
}

export interface ArgumentSources {
  context: ProbeContext;
  returned: ReturnedValues;
  redactor: Redactor;
}

export function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

export function callOf(tool: string, args: Record<string, Json | undefined>): CallStep {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  return given.length > 0 ? { tool, args: Object.fromEntries(given) as JsonObject } : { tool };
}

/** The values to try for one argument or key. `nameOf` gives the fact's name for a path under it. */
function valuesFor(
  { context, returned, redactor }: ArgumentSources,
  nameOf: (path: string[]) => string,
  word: string,
  examples: Json[],
  schema?: Json,
): Json[] {
  const isSecret = (path: string[]): boolean => coveredBy(context.spec.secrets, nameOf(path));
  // To try a wrong secret, its masked form is used. A value made from the right one would give it away in a report.
  const corrected = examples
    .slice(0, 1)
    .map((example) =>
      mapLeaves(example, (leaf, path) =>
        isInReference(example, path)
          ? leaf
          : isSecret(path)
            ? maskOf(leaf)
            : otherValue(leaf, /^\D+\d+$/.test(String(leaf)) ? 'digits' : 'all'),
      ),
    );
  const fromSchema = schemaValues(schema, word);
  if (isSecret([])) return distinct(examples.length > 0 ? [...examples, ...corrected] : fromSchema);
  const branches = branchesOf(schema);
  if (branches.length > 0 && branches.every((branch) => branch.enum ?? branch.const ?? branch.type === 'boolean')) {
    return distinct([...examples, ...fromSchema]).slice(0, MOST_VALUES * 2);
  }
  const [first = fromSchema[0]] = examples;
  const fact = { name: nameOf([]), path: [], versions: [], held: [] };
  const known = examples.flatMap((example) =>
    typeof example === 'object' ? [] : context.known.othersFor(fact, example).slice(0, 2),
  );
  // An argument that the journeys take from a result is only ever taken from there.
  if (examples.length > 0 && examples.every(isFromResult)) return examples;
  const real = [...returned.valuesFor(word, examples), ...known].filter(
    (value) => first === undefined || typeof value === typeof first,
  );
  const extremes = typeof first === 'number' && branches[0] ? numbersWithin(branches[0], [0, first * 1000]) : [];
  const others = [...real.slice(0, 4), ...(examples.length > 0 ? [...corrected, ...extremes] : fromSchema)];
  return distinct([...examples.slice(0, 3), ...others.filter((value) => same(redactor.json(value), value))]).slice(
    0,
    MOST_VALUES,
  );
}

function toolChoice(sources: ArgumentSources, { name, schema }: ToolInfo, written: Step[]): Choice {
  const examples = distinct(written.flatMap((step) => ('tool' in step && step.tool === name ? [step.args ?? {}] : [])));
  const properties = isObject(schema?.properties) ? schema.properties : {};
  const values: Choice['values'] = Object.create(null);
  for (const argument of new Set([...examples.flatMap(Object.keys), ...Object.keys(properties)])) {
    const given = distinct(
      examples.flatMap((args) => [ownValue(args, argument)].filter((value) => value !== undefined)),
    );
    const field = ownValue(properties, argument);
    const isNullable = JSON.stringify(Object(field).anyOf ?? Object(field).type ?? '').includes('"null"');
    const isOptional =
      field === undefined
        ? examples.some((args) => !Object.hasOwn(args, argument))
        : isNullable || !listOf(schema?.required).includes(argument);
    values[argument] = [
      ...valuesFor(sources, (path) => argumentName(name, [argument, ...path]), argument, given, field),
      ...(isOptional ? [undefined] : []),
    ];
  }
  const base =
    examples[0] ?? Object.fromEntries(Object.entries(values).map(([argument, options]) => [argument, options[0]]));
  // Each argument's second value comes before any argument's third.
  const varied = Array.from({ length: MOST_VALUES * 2 }, (_, at) =>
    Object.entries(values).flatMap(([argument, options]) =>
      at < options.length ? [{ ...base, [argument]: options[at] }] : [],
    ),
  );
  const steps = distinct([base, ...examples.slice(1, 4), ...varied.flat()].map((args) => callOf(name, args)));
  return { name, steps: steps.slice(0, MOST_STEPS), values };
}

function setChoices(sources: ArgumentSources, written: Step[]): Choice[] {
  const { modelSets, questions, setSchemas = {} } = sources.context.spec;
  const sets = written.flatMap((step) => ('set' in step ? Object.entries(step.set) : []));
  const keys = new Set([
    ...sets.map(([key]) => key),
    ...modelSets.filter((key) => !key.includes('*')),
    ...Object.keys(setSchemas),
  ]);
  return [...keys].map((key) => {
    const examples = distinct(sets.flatMap(([name, value]) => (name === key ? [value] : [])));
    // With no example, only a question says that a key holds more than a flag.
    const guess: Json = Object.values(questions).some(({ fact }) => fact === key)
      ? { type: 'string' }
      : { const: true };
    const values = valuesFor(
      sources,
      (path) => [key, ...path].join('.'),
      key,
      examples,
      ownValue(setSchemas, key) ?? (examples.length > 0 ? undefined : guess),
    );
    return { name: key, steps: values.map((value) => ({ set: { [key]: value } })), values: {} };
  });
}

/** Everything that a model could do, with the arguments that are known so far. */
export function catalogOf(sources: ArgumentSources): StepCatalog {
  const { spec, tools } = sources.context;
  const written = Object.values(spec.journeys).flatMap(({ steps }) => steps);
  const calls = tools
    .filter(({ name }) => !coveredBy(spec.explore?.skip ?? [], name))
    .map((tool) => toolChoice(sources, tool, written));
  const handsOff = ({ name }: Choice): boolean => spec.handoff.tools.includes(name);
  return {
    choices: [...calls.filter((choice) => !handsOff(choice)), ...setChoices(sources, written)],
    handoffs: calls.filter(handsOff),
  };
}
