import { expect, test } from 'vitest';
import type { Contract } from '../../harness/index.js';
import type { Question, Step } from '../../harness/model/contract.js';
import type { Json } from '../../harness/model/json.js';
import { checkAgent, listed, tool, type Agent } from '../support/agent.js';

/** A small agent. By default `save` keeps its argument as `city`, and `transfer` sends that. */
export interface Sketch extends Partial<Contract> {
  /** More source for the module: imports, tables and other tools. */
  top?: string;
  /** The body of `save`, its argument `value`, and its schema. */
  save?: string;
  value?: Json;
  schema?: string;
  /** The package, or the whole body of `transfer`. */
  send?: string;
  transfer?: string;
  steps?: (string | Step)[];
  /** Changes to the one question. */
  question?: Partial<Question>;
  files?: Agent['files'];
}

export const save = (value: Json) => ({ tool: 'save', args: { value } });

export function agentOf({
  top = '',
  save: body = 'state.city = args.value;',
  value = 'Lisbon',
  schema,
  send = '{ city: state.city }',
  transfer = `return { package: ${send} };`,
  steps = [save(value), 'transfer'],
  question,
  ...rest
}: Sketch): Agent {
  const tools = tool('save', body, schema && `parameters: z.object({ value: ${schema} })`) + tool('transfer', transfer);
  return {
    tools: `${tools}${schema ? "import { z } from 'zod';" : ''}${top}`,
    journeys: { call: steps },
    questions: { city: { ask: 'Which city?', fact: 'city', ...question } },
    ...rest,
  };
}

export const checkSketch = (sketch: Sketch) => checkAgent(agentOf(sketch));

/** Approval has tests of its own, and every new wording lacks it. */
export async function findings(sketch: Sketch) {
  return listed(await checkSketch(sketch)).filter((finding) => finding !== 'wording-unapproved');
}

/** Each finding of one rule, whole: its level and place, then its message. */
export async function messages(rule: string, sketch: Sketch) {
  const report = await checkSketch(sketch);
  expect(report.errors).toEqual([]);
  return report.findings
    .filter((finding) => finding.rule === rule)
    .map(({ severity, file, message }) => `${severity} ${file}\n${message}`)
    .join('\n\n');
}

/** A string is the package. */
type Variant = Sketch | string;

export interface Pair extends Sketch {
  broken: Variant;
  /** All that the broken agent is to be told. */
  finds: string[];
  sound: Variant;
  /** What even the sound agent is told. */
  remains?: string[];
}

/** Two tests for each case: a broken agent, and its sound twin. */
export function pairs(cases: Record<string, Pair>, shared: Sketch = {}) {
  for (const [name, { broken, finds, sound, remains = [], ...common }] of Object.entries(cases)) {
    const of = (variant: Variant) => ({
      ...shared,
      ...common,
      ...(typeof variant === 'string' ? { send: variant } : variant),
    });
    test(`${name}: broken`, async () => expect(await findings(of(broken))).toEqual(finds));
    test(`${name}: sound`, async () => expect(await findings(of(sound))).toEqual(remains));
  }
}

export const LOST = ['fact-lost city'];
export const WRONG = ['fact-wrong city'];
export const PARTIAL = ['fact-partial city'];
export const UNKNOWN = ['fact-unknown city'];

export const DESK = 'POST https://desk.example/tickets';
/** A desk that takes the package over HTTP. A city names nobody, which is not what these cases are about. */
export const overHttp = {
  handoff: { package: { request: DESK } },
  backend: { [DESK]: { json: { id: 'T-77' } } },
  rules: { 'handoff-anonymous': 'off' },
} satisfies Sketch;
export const post = (body = '{ city: state.city }') =>
  `await fetch('https://desk.example/tickets', { method: 'POST', body: JSON.stringify(${body}) })`;

export const HASH =
  "import { createHash } from 'node:crypto'; const hash = (text) => createHash('sha256').update(String(text)).digest('hex');";

/** An agent that checks a PIN which is written in its code. */
export const withPin = {
  top: tool('verify', "state.verified = args.pin === '4821'; state.pin = args.pin;") + HASH,
  steps: [save('Lisbon'), { tool: 'verify', args: { pin: '4821' } }, 'transfer'],
  secrets: ['pin'],
} satisfies Sketch;
