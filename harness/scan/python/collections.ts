import type { Trace } from './trace.js';
import {
  collection,
  constant,
  derived,
  either,
  holdsContext,
  isCollection,
  isNone,
  isSame,
  measure,
  optionsOf,
  readsOf,
  tuple,
  unknown,
  valuesIn,
  type Collection,
  type Entry,
  type Given,
  type Value,
} from './values.js';

const MOST_ENTRIES = 500;

/** An entry for the unknown contents of a collection that the source does not spell out. */
export function anyEntry(...of: Value[]): Entry {
  return { key: unknown(...of), value: unknown(...of), isMaybe: true, isMany: true };
}

function merged(value: Value, entriesOf: (option: Value) => Entry[]): Entry[] {
  const options = optionsOf(value).filter((option) => !isNone(option));
  const lists = options.map(entriesOf);
  const entries = lists.flat();
  if (options.length < 2) return entries;
  const kept: Entry[] = [];
  const isInAll = ({ key, value }: Entry): boolean =>
    lists.every((list) => list.some((other) => !other.isMaybe && isSame(other.key ?? other.value, key ?? value)));
  for (const entry of entries.slice(0, MOST_ENTRIES)) {
    const at = kept.findIndex((other) => isSame(other.key ?? other.value, entry.key ?? entry.value));
    const existing = kept[at];
    if (existing) kept[at] = { ...existing, value: either([existing.value, entry.value]) };
    else kept.push({ ...entry, isMaybe: !isInAll(entry) });
  }
  return entries.length > MOST_ENTRIES ? [...kept, anyEntry()] : kept;
}

/** A module-level collection that starts empty may be filled elsewhere, so its contents are treated as unknown. */
export function asFound(trace: Trace, value: Value): Value {
  return isCollection(value) && value.entries.length === 0 && value.born < trace.born ? unknown(value) : value;
}

/** What a loop over the value yields. */
export function itemsOf(value: Value): Entry[] {
  return merged(value, (option) => {
    if (option.is === 'class' && option.members) return option.members.map((member) => ({ value: member }));
    const entries = isCollection(option) ? option.entries : [anyEntry(option)];
    return entries.map(({ key, value, ...rest }) => ({ ...rest, value: option.is === 'dict' && key ? key : value }));
  });
}

/** The entries of a dict, or of a list of pairs. */
export function pairsOf(value: Value): Entry[] {
  return merged(value, (option) => {
    if (option.is === 'dict') return option.entries;
    if (option.is === 'unknown') return [anyEntry(option)];
    return itemsOf(option).map((entry) => {
      const [key, paired] = [0, 1].map((at) => itemAt(entry.value, constant(at)));
      return { ...entry, key, value: paired ?? unknown() };
    });
  });
}

/** `of[index]`, or `fallback` where a dict may lack the key. */
export function itemAt(of: Value, index: Value, fallback?: Value): Value {
  const lookups = optionsOf(of).flatMap((option) =>
    isNone(option) ? [] : optionsOf(index).map((at) => ({ option, at })),
  );
  const found = lookups.flatMap(({ option, at }) => {
    if (option.is === 'class' && option.members)
      return option.members.filter(
        (each) => at.is !== 'constant' || (each.is === 'constant' && each.member === at.value),
      );
    if (!isCollection(option)) return [derived(option)];
    const { entries } = option;
    if (option.is !== 'dict') {
      const isExact = at.is === 'constant' && typeof at.value === 'number' && !entries.some(({ isMaybe }) => isMaybe);
      return isExact ? [entries.at(Number(at.value))?.value ?? unknown()] : entries.map(({ value }) => value);
    }
    const matches = entries.filter(({ key }) => at.is !== 'constant' || key?.is !== 'constant' || isSame(key, at));
    const isSure = matches.some(({ key, isMaybe }) => key && isSame(key, at) && !isMaybe);
    return [...matches.map(({ value }) => value), ...(fallback && !isSure ? [fallback] : [])];
  });
  // If the model gave the index, the value that it picks from a table counts as the model's too.
  const picked = (each: Value): Value =>
    each.is === 'constant' ? { ...each, isSaid: each.isSaid || index.is !== 'constant', madeOf: [each] } : each;
  return either(found.map(picked));
}

