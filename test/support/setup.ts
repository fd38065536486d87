import { dirname, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

// With `CI` set, a missing fixture fails. That is right for the examples, and a test that wants it sets it.
if (expect.getState().testPath!.startsWith(dirname(dirname(fileURLToPath(import.meta.url))) + sep))
  delete process.env.CI;
