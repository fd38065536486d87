import { join } from 'node:path';
import { Project, ts } from 'ts-morph';
import { beforeAll, expect, test } from 'vitest';
import { REPO } from '../support/project.js';

const AGENT = "agent: { framework: 'plain', module: '../tools.ts' }";
const RASA = "agent: { framework: 'rasa', root: '..' }";
const ASKS = "questions: { city: { ask: 'Where?', fact: 'city' } }";
const SEAT = "seat: { ask: 'Which seat?', fact: 'seat' }";
const promising = (ids) => `wording: { line: { spoken: 'before', source: { text: 'Hold on.' }, promises: ${ids} } }`;
const ignoring = (rule) => `ignore: [{ rule: 'fact-lost', reason: 'Agreed.' }, { rule: ${rule}, reason: 'Agreed.' }]`;

/** Each mistake, and its sound twin. */
const TWINS = {
  'a wrong id in rules': [`${AGENT}, rules: { 'fact-losts': 'off' }`, `${AGENT}, rules: { 'fact-lost': 'off' }`],
  'a wrong id in ignore': [`${AGENT}, ${ignoring("'route-circle'")}`, `${AGENT}, ${ignoring("'route-cycle'")}`],
  'a promise of an unknown question': [
    `${AGENT}, ${ASKS}, ${promising("['city', 'town']")}`,
    `${AGENT}, ${ASKS}, ${promising("['city']")}`,
  ],
  'a promise with no questions': [`${AGENT}, ${promising("['city']")}`, `${AGENT}, ${promising("'everything'")}`],
  'a promise of a question that a spread contract lacks': [
    `...base, questions: { ...base.questions, ${SEAT} }, ${promising("['town', 'seat']")}`,
    `...base, questions: { ...base.questions, ${SEAT} }, ${promising("['city', 'seat']")}`,
  ],
  'two package sources': [
    `${AGENT}, handoff: { package: { result: 'package', file: 'out.json' } }`,
    `${AGENT}, handoff: { package: { request: 'POST https://desk.example', path: 'ticket' } }`,
  ],
  "Rasa's field on another framework": [
    "agent: { framework: 'abl', root: '..', memory: 'flat' }",
    "agent: { framework: 'rasa', root: '..', memory: 'flat' }",
  ],
  "Rasa's step on another framework": [
    `${AGENT}, journeys: { a: ['find', { tool: 'book', confirm: false }] }`,
    `${RASA}, journeys: { a: ['find', { tool: 'book', confirm: false }] }`,
  ],
  "Rasa's step in a journey with a start": [
    `${AGENT}, journeys: { a: { start: {}, steps: [{ tool: 'book', skill: 'desk' }] } }`,
    `${RASA}, journeys: { a: { start: {}, steps: [{ tool: 'book', skill: 'desk' }] } }`,
  ],
  "a home-made agent's field on an SDK": [
    "agent: { framework: 'mastra', module: '../tools.ts', dispatch: 'run' }",
    "agent: { framework: 'plain', module: '../tools.ts', dispatch: 'run' }",
  ],
  'an unknown framework': ["agent: { framework: 'plane', module: '../tools.ts' }", AGENT],
  'a misspelt field': [`${AGENT}, journies: {}`, `${AGENT}, journeys: {}`],
};

/** The compiler cannot know these names, and must not refuse them. */
const UNKNOWN = {
  'a whole contract': '...loose',
  'a rule id': `${AGENT}, rules: { [text]: 'off' }, ${ignoring('text')}`,
  'the questions': `${AGENT}, questions: loose.questions, ${promising("['city']")}`,
  'the journeys and wording': `${AGENT}, journeys: loose.journeys, wording: loose.wording`,
  'the promises': `${AGENT}, ${ASKS}, ${promising('[text]')}`,
};

const bodies = [...Object.values(TWINS).flat(), ...Object.values(UNKNOWN)];
const HEAD = `import { defineContract, type Contract } from '../dist/index.js';
declare const loose: Contract, text: string; const base = defineContract({ ${AGENT}, ${ASKS} }); base satisfies Contract;`;
let refused;

beforeAll(() => {
  const compilerOptions = {
    strict: true,
    types: [],
    lib: ['lib.es2020.d.ts', 'lib.dom.d.ts'],
    module: ts.ModuleKind.NodeNext,
  };
  const project = new Project({ compilerOptions });
  const lines = bodies.map((body) => `defineContract({ ${body} });`);
  project.createSourceFile(join(REPO, 'specs/typed.ts'), [HEAD, ...lines].join('\n'));
  refused = project
    .getPreEmitDiagnostics()
    .map((found) => bodies[found.getLineNumber()! - 3] ?? found.getMessageText());
});

test.each(Object.entries(TWINS))('the compiler refuses %s', (_, [broken, sound]) => {
  expect([broken, sound].filter((body) => refused.includes(body))).toEqual([broken]);
});

test('it refuses nothing else', () => {
  expect(new Set(refused)).toEqual(new Set(Object.values(TWINS).map(([broken]) => broken)));
});