/** Adds an item or sets a key. Under a condition, or in module state, the old contents remain possible. */
export function add(trace: Trace, to: Collection, added: Entry): void {
  trace.step(1 + (to.entries.length >> 4));
  const doubts = trace.doubtsSince(to.born);
  const isShared = to.born < trace.born;
  if (isShared && holdsContext(added.value)) trace.isContextShared = true;
  const entry = {
    ...added,
    isMaybe: added.isMaybe || isShared || doubts.length > 0,
    reads: readsOf([added, ...doubts]),
  };
  if (to.is !== 'dict') delete entry.key;
  const canRepeat = to.is === 'list' && !entry.isMaybe;
  const at = canRepeat ? -1 : to.entries.findIndex((old) => isSame(old.key ?? old.value, entry.key ?? entry.value));
  const old = to.entries[at];
  if (old) to.entries[at] = entry.isMaybe ? { ...old, value: either([old.value, entry.value]) } : entry;
  else if (to.entries.length < MOST_ENTRIES) to.entries.push(entry);
  else if (to.entries.length === MOST_ENTRIES)
    to.entries.push(to.is === 'dict' ? anyEntry() : { ...anyEntry(), key: undefined });
}

export function setItem(trace: Trace, to: Collection, key: Value, value: Value): void {
  if (to.is !== 'dict') {
    remove(trace, to, unknown());
    return add(trace, to, { value, isMaybe: true });
  }
  const keys = optionsOf(key);
  for (const option of keys) add(trace, to, { key: option, value, isMaybe: keys.length > 1 });
}

export function remove(trace: Trace, from: Collection, item: Value): void {
  const isSure = item.is === 'constant' && from.born > trace.born && trace.doubtsSince(from.born).length === 0;
  from.entries = from.entries.flatMap((entry) => {
    const isIt = isSame(entry.key ?? entry.value, item);
    if (isIt && isSure) return [];
    return isIt || item.is !== 'constant' ? [{ ...entry, isMaybe: true }] : [entry];
  });
}

export function built(trace: Trace, kind: Collection['is'], entries: Entry[]): Collection {
  const made = collection(kind);
  for (const entry of entries) add(trace, made, entry);
  return made;
}

/** Whether the item is in the collection, if the source says. An empty one may be filled by code that was not read. */
export function isIn(item: Value, within: Value): boolean | undefined {
  if (item.is !== 'constant' || !isCollection(within) || within.entries.length === 0) return undefined;
  const items = itemsOf(within);
  if (items.some(({ value, isMaybe }) => !isMaybe && isSame(value, item))) return true;
  return items.every(({ value }) => value.is === 'constant' && !isSame(value, item)) ? false : undefined;
}

/** A call of a method of a list, a set or a dict. */
export function callCollection(trace: Trace, of: Collection, method: string, passed: Given): Value {
  const values = passed.positional.map(({ value }) => value);
  const [first = unknown(), second = constant(null)] = values;
  const contents = of.is === 'dict' ? pairsOf : itemsOf;
  const view = (pick: (entry: Entry) => Value): Value =>
    collection(
      'list',
      contents(asFound(trace, of)).map((entry) => ({ ...entry, key: undefined, value: pick(entry) })),
    );
  switch (method) {
    case 'items':
      return view(({ key = unknown(), value }) => tuple([key, value]));
    case 'keys':
      return view(({ key = unknown() }) => key);
    case 'values':
      return view(({ value }) => value);
    case 'get':
      return itemAt(asFound(trace, of), first, second);
    case 'copy':
    case 'union':
      return built(trace, of.is, [...of.entries, ...values.flatMap(contents)]);
    case 'index':
    case 'count':
      return measure();
    case 'setdefault': {
      const value = itemAt(of, first, second);
      if (!isIn(first, of)) setItem(trace, of, first, value);
      return value;
    }
    case 'pop': {
      const value = of.is === 'dict' ? itemAt(of, first, values[1]) : itemAt(of, unknown());
      remove(trace, of, of.is === 'dict' ? first : unknown());
      return value;
    }
    case 'append':
    case 'add':
      add(trace, of, { value: first });
      break;
    case 'insert':
      add(trace, of, { value: second, isMaybe: true });
      break;
    case 'extend':
    case 'update':
      for (const entry of [...values.flatMap(contents), ...passed.named]) add(trace, of, entry);
      break;
    case 'remove':
    case 'discard':
      remove(trace, of, first);
      break;
    case 'clear':
    case 'sort':
    case 'reverse':
      remove(trace, of, unknown());
      break;
    default:
      if (holdsContext(...valuesIn(passed))) trace.escape();
      if (method.endsWith('update') || method.startsWith('append')) add(trace, of, anyEntry());
      return unknown(of);
  }
  return constant(null);
}
