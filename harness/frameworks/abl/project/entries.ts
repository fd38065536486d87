import type { History } from '../../../model/contract.js';
import { child, isNamed, namesIn, pairsIn, textOf, written, type Node } from './tree.js';
import type { Entry } from './types.js';

const WORDS = new Map<string, History | 'auto'>(
  Object.entries({ full: 'all', none: 'none', last_0: 'none', summary_only: 'summary', auto: 'auto' } as const),
);
export const TYPE_NAME = /^(string|number|boolean|object|array|integer|date)(\[\])?$/;

function strategyNamed(word: string): History | 'auto' | undefined {
  const last = Number(/^last_(\d+)$/i.exec(word)?.[1]);
  return WORDS.get(word.toLowerCase()) ?? (last > 0 ? { last } : undefined);
}

function strategyOf(node: Node): History | 'auto' | undefined {
  const mode = textOf(child(node, 'mode'));
  if (mode === undefined) return strategyNamed(textOf(node)!);
  const count = textOf(child(node, 'count')) ?? '';
  return /^last_n$/i.test(mode)
    ? /^[1-9]\d*$/.test(count)
      ? { last: Number(count) }
      : undefined
    : strategyNamed(mode);
}

/** An entry's keys. One that is indented too far, under a key that has its value already, is still the entry's. */
export function keysOf(node: Node | undefined): Node[] {
  return (node?.children ?? []).flatMap((entry) =>
    entry.raw === '' || entry.key === undefined || isNamed(entry, 'on_return', 'on_failure', 'set')
      ? entry
      : [entry, ...keysOf(entry).filter(({ key }) => key !== undefined)],
  );
}

function entryOf(item: Node, kind: Entry['kind'], from: string, isText: boolean): Entry | undefined {
  const node = { ...item, children: keysOf(item) };
  const to = written(child(node, 'to', ...(kind === 'delegate' ? ['agent'] : [])));
  if (!to?.text) return undefined;
  // The platform drops a key inside CONTEXT that is not in lower case.
  const context = keysOf(child(node, 'context')).filter(({ key = '' }) => !isText || key === key.toLowerCase());
  const inContext = (name: string): Node | undefined => context.findLast((entry) => isNamed(entry, name));
  const setting = (name: string, ...others: string[]): Node | undefined =>
    inContext(name) ?? child(node, name, ...others);
  const [passed, history] = [kind === 'delegate' ? setting('pass', 'input') : setting('pass'), setting('history')];
  const mapped = kind === 'delegate' ? pairsIn(passed) : [];
  const priority = Number(textOf(child(node, 'priority')) || NaN);
  const maps =
    kind === 'delegate' ? child(node, 'returns') : (child(child(node, 'on_return'), 'map') ?? child(node, 'map'));
  return {
    ...{ kind, from, to, node, file: item.file, line: item.line },
    isRemote:
      child(node, 'remote', 'endpoint') !== undefined || /^remote$/i.test(textOf(child(node, 'location')) ?? ''),
    when: child(node, 'when'),
    enabledWhen: child(node, 'enabled_when'),
    priority: Number.isNaN(priority) ? undefined : priority,
    passes:
      mapped.length > 0
        ? mapped.map(({ value, ...name }) => ({ ...name, source: value.replace(/^["']|["']$/g, '') }))
        : namesIn(passed).map((name) => ({ ...name, source: name.text })),
    sets: pairsIn(inContext('set')),
    summary: written(setting('summary', 'purpose')),
    history: history && { node: history, strategy: strategyOf(history) },
    returns: kind === 'delegate' || child(node, 'return', 'expect_return')?.raw === 'true',
    maps: pairsIn(maps)
      .map((pair) => ({ ...pair, value: pair.value.replace(/^["']|["']$/g, '') }))
      .filter(({ value }) => kind === 'handoff' || !TYPE_NAME.test(value)),
  };
}

/** Each entry's lines. A key that stands level with the dash above it belongs to that entry. */
export function itemsOf(section: Node): Node[] {
  const items: Node[] = [];
  for (const node of section.children) {
    if (node.isItem) items.push({ ...node, children: [...node.children] });
    else if (items.length === 0 || isNamed(node, 'to', 'agent'))
      items.push({ ...node, key: undefined, raw: '', children: [node] });
    else items.at(-1)!.children.push(node);
  }
  return items;
}

/** The entries of a `HANDOFF` or `DELEGATE` section. */
export function entriesOf(section: Node, kind: Entry['kind'], from: string, isText: boolean): Entry[] {
  return itemsOf(section).flatMap((item) => entryOf(item, kind, from, isText) ?? []);
}
