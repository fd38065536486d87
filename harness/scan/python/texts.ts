import {
  constant,
  derived,
  either,
  isCollection,
  measure,
  namedIn,
  optionsOf,
  readsOf,
  textOf,
  tuple,
  unknown,
  valuesIn,
  type Given,
  type Value,
} from './values.js';

const LONGEST_TEXT = 20_000;
const MOST_SPELLINGS = 64;

/** A text computed from others, which is something that the model said if any of them is. */
function madeFrom(value: string, madeOf: Value[]): Value {
  if (value.length > LONGEST_TEXT) return unknown();
  return { is: 'constant', value, madeOf, isSaid: madeOf.some((part) => part.is === 'constant' && part.isSaid) };
}

function spelling(part: Value): string | undefined {
  if (part.is !== 'constant') return undefined;
  if (typeof part.value === 'boolean') return part.value ? 'True' : 'False';
  return String(part.value ?? 'None');
}

function appended(left: Value, right: Value): Value {
  const [start, end] = [spelling(left), spelling(right)];
  if (start !== undefined && end !== undefined) return madeFrom(start + end, [left, right]);
  const prefixOf = (part: Value): string => (part.is === 'unknown' ? (part.prefix ?? '') : '');
  const prefix = start === undefined ? prefixOf(left) : start + prefixOf(right);
  return { is: 'unknown', prefix: prefix.slice(0, LONGEST_TEXT), madeOf: [left, right], reads: readsOf([left, right]) };
}

/** The parts as one text, in each way that their options allow. */
export function joined(parts: Value[]): Value {
  let spellings = [constant('')];
  for (const part of parts) {
    const options = spellings.length * optionsOf(part).length > MOST_SPELLINGS ? [derived(part)] : optionsOf(part);
    spellings = spellings.flatMap((start) => options.map((option) => appended(start, option)));
  }
  return either(spellings, readsOf(parts));
}

/** Fills the holes of a template, which `split` gives at the odd positions. */
function filled(template: Value, holes: RegExp, fill: (hole: string) => Value | undefined): Value {
  const pieces = (textOf(template) ?? '').split(holes);
  return joined(pieces.map((piece, at) => (at % 2 === 0 ? madeFrom(piece, [template]) : (fill(piece) ?? unknown()))));
}

/** `template % values`. */
export function interpolated(template: Value, values: Value): Value {
  const queue = values.is === 'list' ? values.entries.map(({ value }) => value) : [values];
  return filled(template, /(%[^a-zA-Z%]*[a-zA-Z%])/, (hole) => {
    if (hole === '%%') return constant('%');
    const next = queue.shift();
    return hole === '%s' || hole === '%d' ? next : undefined;
  });
}

function formatted(template: Value, passed: Given): Value {
  let next = 0;
  return filled(template, /(\{\{|\}\}|\{[^{}]*\})/, (hole) => {
    if (hole === '{{' || hole === '}}') return constant(hole.slice(1));
    const name = hole.slice(1, -1);
    if (/^[:!]/.test(name)) next++;
    return /^\d*$/.test(name) ? passed.positional[name ? Number(name) : next++]?.value : namedIn(passed, name);
  });
}

function computed(text: string, method: string, [a, b, ...more]: string[]): string | string[] | boolean | undefined {
  if (more.length > 0) return undefined;
  if (a === undefined) {
    const words = text.split(/\s+/).filter(Boolean);
    const results = {
      lower: text.toLowerCase(),
      casefold: text.toLowerCase(),
      upper: text.toUpperCase(),
      strip: text.trim(),
      split: words,
    };
    return new Map(Object.entries(results)).get(method);
  }
  if (b !== undefined) return method === 'replace' && b.length < 100 ? text.split(a).join(b) : undefined;
  if (method === 'startswith') return text.startsWith(a);
  if (method === 'endswith') return text.endsWith(a);
  if (method === 'removeprefix') return text.startsWith(a) ? text.slice(a.length) : text;
  if (method === 'removesuffix') return text.endsWith(a) ? text.slice(0, text.length - a.length) : text;
  return method === 'split' ? text.split(a) : undefined;
}

/** A call of a method of a known string. */
export function callText(of: Value, text: string, method: string, passed: Given): Value {
  const values = valuesIn(passed);
  const [first] = values;
  if (method === 'format') return formatted(of, passed);
  if (method === 'join' && isCollection(first) && first.is === 'list' && !first.entries.some(({ isMaybe }) => isMaybe))
    return joined(first.entries.flatMap(({ value }, at) => (at > 0 ? [of, value] : [value])));
  const texts = values.flatMap((value) => textOf(value) ?? []);
  const result = texts.length === values.length ? computed(text, method, texts) : undefined;
  if (result === undefined) return /^is|swith$/.test(method) ? measure(of) : derived(of, ...values);
  if (typeof result === 'boolean') return constant(result);
  return Array.isArray(result) ? tuple(result.map((piece) => madeFrom(piece, [of]))) : madeFrom(result, [of]);
}
