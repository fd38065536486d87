import { describe, expect, it } from 'vitest';
import { byTool, scanBody, scanProject } from './project.js';

describe('writes', () => {
  it.each<[string, string, string[], string?]>([
    ['a nested assignment', `trip.vehicle.plate = input.plate;`, ['vehicle.plate']],
    ['an alias of a part', `const { vehicle } = trip; vehicle.plate = input.plate;`, ['vehicle.plate']],
    ['a whole object', `trip.pet = { kind: input.kind };`, ['pet']],
    [
      'operators',
      `trip.edits += 1; trip.tries++; trip.ref ??= 'new'; delete trip.quote;`,
      ['edits', 'quote', 'ref', 'tries'],
    ],
    ['a section made on demand', `(trip.pet ??= {}).kind = input.kind;`, ['pet', 'pet.kind']],
    ['a push', `trip.extras.push('bike');`, ['extras']],
    ['an item found in a list', `const leg = trip.legs.find((l) => l.id === input.id); leg.day = input.day;`, ['legs']],
    ['an entry under an id', `trip.cabins[input.id] = true;`, ['cabins']],
    ['a constant', `trip[SAILING] = 1;`, ['trip:sailing'], `const SAILING = 'trip:sailing';`],
    [
      'an enum and a table',
      `trip[Key.Port] = trip[KEYS.day] = 1;`,
      ['day', 'port'],
      `enum Key { Port = 'port' } const KEYS = Object.freeze({ day: 'day' });`,
    ],
    ['a choice of keys', `trip[input.back ? 'inbound' : 'outbound'] = 1;`, ['inbound', 'outbound']],
    [
      'a key looked up in a table',
      `trip[FIELDS[input.field]] = 1;`,
      ['day', 'port'],
      `const FIELDS = { p: 'port', d: 'day' };`,
    ],
    ['a prefix', 'trip[`refund_${input.ref}`] = 1;', ['refund_*']],
    ['a key that is built up', `let key = 'leg_'; for (const c of input.id) key += c; trip[key] = 1;`, ['leg_*']],
    ['a key that the model chose', `trip[input.key] = 1;`, ['*']],
    [
      'Object.assign',
      `const { port } = input; Object.assign(trip, { port, ...(input.day && { day: 1 }) });`,
      ['day', 'port'],
    ],
    ['Object.assign of the arguments', `Object.assign(trip, input);`, ['*']],
    ['a loop over keys', `for (const k of ['port', 'day'] as const) trip[k] = input[k];`, ['day', 'port']],
    [
      'a counted loop',
      `for (let i = 0; i < KEYS.length; i++) trip[KEYS[i]] = 1;`,
      ['day', 'port'],
      `const KEYS = ['port', 'day'];`,
    ],
    [
      'a loop over entries',
      `Object.entries({ port: 1, day: 2 }).forEach(([k, v]) => { trip[k] = v; });`,
      ['day', 'port'],
    ],
    ['destructuring', `({ port: trip.port } = input); [trip.day] = input.days;`, ['day', 'port']],
    [
      'a helper given an options object',
      `hold({ bag: trip });`,
      ['cabin'],
      `function hold({ bag }) { bag?.set('cabin', 1); }`,
    ],
    ['a helper that returns the session', `of(run).deck = 1;`, ['deck'], `const of = (run) => run.context;`],
    ['a listener', `input.line.on('answer', (text) => { trip.answer = text; });`, ['answer']],
    ['a promise', `await quote().then((fare) => { trip.fare = fare; });`, ['fare'], `import { quote } from 'fares';`],
    [
      'a flag that is set later',
      `let found = false; input.legs.forEach(() => { found = true; }); if (found) trip.leg = 1;`,
      ['leg'],
    ],
    [
      'a flag in a module',
      `if (settings.on) trip.leg = 1;`,
      ['leg'],
      `const settings = { on: false }; export function on() { settings.on = true; }`,
    ],
    [
      'only the case that a reducer is given',
      `reduce(trip, { type: 'port' });`,
      ['port'],
      `function reduce(s, action) { switch (action.type) { case 'port': s.port = 1; break; case 'day': s.day = 1; break; default: s.other = 1; } }`,
    ],
    [
      'a method of a class in the session',
      `trip.basket.put(input);`,
      ['basket.tickets'],
      `class Basket { tickets = []; put(ticket) { this.tickets.push(ticket); } } interface Trip { basket: Basket }`,
    ],
    [
      'a method of the session',
      `(run.context as Desk).changeRoute(input.route);`,
      ['route'],
      `class Desk { route = ''; changeRoute(route) { this.route = route; } }`,
    ],
    [
      'a class that wraps the session',
      `new Editor(trip).setPort('a');`,
      ['port'],
      `class Editor { constructor(private trip: Trip) {} setPort(port) { this.trip.port = port; } }`,
    ],
  ])('finds %s', (_, body, expected, helpers) => {
    expect(byTool(scanBody(body, helpers), 'writes')).toEqual({ only: expected });
  });

  it.each<[string, string, string?]>([
    [
      'a service on the session',
      `await trip.bookings.cancel(input.ref); await trip.bookings.delete(input.ref); trip.db.set('a', 1);`,
    ],
    [
      'a service with its source at hand',
      `trip.bookings.cancel(input.ref);`,
      `class BookingService { gone = []; cancel(ref) { this.gone.push(ref); } } interface Trip { bookings: BookingService }`,
    ],
    [
      'a row of the same type',
      `const row = (await load()) as Trip; row.port = input.port;`,
      `import { load } from 'db';`,
    ],
    [
      'a copy',
      `const copy = { ...trip }; copy.port = 1; structuredClone(trip).day = 1; trip.legs.filter(Boolean).push(1);`,
    ],
    ['a variable that was given a copy', `let pet = trip.pet; pet = { ...pet }; pet.kind = 'cat';`],
    ['a shadowing name', `input.rows.forEach((trip) => { trip.port = 1; });`],
    ['a cache', `sessionCache.set('port', 1); seen.port = 1;`, `const sessionCache = new Map(); const seen = {};`],
    ['a table of records', `bookings.get(input.ref).status = 'gone';`, `const bookings = new Map();`],
    ['the arguments', `input.port = input.port.trim();`],
    [
      'the private state of a helper',
      `limit();`,
      `const limit = make(); function make() { const bucket = { left: 5 }; return () => { bucket.left -= 1; }; }`,
    ],
  ])('does not count %s', (_, body, helpers) => {
    expect(byTool(scanBody(body, helpers), 'writes')).toEqual({ only: [] });
  });

  it('places a write where its key is chosen', () => {
    const { tools, unresolved } = scanProject({
      'store.ts': `export function keep(memory, key, value) {
        memory.set(key, value);
      }
      export function forgetQuote(memory) {
        memory.set('quote', undefined);
      }`,
      'agent.ts': `import { forgetQuote, keep } from './store.js';
      export const pick = { name: 'pick', execute({ port, ref }, { memory }) {
        keep(memory, 'port', port);
        keep(memory, 'refund_' + ref, true);
        forgetQuote(memory);
      } };`,
    });
    const refund = { key: null, prefix: 'refund_', file: 'agent.ts', line: 4 };
    const writes = [
      { key: 'port', file: 'agent.ts', line: 3 },
      refund,
      { key: 'quote', file: 'store.ts', line: 5, clears: true },
    ];
    expect(tools).toMatchObject([{ name: 'pick', file: 'agent.ts', line: 2, writes, reads: [], gates: [] }]);
    expect(unresolved).toMatchObject([refund]);
  });

  it('lists where the session is handed to code that was not read', () => {
    const imports = `import { enrich } from 'crm';`;
    expect(scanBody(`enrich({ trip });`, imports).escapes).toEqual([{ file: 'agent.ts', line: 6 }]);
    expect(scanBody(`enrich(run);`, imports).unresolved).toEqual([{ key: null, file: 'agent.ts', line: 6 }]);
    expect(scanBody(`enrich(trip.ref); console.log(trip); JSON.stringify(trip);`, imports).escapes).toEqual([]);
  });
});
