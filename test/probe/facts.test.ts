import { describe } from 'vitest';
import { tool } from '../support/agent.js';
import { HASH, LOST, PARTIAL, UNKNOWN, WRONG, pairs, save, type Pair } from './cases.js';

const named = { question: { field: 'city' } };

describe('held', () => {
  /** A second journey holds the fact, so that the question can be answered at all. */
  const emptied = (value: string, rest = {}): Pair => ({
    top: tool('clear', `state.city = ${value};`),
    internal: { 'save(value)': 'Replaced.' },
    broken: { steps: [save('Lisbon'), 'clear', 'transfer'] },
    finds: ['question-unanswerable city'],
    sound: { journeys: { full: [save('Lisbon'), 'transfer'], empty: [save('Lisbon'), 'clear', 'transfer'] } },
    ...rest,
  });
  pairs({
    'null leaves the question open': emptied('null'),
    'blank leaves the question open': emptied("'  '"),
    'an empty list leaves the question open': emptied('[]'),
    'one of emptyValues leaves the question open': emptied("'none'", { question: { emptyValues: ['none'] } }),
    'zero is held': { value: 0, broken: '{ city: null }', finds: LOST, sound: {} },
    'clearing by the handoff does not count': {
      broken: { transfer: 'state.city = null; return { package: { city: state.city } };' },
      finds: LOST,
      sound: { transfer: 'const city = state.city; delete state.city; return { package: { city } };' },
    },
  });
});

describe('where to alter', () => {
  const twice = [save('Porto'), save('Lisbon'), 'transfer'];
  const keepsFirst = 'state.city = args.value; state.first ??= args.value;';
  pairs({
    'a label derived earlier': {
      steps: [save('Lisbon'), 'label', 'transfer'],
      send: '{ line: state.line }',
      broken: { top: tool('label', "state.line = 'Trip';") },
      finds: LOST,
      sound: { top: tool('label', "state.line = 'Trip to ' + state.city;") },
    },
    'a key at its last write': {
      steps: twice,
      save: keepsFirst,
      internal: { first: 'For analytics.' },
      broken: '{ city: state.first }',
      finds: WRONG,
      sound: {},
    },
    'an argument at its last call': {
      steps: twice,
      question: { fact: 'save(value)' },
      broken: { save: 'state.city ??= args.value;' },
      finds: ['fact-wrong save(value)'],
      sound: {},
    },
    'a correction that no journey makes': {
      send: '{ city: state.label }',
      broken: { save: 'state.city = args.value; state.label ??= args.value;' },
      finds: WRONG,
      sound: { save: 'state.city = args.value; state.label = args.value;' },
    },
    'a push': {
      save: '(state.city ??= []).push(args.value);',
      broken: '{ count: state.city.length }',
      finds: LOST,
      sound: {},
    },
  });
});

describe('how a value is altered', () => {
  const checked = (value: string, schema: string): Pair => ({
    value,
    schema,
    broken: "{ note: 'call' }",
    finds: LOST,
    sound: {},
  });
  pairs({
    'in its own script': checked('山田太郎', 'z.string().regex(/^\\p{Script=Han}+$/u)'),
    'to a valid date': checked('2024-02-29', 'z.iso.date()'),
    'to another member of its enum': checked('gold', "z.enum(['gold', 'silver'])"),
    'to another known id': {
      top: "const CITIES = { lis: 'Lisbon', opo: 'Porto' };",
      value: 'lis',
      save: "if (!CITIES[args.value]) throw new Error('No such city'); state.city = args.value;",
      question: { fact: 'save(value)' },
      broken: "{ note: 'call' }",
      finds: ['fact-lost save(value)'],
      sound: {},
    },
  });
});

describe('carried', () => {
  const encoded = (encode: string): Pair => ({
    value: 'São Paulo, SP',
    top: `const encode = (text) => ${encode};`,
    broken: "{ link: encode('São Paulo, SP') }",
    finds: LOST,
    sound: '{ link: encode(state.city) }',
  });
  const influence = (field: string): Pair => ({
    top: HASH,
    broken: `{ ${field} }`,
    finds: LOST,
    sound: `{ ${field}, city: state.city }`,
  });
  pairs({
    'in another case, without punctuation': encoded("text.toUpperCase().replace(/[ ,]/g, '')"),
    'in a URL': encoded("'https://desk.example/?q=' + encodeURIComponent(text)"),
    'in base64': encoded("Buffer.from(JSON.stringify({ text })).toString('base64')"),
    'a short value only as a whole word': {
      value: 'Rio',
      broken: "{ note: 'p' + state.city + 'rity' }",
      finds: UNKNOWN,
      sound: "{ note: 'to ' + state.city + '.' }",
    },
    'a signature is influence': influence('signature: hash(state.city)'),
    'a queue choice is influence': influence("queue: state.city === 'Lisbon' ? 'south' : 'general'"),
    'a not-found status is influence': influence("status: { Lisbon: 'found' }[state.city] ?? 'not_found'"),
    'a shifted seeded id is influence': influence("id: (state.city === 'Lisbon' && Math.random(), Math.random())"),
    'a conversion is unknown until its field is named': {
      value: 21,
      send: '{ reading: state.city * 1.8 + 32 }',
      broken: {},
      finds: UNKNOWN,
      sound: { question: { field: 'reading' } },
    },
    'so is a lookup': {
      value: 'B12',
      send: "{ office: { B12: 'Old Town', B14: 'Harbour' }[state.city] ?? 'Unknown' }",
      broken: {},
      finds: UNKNOWN,
      sound: { question: { field: 'office' } },
    },
    'a named field with distinct results': {
      ...named,
      value: 'lis',
      schema: "z.enum(['lis', 'opo', 'fao'])",
      broken: "{ city: 'Capital' }",
      finds: WRONG,
      sound: "{ city: { lis: 'Capital', opo: 'North', fao: 'Algarve' }[state.city] }",
    },
    'a summary that only mentions it': {
      steps: [save('Lisbon'), { tool: 'transfer', args: { summary: 'Wants to fly to Lisbon' } }],
      broken: '{ summary: args.summary }',
      finds: LOST,
      sound: '{ summary: args.summary, city: state.city }',
    },
  });
});

