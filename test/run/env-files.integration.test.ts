import { expect, test } from 'vitest';
import { returns, startMantle, toolsOf } from '../rasa/run-support.js';
import { hidden, link, names, shown } from './env-files.js';

test('Python is kept from the same files', async () => {
  const body = [returns(`[name for name in ${JSON.stringify(names)} if os.path.exists(name)]`)];
  const { call } = await startMantle(toolsOf({ readable: body }, 'import os', { ...hidden, ...shown }), {}, link);
  expect(await call('readable')).toEqual(Object.keys(shown));
});
