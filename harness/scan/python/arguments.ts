import { unique } from '../../json/lists.js';
import type { ScannedArgument } from '../../model/scan.js';
import { lineageOf } from './classes.js';
import { evaluate } from './evaluate.js';
import { isLogging } from './library.js';
import { parsePython } from './syntax/parse.js';
import { contains, type Definition } from './syntax/tree.js';
import type { Trace } from './trace.js';
import { isNone, optionsOf, textOf, unknown, type Closure, type Value } from './values.js';

const TYPES: [RegExp, string][] = [
  [/^(str|date|datetime|time|UUID)$/, 'string'],
  [/^int$/, 'integer'],
  [/^(float|Decimal)$/, 'number'],
  [/^bool$/, 'boolean'],
  [/^(list|tuple|set|frozenset|Sequence|Iterable)$/i, 'array'],
  [/^(dict|Dict|Mapping|TypedDict|BaseModel)$/, 'object'],
];

/** What an annotation allows, apart from `None`: constants, and the types that are not unions. */
function alternativesOf(trace: Trace, type: Value, depth = 0): Value[] {
  const each = (types: Value[]): Value[] =>
    depth > 10 ? [unknown()] : types.flatMap((part) => alternativesOf(trace, part, depth + 1));
  const quoted = textOf(type);
  if (quoted !== undefined) {
    const [statement] = parsePython(quoted).body;
    return statement?.is === 'expression' ? each([evaluate(trace, statement.value)]) : [unknown()];
  }
  if (type.is === 'class') return type.members ?? [type];
  if (type.is !== 'external') return isNone(type) ? [] : [type];
  const parts = type.arguments ?? [];
  if (/(^|\.)Literal$/.test(type.name)) return parts.flatMap(optionsOf).filter((part) => !isNone(part));
  if (/(^|\.)Annotated$/.test(type.name)) return each(parts.slice(0, 1));
  return /(^|\.)(Optional|Union)$/.test(type.name) ? each(parts) : [type];
}

function typeOf(alternative: Value): string | undefined {
  if (alternative.is === 'constant') return Number.isInteger(alternative.value) ? 'integer' : typeof alternative.value;
  if (alternative.is === 'class')
    return lineageOf(alternative).some(({ fields }) => fields.length > 0) ? 'object' : undefined;
  const name = alternative.is === 'external' ? (alternative.name.split('.').at(-1) ?? '') : '';
  return TYPES.find(([pattern]) => pattern.test(name))?.[1];
}

function isUnused({ body }: Definition, name: string): boolean {
  const isUse = (used: string): boolean => [name, 'locals', 'vars', 'eval', 'exec'].includes(used);
  const isOnlyLogged: typeof isLogging = (node) =>
    node.is === 'delete'
      ? node.targets.every(({ is }) => is === 'name')
      : node.is === 'call' && isLogging(node) && !contains(node.arguments, ({ is }) => is === 'call');
  return !contains(body, (node) => node.is === 'name' && isUse(node.name), isOnlyLogged);
}

/** What the model is asked for. `isWrapped` says that a decorator of the project's also sees the arguments. */
export function argumentsOf(trace: Trace, { definition, scope }: Closure, isWrapped: boolean): ScannedArgument[] {
  const { file, errorLine } = scope.module;
  const asked = definition.parameters.filter(({ name, spread }) => name !== 'context' && !spread);
  return asked.map(({ name, line, annotation, fallback }) => {
    const alternatives = annotation ? alternativesOf(trace, evaluate(trace, annotation)) : [];
    const [type, ...others] = unique(alternatives.map(typeOf));
    const values = alternatives.flatMap((alternative) => textOf(alternative) ?? []);
    return {
      name,
      file,
      line,
      ...(type && others.length === 0 && { type }),
      ...(values.length > 0 && values.length === alternatives.length && { values }),
      ...(fallback && { optional: true }),
      ...(!isWrapped && errorLine === undefined && isUnused(definition, name) && { unused: true }),
    };
  });
}
