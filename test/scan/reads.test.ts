import { describe, expect, it } from 'vitest';
import { byTool, scanBody, scanProject } from './project.js';

const ALLOWED = `const BASE = ['ref']; const ALLOWED = [...BASE, 'port', 'pin'] as const; const SECRET = new Set(['pin']);`;

describe('reads', () => {
  it.each<[string, string, string[], string?]>([
    [
      'guards and fallbacks',
      `if (!trip.ref) return; return trip.traveller?.surname ?? 'none';`,
      ['ref', 'traveller.surname'],
    ],
    [
      'a value, not its methods',
      `return trip.name.trim() + trip.legs.length + trip.stops[0].port;`,
      ['legs', 'name', 'stops'],
    ],
    [
      'a destructured parameter',
      `return recap(trip);`,
      ['port', 'vehicle.plate'],
      'const recap = ({ port, vehicle: { plate } }) => `${port} ${plate}`;',
    ],
    ['a copy', `const copy = { ...trip }; return copy.day;`, ['*', 'day']],
    ['an allowlist', `return Object.fromEntries(ALLOWED.map((k) => [k, trip[k]]));`, ['pin', 'port', 'ref'], ALLOWED],
    [
      'a filtered allowlist',
      `return ALLOWED.filter((k) => !SECRET.has(k)).map((k) => trip[k]);`,
      ['port', 'ref'],
      ALLOWED,
    ],
    [
      'a loop that skips a key',
      `for (const k of ALLOWED) { if (SECRET.has(k)) continue; input.out[k] = trip[k]; }`,
      ['port', 'ref'],
      ALLOWED,
    ],
    [
      'a reduction',
      `return ALLOWED.reduce((all, k) => ({ ...all, [k]: trip[k] }), {});`,
      ['pin', 'port', 'ref'],
      ALLOWED,
    ],
    [
      'a table of sections',
      `for (const [, { from }] of Object.entries(FIELDS)) from.forEach((k) => trip[k]);`,
      ['day', 'name', 'port'],
      `const FIELDS = { who: { from: ['name'] }, what: { from: ['port', 'day'] } };`,
    ],
    ['a test of presence', `return 'ref' in trip || Object.hasOwn(trip, 'day');`, ['day', 'ref']],
    ['the whole session', `return JSON.stringify(trip);`, ['*']],
    ['the whole session in a result', `return { package: { ...trip } };`, ['*']],
    ['nothing in a list of its keys', `return Object.keys(trip).filter((k) => k !== 'ref');`, []],
    ['nothing in a write', `trip.vehicle.plate = 1; trip.extras.push(1); trip.edits += 1;`, []],
    [
      'nothing in a value that is only written back',
      `const before = trip.checks ?? {}; trip.checks = { ...before, a: 1 }; trip.log = [...(trip.log ?? []), 1];`,
      [],
    ],
    [
      'a value that is written back and also used',
      `const legs = trip.legs ?? []; trip.legs = [...legs, 1]; return legs.length;`,
      ['legs'],
    ],
    [
      'a value that is written back and also returned',
      `const legs = trip.legs ?? []; trip.legs = [...legs, 1]; return { legs };`,
      ['legs'],
    ],
  ])('finds %s', (_, body, expected, helpers) => {
    expect(byTool(scanBody(body, helpers), 'reads')).toEqual({ only: expected });
  });
});

describe('gates', () => {
  it('takes the keys that a plain tool requires', () => {
    const result = scanProject(`const KNOWN = ['ref'];
      export const transfer = { name: 'transfer', requires: [...KNOWN, 'verified'], execute() {} };`);
    expect(result.tools[0]?.gates).toEqual([
      { key: 'ref', file: 'agent.ts', line: 2 },
      { key: 'verified', file: 'agent.ts', line: 2 },
    ]);
  });

  it.each<[string, string[]]>([
    [`return trip.verified;`, ['verified']],
    [`return Boolean(trip.ref) && trip.tier === 'gold' && !trip.closed;`, ['ref', 'tier']],
    [`return trip.ref !== undefined && trip.legs?.length > 0;`, ['legs', 'ref']],
    [`if (!trip.traveller?.id) return false; return input();`, ['traveller.id']],
    [`return ['ref', 'day'].every((k) => trip[k]);`, ['day', 'ref']],
    [`for (const k of ['ref', 'day']) if (!trip[k]) return false; return true;`, ['day', 'ref']],
    [`return trip.ref || trip.phone;`, []],
    [`return trip.stage !== 'done' && (trip.open ?? true);`, []],
    [`return (trip.tries ?? 0) < 3;`, []],
  ])('finds the keys without which `%s` is false', (body, expected) => {
    const result = scanProject(`import { tool } from '@openai/agents';
      tool({ name: 'only', execute() {}, isEnabled: ({ runContext: { context: trip } }) => { ${body} } });`);
    expect(byTool(result, 'gates')).toEqual({ only: expected });
  });
});
