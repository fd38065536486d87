import * as z from 'zod';
import { frameworks } from '../frameworks/index.js';
import type { Contract } from '../model/contract.js';
import { LIMITS } from '../model/limits.js';

const name = z.string().min(1);
const names = z.array(name);
const oneOrMore = z.union([name, names]);
const path = z.union([z.string(), z.array(z.union([z.string(), z.number()]))]);
const object = z.record(z.string(), z.json());
const strings = z.record(z.string(), z.string());
const target = z
  .string()
  .regex(/^(\*|[A-Za-z]+)\s+\S/, 'write a method and a URL, as in "POST https://desk.example/tickets"');
const reference = z
  .string()
  .regex(/^(.+#)?[A-Za-z_$][\w$]*(\.[^.#]+)*$/, 'write a name, or a module and a name, as in "../calls.ts#sessions"');
const moduleExport = z.strictObject({ module: name, export: name.optional() });

const backend = z.record(
  target,
  z.strictObject({
    status: z.int().min(200).max(599).optional(),
    json: z.json().optional(),
    text: z.string().optional(),
    headers: strings.optional(),
    remembers: z.union([z.boolean(), z.enum(['replace', 'merge'])]).optional(),
  }),
);

const call = {
  tool: name,
  args: object.optional(),
  expect: z.json().optional(),
  force: z.boolean().optional(),
  confirm: z.boolean().optional(),
  skill: name.optional(),
};
const kinds = [call, { customer: z.string() }, { set: object }] as const;
const times = z.int().min(1).max(LIMITS.steps).optional();

const steps = z
  .array(
    z.union([
      name,
      z.strictObject({ ...kinds[0], times }),
      z.strictObject({ ...kinds[1], times }),
      z.strictObject({ ...kinds[2], times }),
      z.strictObject({ together: z.array(z.union([name, z.strictObject(call)])).min(2, 'list two calls or more') }),
      z.strictObject({
        otherCustomer: z
          .array(z.union([name, z.strictObject(kinds[0]), z.strictObject(kinds[1]), z.strictObject(kinds[2])]))
          .min(1, 'the other customer needs at least one step'),
      }),
    ]),
  )
  .min(1, 'a journey needs at least one step');

const history = z.union([z.enum(['none', 'summary', 'all']), z.strictObject({ last: z.int().positive() })]);

const optional = z.boolean().optional();
const outlet = z.union([
  z.strictObject({ result: path, optional }),
  z.strictObject({ request: target, path: path.optional(), optional }),
  z.strictObject({ file: name, optional }),
  z.strictObject({
    call: z.string().regex(/^.+#[\w$]+(\.[\w$]+)*$/, 'write a module and an export, as in "../desk.ts#send"'),
    arg: z.int().min(0).optional(),
    path: path.optional(),
    optional,
  }),
  z.strictObject({ table: name, optional }),
  z.strictObject({ standIn: name, optional }),
  z.strictObject({ receiver: z.literal(true), optional }),
]);

const handoff = z.strictObject({
  history: history.optional(),
  tool: oneOrMore.optional(),
  to: name.optional(),
  package: z.union([...outlet.options, z.array(outlet).min(1, 'name an outlet, or leave the field out')]).optional(),
  stillNeeds: path.optional(),
  withheld: path.optional(),
  maxBytes: z.int().positive().optional(),
  screen: z.union([moduleExport, z.strictObject({ result: path })]).optional(),
  doNotAsk: path.optional(),
  id: path.optional(),
  settleMs: z.number().min(0).optional(),
});

const answer = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const question = z.strictObject({
  ask: name,
  fact: name,
  field: path.optional(),
  emptyValues: z.array(z.json()).optional(),
  spokenAs: oneOrMore.optional(),
  listedAs: oneOrMore.optional(),
  alwaysAsk: z.boolean().optional(),
  when: z.record(name, z.union([...answer.options, z.array(answer).min(1, 'list a value')])).optional(),
  labels: z.record(z.string(), answer).optional(),
});

const wording = z.strictObject({
  spoken: z.enum(['before', 'after']),
  source: z.union([
    moduleExport,
    z.strictObject({ file: name, path: path.optional() }),
    z.strictObject({ text: oneOrMore }),
    z.strictObject({ result: path }),
    z.strictObject({ sent: z.literal(true) }),
    z.strictObject({ receipt: name }),
    z.strictObject({ response: name }),
  ]),
  promises: z.union([z.literal('everything'), names]).optional(),
  rephrased: z.boolean().optional(),
});

function isRegExp(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const receipt = z.strictObject({
  tool: name,
  reference: path,
  match: object.optional(),
  pending: object.optional(),
  pattern: name.refine(isRegExp, 'write a regular expression, as in "CLM-\\\\d+"').optional(),
  via: target.optional(),
});

const amount = z.number().positive().optional();
const voice = z.strictObject({ limit: amount, margin: amount, seconds: amount, characters: amount });

const tables = z.record(name, z.array(object)).optional();
const sql = z.strictObject({ schema: oneOrMore.optional(), rows: tables }).optional();
const databases = z.strictObject({
  postgres: sql,
  sqlite: sql,
  mongodb: z.strictObject({ rows: tables }).optional(),
  redis: z.strictObject({ rows: object.optional() }).optional(),
});

const reason = z.string().trim().min(1, 'give a reason');

export const contractSchema: z.ZodType<Contract> = z.strictObject({
  agent: z.strictObject({
    framework: z.enum(frameworks.map((framework) => framework.name)),
    module: name.optional(),
    export: name.optional(),
    root: name.optional(),
    handlers: z.record(name, name).optional(),
    dispatch: reference.optional(),
    tools: reference.optional(),
    signature: z.array(z.json()).optional(),
    store: reference.optional(),
    memory: z.enum(['scoped', 'flat']).optional(),
    python: name.optional(),
    ownProcess: z.boolean().optional(),
  }),
  start: object.optional(),
  modelSets: names.optional(),
  env: strings.optional(),
  mocks: strings.optional(),
  backend: backend.optional(),
  databases: databases.optional(),
  standIns: z
    .union([
      z.boolean(),
      z.strictObject({ except: names.optional(), conditions: z.record(name, z.boolean()).optional() }),
    ])
    .optional(),
  allow: names.optional(),
  now: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], 'write an ISO date, as in "2026-03-14T09:00:00Z"')
    .optional(),
  timeoutMs: z.int().positive().max(3_600_000).optional(),
  journeys: z
    .record(name, z.union([steps, z.strictObject({ start: object.optional(), backend: backend.optional(), steps })]))
    .optional(),
  explore: z
    .strictObject({ runs: z.int().min(0).optional(), seed: z.int().optional(), skip: names.optional() })
    .optional(),
  handoff: handoff.optional(),
  routes: z
    .strictObject({
      inputs: names.optional(),
      defaultHistory: z.union([history, z.literal('auto')]).optional(),
      reasons: z.record(name, reason).optional(),
    })
    .optional(),
  questions: z.record(name, question).optional(),
  otherValues: z.record(name, z.array(z.union([z.string(), z.number(), z.boolean()]))).optional(),
  secrets: names.optional(),
  reveals: z
    .record(name, z.array(z.union([path, z.strictObject({ field: path, characters: z.int().positive() })])))
    .optional(),
  internal: z.record(name, reason).optional(),
  wording: z.record(name, wording).optional(),
  receipts: z.array(receipt).optional(),
  voice: z.union([z.boolean(), voice]).optional(),
  rules: z.record(name, z.enum(['off', 'advice', 'warning', 'error'])).optional(),
  ignore: z.array(z.strictObject({ rule: name, fact: name.optional(), reason })).optional(),
});
