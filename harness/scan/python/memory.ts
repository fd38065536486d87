import type { Place } from '../../model/scan.js';
import type { Trace } from './trace.js';
import type { PythonSite } from './types.js';
import {
  constant,
  contentsOf,
  isCollection,
  isNone,
  namedIn,
  optionsOf,
  reachable,
  textOf,
  unknown,
  type Given,
  type Value,
} from './values.js';

/** A call of a method of `context.memory`. */
export function callMemory(trace: Trace, method: string, passed: Given): Value {
  if (method !== 'get' && method !== 'set') {
    trace.escape();
    return unknown();
  }
  const [first, second] = passed.positional;
  const named = first?.value ?? namedIn(passed, 'key') ?? namedIn(passed, 'name') ?? unknown();
  // `None` is what a lookup gives when it has no key, and the code then does not get this far.
  const keys = optionsOf(named).filter((key) => !isNone(key));
  const choice = keys.length > 1 ? trace.visit(trace.frame.line) : undefined;
  const stored = second?.value ?? namedIn(passed, 'value') ?? unknown();
  const seen = new Set<string>();
  for (const [index, key] of trace.isSilent ? [] : keys.entries()) {
    const site = siteOf(trace, key, choice && `${choice}:${index}`);
    const identity = JSON.stringify([site.key, site.prefix]);
    if (seen.has(identity)) continue;
    seen.add(identity);
    if (method === 'get') trace.reads.push(site);
    else trace.writes.push({ ...site, ...aboutValue(stored), ...(isGuarded(trace, key) && { isGuarded: true }) });
  }
  return method === 'set' ? constant(null) : { is: 'unknown', reads: keys.flatMap((key) => fieldOf(key) ?? []) };
}

function siteOf(trace: Trace, key: Value, choice: string | undefined): PythonSite {
  const { conditions, isCaught } = trace;
  return {
    ...placeOf(trace, key),
    key: textOf(key) ?? null,
    ...(key.is === 'unknown' && key.prefix && { prefix: key.prefix }),
    ...(!choice && !conditions.some(({ isDoubt }) => isDoubt) && { isCertain: true }),
    ...(isCaught && { isCaught: true }),
    arms: [...conditions.map(({ arm }) => arm), ...(choice ? [choice] : [])],
  };
}

/** The outermost call that passed the key, or a part of it, down to here. */
function placeOf(trace: Trace, key: Value): Place {
  const origins = [...reachable([key], ({ madeOf }) => madeOf ?? [])];
  let { place } = trace;
  for (const { site, passed } of [trace.frame, ...trace.callers.toReversed()]) {
    const received = reachable(passed, contentsOf);
    if (!site || !origins.some((origin) => received.has(origin))) break;
    place = site;
  }
  return place;
}

/** `project.plan` and `plan` may be one field. */
function fieldOf(key: Value): string | undefined {
  return textOf(key)?.split('.').at(-1);
}

function isGuarded(trace: Trace, key: Value): boolean {
  const field = fieldOf(key);
  return field !== undefined && trace.conditions.some(({ reads }) => reads.includes(field));
}

function aboutValue(value: Value): Pick<PythonSite, 'value' | 'clears' | 'isFixed'> {
  if (isNone(value)) return { value: null, clears: true };
  if (value.is === 'constant' && !value.isSaid) return { value: value.value, isFixed: true };
  return [...reachable([value], contentsOf)].every(isFixed) ? { isFixed: true } : {};
}

function isFixed(value: Value): boolean {
  if (value.is === 'constant') return !value.isSaid;
  // Which of several looked-up or computed texts it is may depend on what the customer said.
  if (value.is === 'either') return !value.options.some((option) => textOf(option) && option.madeOf);
  return value.is === 'unknown' ? value.isFixed === true : isCollection(value);
}
