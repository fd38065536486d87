import { delimiter, dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, inject } from 'vitest';

const SUPPORT = dirname(fileURLToPath(import.meta.url));

// A worker goes on to other files, so each leaves the environment as it found it.
const found = { ...process.env };
afterAll(() => {
  for (const name of Object.keys(process.env)) if (!(name in found)) delete process.env[name];
  Object.assign(process.env, found);
});

// With `CI` set, a missing fixture fails. That is right for the examples, and a test that wants it sets it.
if (expect.getState().testPath!.startsWith(dirname(SUPPORT) + sep)) delete process.env.CI;

// A fast test that needs Python then fails for its author, and not only for those who have none.
if (!inject('isIntegration')) process.env.PATH = join(SUPPORT, 'no-python') + delimiter + process.env.PATH;
