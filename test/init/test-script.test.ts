import { expect, test } from 'vitest';
import { stepToNpmTest } from '../../harness/commands/init/test-script.js';
import { project } from '../support/project.js';

const SURE = 'Make sure that `npm test` runs specs/handoff.spec.ts.';
const ADD =
  "Add 'specs/handoff.spec.ts' to `test.include` in vitest.config.ts, or `npm test` will pass without running it.";
const OTHER = '`npm test` does not run Vitest, so add `&& deskcheck check` to the `test` script in package.json.';

test.each([
  ['vitest run', '{}', SURE],
  ['vitest run', "{ include: ['tests/**/*.test.ts'] }", ADD],
  ['vitest run', "{ env: { A: '1' }, include: ['**/*.test.ts'] }", ADD],
  ['vitest run', "{ include: ['tests/**', './specs/**'] }", SURE],
  ['vitest run', "{ include: ['**/*.{test,spec}.ts'] }", SURE],
  ['vitest run', "{ include: [...defaultInclude, 'checks/*.ts'] }", SURE],
  ['vitest run', "{ coverage: { include: ['src/**'] } }", SURE],
  ['npm run unit', '{}', SURE],
  ['jest', '{}', OTHER],
])('the script %s, with %s', (script, settings, step) => {
  const app = project({
    'package.json': JSON.stringify({ scripts: { test: script } }),
    'vitest.config.ts': `export default { test: ${settings} };`,
  });
  expect(stepToNpmTest('specs/handoff.spec.ts', app.dir)).toBe(step);
});
