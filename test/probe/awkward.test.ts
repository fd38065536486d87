import { tool } from '../support/agent.js';
import { LOST, PARTIAL, UNKNOWN, overHttp, pairs, post, save, type Pair } from './cases.js';

/** The sound agent formats the fact. The broken one formats a constant that equals it. */
function formatted(value: string | number, format: string, rest: Partial<Pair> = {}): Pair {
  return {
    value,
    top: `const format = (value) => ${format};`,
    broken: `{ note: format(${JSON.stringify(value)}) }`,
    finds: LOST,
    sound: '{ note: format(state.city) }',
    ...rest,
  };
}

const money = (locale: string, amount = 'value') =>
  `new Intl.NumberFormat('${locale}', { style: 'currency', currency: 'EUR' }).format(${amount})`;
const attempts = {
  save: "(state.city ??= []).unshift({ what: args.value, outcome: 'failed', n: state.city.length + 1 });",
  steps: [save('restart'), save('reset'), save('restart'), 'transfer'],
};

pairs({
  'money with separators': formatted(1249.5, money('en-US')),
  'money grouped with spaces': formatted(1200, money('fr-FR')),
  'cents as whole money': formatted(5000, 'value / 100'),
  'money as cents': formatted(49.5, 'Math.round(value * 100)'),
  'a date in words': formatted('2026-03-14', "new Date(value).toLocaleDateString('de-DE', { dateStyle: 'long' })"),
  'a time in words': formatted(
    '2026-03-14T15:30:00Z',
    "new Date(value).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' })",
  ),
  'a date with a short year': formatted(
    '2026-03-04',
    "new Date(value).toLocaleDateString('en-US', { dateStyle: 'short' })",
  ),
  'a date with no year': formatted(
    '2026-03-04',
    "new Date(value).toLocaleDateString('en-US', { month: 'long', day: 'numeric' })",
  ),
  'a timestamp as a date': formatted(1773502200000, 'new Date(value).toISOString()'),
  'a small number in a numbered list': formatted(1, '`1. Bags: ${value}\\n2. Meal: none`'),
  'one character': formatted('A', '`A caller in row ${value}, gate B`'),
  'JSON inside a string': formatted('Rua "Nova"\nLisboa', 'JSON.stringify({ inner: JSON.stringify({ value }) })'),
  'JSON inside a sentence': formatted('Rua Nova\nLisboa', "'Context: ' + JSON.stringify({ value })"),
  'escaped HTML': formatted("O'Neil & Sons", "'<b>' + value.replace('&', '&amp;').replace(\"'\", '&#39;') + '</b>'"),
  'capitals that change a name’s length': formatted('Strauß', 'value.toUpperCase()'),
  'an Arabic name': formatted('ليلى حداد', '`الاسم: ${value}`'),
  'a Hindi name': formatted('प्रिया शर्मा', '`नाम: ${value}`'),
  'a Korean name with a suffix': formatted('김민준', '`${value}님`'),
  'a name split in two': formatted('Ana Silva', "({ last: value.split(' ')[1], first: value.split(' ')[0] })"),
  'a Date in the session': formatted('2026-03-14', 'new Date(value).toDateString()', {
    save: 'state.city = new Date(args.value);',
  }),
  'a Map in the session': {
    save: "state.city = new Map([['name', args.value]]);",
    broken: '{ size: state.city.size }',
    finds: LOST,
    sound: "{ name: state.city.get('name') }",
  },
  'a Set in the session': {
    save: '(state.city ??= new Set()).add(args.value);',
    broken: '{ size: state.city.size }',
    finds: LOST,
    sound: "{ all: [...state.city].join(', ') }",
  },
  'nested state, changed in place': {
    start: { trip: { to: { city: null }, legs: 2 } },
    save: "const { to } = state.trip; to.city = args.value; to.label = 'To ' + to.city;",
    question: { fact: 'trip.to.city' },
    internal: { 'trip.to.label': 'For display.' },
    broken: '{ legs: state.trip.legs, kind: 1 }',
    finds: ['fact-lost trip.to.city'],
    sound: '{ line: state.trip.to.label }',
  },
  'attempts as the keys of an object': {
    save: '(state.city ??= {})[args.value] = true;',
    steps: [save('restart'), save('reset'), 'transfer'],
    broken: '{ tried: Object.keys(state.city).length }',
    finds: LOST,
    sound: '{ tried: Object.keys(state.city) }',
  },
  'quantities without the keys that they belong to': {
    save: '(state.city ??= new Map()).set(args.value, 2);',
    broken: '{ items: [...state.city.values()] }',
    finds: PARTIAL,
    sound: '{ items: [...state.city] }',
  },
  'an argument that goes in the desk’s address': {
    ...overHttp,
    steps: [save('Lisbon'), { tool: 'transfer', args: { queue: 'cards' } }],
    broken: { transfer: `return { ok: (${post()}).ok };` },
    finds: ['argument-dropped transfer(queue)'],
    sound: { transfer: `return { ok: (${post().replace("tickets'", "tickets?queue=' + args.queue")}).ok };` },
  },
  'attempts as lines of text': {
    ...attempts,
    broken: "state.city.map((a) => a.what).join('\\n')",
    finds: PARTIAL,
    sound: "state.city.map((a) => `${a.n}. ${a.what}: ${a.outcome}`).join('\\n')",
  },
  'a record that the handoff looks up again': {
    top: "const TRIPS = [{ id: 't1', to: 'Lisbon' }, { id: 't2', to: 'Porto' }]; const find = (id) => TRIPS.find((trip) => trip.id === id);",
    value: 't1',
    save: 'state.id = args.value; state.city = find(args.value).to;',
    broken: '{ id: state.id, to: TRIPS[0].to }',
    finds: LOST,
    sound: '{ id: state.id, to: find(state.id).to }',
  },
  'a number at the top of its range': {
    value: 5,
    schema: 'z.number().int().min(1).max(5)',
    question: { fact: 'save(value)' },
    broken: "{ note: 'call' }",
    finds: ['fact-lost save(value)'],
    sound: {},
  },
  'a validator that answers with an error': {
    value: 'PT50-0002',
    save: "if ([...args.value].reduce((sum, char) => sum + char.charCodeAt(0), 0) % 97 !== 19) return { error: 'Check the number' }; state.city = args.value;",
    send: '{ iban: state.city }',
    question: { fact: 'save(value)' },
    broken: {},
    finds: ['fact-unknown save(value)'],
    sound: { otherValues: { 'save(value)': ['PT50-0020'] } },
  },
  'a table with one row': {
    value: 't1',
    send: "{ trip: TRIPS[state.city] ?? 'not found' }",
    broken: { top: "const TRIPS = { t1: { id: 't1' } };" },
    finds: UNKNOWN,
    sound: { top: "const TRIPS = { t1: { id: 't1' }, t7: { id: 't7' } };" },
  },
  'a handoff that is turned down, then made': {
    steps: ['transfer', save('Lisbon'), 'transfer'],
    broken: { transfer: "return state.city ? { package: { note: 'call' } } : { error: 'Ask for the city' };" },
    finds: LOST,
    sound: { transfer: "return state.city ? { package: { city: state.city } } : { error: 'Ask for the city' };" },
  },
  'a second handoff after a correction': {
    steps: [save('Porto'), 'transfer', save('Lisbon'), 'transfer'],
    top: 'let cached;',
    broken: '(cached ??= { city: state.city })',
    finds: ['fact-wrong city'],
    sound: {},
  },
  'a handoff that stamps the session': {
    transfer: 'state.sent_at = new Date(); state.ticket = crypto.randomUUID(); return { package: build(state) };',
    broken: { top: 'const build = ({ ticket }) => ({ ticket });' },
    finds: LOST,
    sound: { top: 'const build = ({ city }) => ({ city });' },
  },
  'a handoff that empties the session': {
    top:
      tool('greet', 'state.greeted = true;') +
      'const wipe = (state) => Object.keys(state).forEach((key) => delete state[key]);',
    steps: ['greet', save('Lisbon'), 'transfer'],
    broken: { transfer: 'wipe(state); return { package: { ...state, v: 1 } };' },
    finds: LOST,
    sound: { transfer: 'const sent = { ...state }; wipe(state); return { package: sent };' },
  },
});

pairs({
  'a label whose pieces each have a field': {
    top: "const CHARGES = { c1: ['Tidewater Cafe', '18.40'], c2: ['Northgate Fuel', '62.15'] };",
    save: 'const [shop, sum] = CHARGES[args.value] ?? []; if (shop) Object.assign(state, { shop, sum, city: `${sum} at ${shop}` });',
    value: 'c1',
    internal: { shop: 'In the label.', sum: 'In the label.' },
    broken: "{ shop: state.shop, sum: '18.40' }",
    finds: ['fact-lost city'],
    sound: '{ shop: state.shop, sum: state.sum }',
  },
});
