import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAgents } from '../../harness/frameworks/abl/project/index.js';
import { settingsOf } from '../../harness/frameworks/abl/scan/settings.js';
import { TEXT, YAML } from './samples.js';

const PIECES = [
  ...'"\'[]{}()|>#:-\\\t\n !&*',
  '//',
  '- ',
  '\n  ',
  ' AND ',
  'AGENT:',
  'FLOW:\n',
  'WHEN: ',
  '&a ',
  '*a',
  'constructor: ',
];

/** Reads the text and each condition in it. Whatever is found is on a line that the text has. */
function read(source: string) {
  const { agents, errors } = parseAgents(source, 'a.abl');
  const { routes, ignored, rejected, misread } = settingsOf({ root: '.', agents, errors });
  const lines = source.split('\n').length;
  const places = [...agents, ...errors, ...routes, ...ignored, ...rejected, ...misread];
  expect(places.filter(({ line }) => !(line >= 1 && line <= lines))).toEqual([]);
}

test('no damage makes the parser throw', () => {
  const edit = fc.tuple(
    fc.nat(TEXT.length),
    fc.nat(20),
    fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary' })),
  );
  const damaged = fc
    .tuple(fc.constantFrom(TEXT, YAML), fc.array(edit, { maxLength: 12 }))
    .map(([source, edits]) =>
      edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), source),
    );
  fc.assert(fc.property(damaged, read), { seed: 7, numRuns: 200 });
});

// A pattern that backtracks would take minutes on these, and so meet the test's time limit.
test.each(['a', ' ', '"', '\\"', '(', '[', '!', 'a.', 'a ', '- ', '-> ', 'a OR '])(
  'a very long run of %j ends',
  (piece) => {
    const run = piece.repeat(90_000 / piece.length);
    const keys = ['WHEN: ', 'ENABLED_WHEN: "', 'PASS: [', 'MAP: {', 'ON_FAILURE: ', ''].map(
      (key) => `    ${key}x${run}}`,
    );
    read(`AGENT: A\nHANDOFF:\n  - TO: B\n${keys.join('\n')}\nTOOLS:\n  f() -> ${run}!\nFLOW:\n  a:\n    SET: ${run}!`);
    read(`AGENT: A\nHANDOFF:\n  - TO: B\n    WHEN: ${piece.repeat(900)}`);
  },
);

test('deep nesting and aliases of themselves end', () => {
  read(`AGENT: A\nFLOW:\n${Array.from({ length: 500 }, (_, depth) => `${' '.repeat(depth + 2)}a:`).join('\n')}`);
  read(`agent: A\nflow: ${'['.repeat(2000)}`);
  read('agent: A\nflow: &a [*a, *a]');
});
