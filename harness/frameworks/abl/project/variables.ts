import { child, descendants, isNamed, namesIn, pairsIn, textOf, type Node } from './tree.js';
import type { Entry, Gathered, Source } from './types.js';

const GATHER_SETTINGS = [
  'prompt',
  'strategy',
  'fields',
  'complete_when',
  'max_attempts',
  'on_exhausted',
  'corrections',
];
/** Sections whose `SET` and `AS` are code. */
const ACTING = [
  'FLOW',
  'ON_START',
  'ON_ERROR',
  'ON_ACTION',
  'HOOKS',
  'ESCALATE',
  'COMPLETE',
  'TOOLS',
  'RETURN_HANDLERS',
  'CONSTRAINTS',
  'MEMORY',
];

interface Declaration {
  name: string;
  /** Its `raw` is what follows the name, and its children are the properties. */
  node: Node;
}

/** Each name in a list or a map: `a:`, `- a`, `- a: required`, `- name: a`, or on the line of the key. */
function declarations(list: Node | undefined): Declaration[] {
  if (!list) return [];
  const inline = namesIn({ ...list, children: [] }).map(({ text }) => ({
    name: text,
    node: { ...list, raw: '', children: [] },
  }));
  const nested = list.children.map((node): Declaration => {
    const [first, ...rest] = node.children;
    if (!node.isItem || node.raw || !first)
      return { name: node.key ?? textOf(node)!, node: node.key ? node : { ...node, raw: '' } };
    const children = [...first.children, ...rest];
    const isLabel = isNamed(first, 'name', 'path') && !/^(required|optional|default\b.*|)$/.test(first.raw);
    return isLabel
      ? { name: textOf(first)!, node: { ...first, raw: '', children } }
      : { name: first.key ?? '', node: { ...first, children } };
  });
  return [...inline, ...nested].filter(({ name }) => /^[A-Za-z_][\w.]*$/.test(name));
}

function gathered({ name, node }: Declaration, inherited?: Declaration): Gathered {
  const property = (key: string): Node | undefined => child(node, key) ?? child(inherited?.node, key);
  const says = (key: string, pattern: RegExp): boolean =>
    property(key) !== undefined && pattern.test(textOf(property(key))!);
  const isOptional = node.raw !== 'required' && (/^(optional|default)/.test(node.raw) || says('required', /^false$/i));
  const isConditional = says('activation', /^(?!required$)./) || property('activation')?.children.length;
  return {
    ...{ name, file: node.file, line: node.line },
    isAsked: !isOptional && !isConditional && !says('default', /^(?!null$)/) && !says('prompt_mode', /^extract_only$/),
    isSensitive: says('sensitive', /^true$/i) || says('pii_type', /./) || says('type', /^(email|phone)$/),
    prompt: textOf(property('prompt')),
    satisfiedBy: namesIn(property('satisfied_by')).map(({ text }) => text),
  };
}

/** What a flow's steps hold. A step's own name is no keyword, though it may be `gather` or `handoff`. */
export function insideSteps(flow: Node): Node[] {
  const steps = flow.children.flatMap((node) => (isNamed(node, 'steps', 'definitions') ? node.children : node));
  return steps.flatMap((step) => descendants(step, step.key === step.key?.toUpperCase() ? [step] : []));
}

export function gathersOf(sections: Node[]): Gathered[] {
  const top = sections
    .filter(({ key }) => key === 'GATHER')
    .flatMap((section) => {
      const fields = child(section, 'fields');
      return declarations(fields?.children[0]?.isItem ? fields : section);
    });
  const inFlow = sections
    .flatMap((section) => (section.key === 'FLOW' ? insideSteps(section) : []))
    .filter((node) => isNamed(node, 'gather'))
    .flatMap((node) => [
      ...declarations({ ...node, children: node.children.filter((entry) => !isNamed(entry, ...GATHER_SETTINGS)) }),
      ...declarations(child(node, 'fields')),
    ]);
  return [
    ...top.map((field) => gathered(field)),
    ...inFlow.map((field) =>
      gathered(
        field,
        top.find(({ name }) => name === field.name),
      ),
    ),
  ];
}

function inMemory(section: Node): Source[] {
  return [child(section, 'session'), child(section, 'persistent')].flatMap(declarations).map(({ name, node }) => {
    const raw = child(node, 'initial', 'initial_value')?.raw;
    const initial = raw === 'null' || raw === '' ? undefined : raw;
    return { name, file: node.file, line: node.line, grade: initial === undefined ? 'declared' : 'written', initial };
  });
}

function writtenBy(node: Node, isTool: boolean): Source[] {
  const { key, raw, file, line } = node;
  const sources = (grade: Source['grade'], names: string[]): Source[] =>
    names.map((name) => ({ name, grade, file, line }));
  const assigned = (grade: Source['grade']): Source[] =>
    pairsIn(node).map(({ text: name, file, line }) => ({ name, grade, file, line }));
  if (node.isBlock) return [];
  if (isNamed(node, 'set')) return assigned('written');
  if (isNamed(node, 'as', 'into')) return sources('written', [textOf(node)!]);
  if (isNamed(node, 'store')) return sources('written', /->\s*([\w.]+)/.exec(raw)?.slice(1) ?? []);
  if (isNamed(node, 'paths'))
    return sources(
      'written',
      namesIn(node).map(({ text }) => text),
    );
  if (key === undefined && /^SET\s/.test(raw)) return assigned('weak');
  if (!isTool) return [];
  if (isNamed(node, 'returns') && raw === '') return assigned('weak');
  if (isNamed(node, 'on_result', 'on_error')) return assigned('weak').filter(({ name }) => !/^(set|do)$/i.test(name));
  const tool = isNamed(node, 'name') ? textOf(node) : key === undefined ? /^(\w+)\s*\(/.exec(raw)?.[1] : undefined;
  const returned = [...(/->(.*)/s.exec(raw)?.[1] ?? '').matchAll(/\b(\w+)\??\s*:/g)].map(([, name]) => name!);
  // A signature that is spread over several lines has its fields under it.
  const spread = /->\s*\{$/.test(raw) ? node.children.flatMap((field) => field.key?.replace('?', '') ?? []) : [];
  return sources('weak', [...(tool ? [`last_${tool}_result`] : []), ...returned, ...spread]);
}

function mappedBack({ kind, node, returns, maps, file, line }: Entry): Source[] {
  const result = textOf(child(node, 'use_result'));
  const names = [
    ...maps.map(({ value }) => value),
    ...pairsIn(child(child(node, 'on_return'), 'set')).map(({ text }) => text),
    ...(kind === 'delegate' ? [result && /^\w+$/.test(result) ? result : 'delegate_result'] : []),
  ];
  return returns ? names.map((name) => ({ name, grade: 'written', file, line })) : [];
}

/** Every way in which the agent itself gives a variable a value. What a route brings is not among them. */
export function sourcesOf(sections: Node[], gathers: Gathered[], entries: Entry[]): Source[] {
  const acting = sections.filter(({ key = '' }) => ACTING.includes(key));
  return [
    ...gathers.map(({ name, file, line }): Source => ({ name, grade: 'written', file, line })),
    ...sections.filter(({ key }) => key === 'MEMORY').flatMap(inMemory),
    ...acting.flatMap((section) =>
      (section.key === 'FLOW' ? insideSteps(section) : descendants(section)).flatMap((node) =>
        writtenBy(node, section.key === 'TOOLS'),
      ),
    ),
    ...entries.flatMap(mappedBack),
  ];
}
