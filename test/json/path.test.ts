import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps, overlapsAny } from '../../harness/json/path.js';

test('the index of names agrees with comparing each of them', () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'b', '.'), maxLength: 5 });
  const agrees = fc.property(fc.array(name, { maxLength: 3 }), name, (names, asked) => {
    expect(overlapsAny(names)(asked)).toBe(names.some((other) => overlaps(other, asked)));
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
});