describe('partial', () => {
  const part = (broken: string, rest = {}): Pair => ({
    value: 'Vila Nova de Gaia',
    broken,
    finds: PARTIAL,
    sound: {},
    ...rest,
  });
  pairs({
    'only the start': part('{ note: state.city.slice(0, 7) }'),
    'only the end': part('{ note: state.city.slice(-4) }'),
    'only the first character': part('{ city: state.city[0] }'),
    'a bucket': part("{ city: state.city > 1000 ? 'large' : 'small' }", { value: 120 }),
    'one leaf of two': part('{ city: state.city.name }', { value: { name: 'Lisbon', district: 'Alfama' } }),
    'the last entry of a log': part('{ city: state.city.at(-1) }', {
      save: '(state.city ??= []).push(args.value);',
      steps: [save('Porto'), save('Lisbon'), 'transfer'],
    }),
  });
});

describe('twins', () => {
  pairs({
    'derived again from the same argument': {
      save: 'state.raw = args.value; state.city = args.value.toUpperCase();',
      broken: "{ city: 'LISBON' }",
      finds: LOST,
      sound: '{ city: state.raw.toUpperCase() }',
    },
    'a copy of a set value': {
      modelSets: ['said'],
      save: 'state.city = state.said;',
      steps: [{ set: { said: 'Lisbon' } }, 'save', 'transfer'],
      broken: "{ city: 'Lisbon' }",
      finds: LOST,
      sound: '{ city: state.said }',
    },
  });
});

describe('noise', () => {
  pairs({
    'a field that differs by itself': {
      ...named,
      top: 'const tick = () => (process.ticks = (process.ticks ?? 0) + 1);',
      broken: "{ city: 'Ticket ' + tick() }",
      finds: WRONG,
      sound: "{ city: 'Ticket ' + tick() + ' ' + state.city }",
    },
  });
});

describe('a replay counts', () => {
  const lookUp = "const reply = await fetch('https://geo.example/' + state.city); return { package: PACKAGE };";
  const looked = (sent: string) => ({ transfer: lookUp.replace('PACKAGE', sent) });
  const unlessKnown = (otherwise: string): Pair => ({
    transfer: `if (hash(state.city).slice(0, 2) !== hash(['Lis', 'bon'].join('')).slice(0, 2) && state.city.length !== 4) ${otherwise}; return { package: { city: state.city } };`,
    top: HASH,
    broken: {},
    finds: UNKNOWN,
    sound: { otherValues: { city: ['Faro'] } },
  });
  pairs({
    'only if it throws nothing': unlessKnown("throw new Error('No such city')"),
    'only if it sends a package': unlessKnown('return {}'),
    'with a borrowed reply': {
      backend: { 'GET https://geo.example/Lisbon': { json: { region: 'Estremadura' } } },
      broken: looked('await reply.json()'),
      finds: UNKNOWN,
      sound: looked('{ ...(await reply.json()), city: state.city }'),
    },
    'when the fact vanishes into a static stub': {
      backend: { 'GET https://geo.example/*': { json: { name: 'Lisbon' } } },
      broken: looked('await reply.json()'),
      finds: UNKNOWN,
      sound: looked('{ city: state.city }'),
    },
  });
});

describe('accounted for', () => {
  const LOOSE = ['fact-unaccounted seat'];
  const seat = { tool: 'pick', args: { seat: '14C' } };
  const top = tool('pick', 'state.seat = args.seat;');
  const steps = [save('Lisbon'), seat, 'transfer'];
  pairs(
    {
      'carried, with the argument and its key as one fact': { broken: {}, finds: LOOSE, sound: '{ ...state }' },
      'carried on some path': {
        send: '{ city: state.city, seat: args.full ? state.seat : null }',
        broken: {},
        finds: LOOSE,
        sound: { journeys: { short: steps, full: steps.with(2, { tool: 'transfer', args: { full: true } } as never) } },
      },
      'it selects a carried fact': {
        steps: [seat, 'transfer'],
        broken: { top: tool('pick', "state.seat = args.seat; state.city = 'Lisbon';") },
        finds: LOOSE,
        sound: {
          top: tool('pick', "state.seat = args.seat; state.city = { '14C': 'Lisbon', '15D': 'Porto' }[args.seat];"),
        },
      },
      secret: {
        broken: { secrets: ['city_*'], ignore: [{ rule: 'fact-unknown', fact: 'city_*', reason: 'None yet.' }] },
        finds: LOOSE,
        sound: { secrets: ['seat'] },
      },
      internal: { broken: { internal: { row: 'Ours.' } }, finds: LOOSE, sound: { internal: { 'se*': 'Ours.' } } },
      'a boolean flag': {
        steps: [save('Lisbon'), 'pick', 'transfer'],
        broken: { top: tool('pick', "state.seat = 'yes';") },
        finds: LOOSE,
        sound: { top: tool('pick', 'state.seat = true;') },
      },
      'a key in start': {
        broken: {},
        finds: LOOSE,
        sound: { start: { seat: '14C' }, steps: [save('Lisbon'), 'transfer'] },
      },
    },
    { top, steps },
  );
});
