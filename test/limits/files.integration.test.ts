import { expect, test } from 'vitest';
import { scan } from '../../harness/commands/scan/index.js';
import { check } from '../../harness/commands/check.js';
import { listed } from '../support/agent.js';
import { link, messages, pipes, rasa } from './support.js';

test('a Rasa project with loops of links has each tool once, and a pipe that it must read is named', async () => {
  const { dir: cwd } = rasa();
  link(cwd, { here: '.', 'tools/up': '..', 'tools/self.py': 'self.py', 'skills/desk/up': '..', 'skills/all': '.' });
  pipes(cwd, 'tools/pipe.py');
  expect((await scan({ cwd })).scan!.tools).toHaveLength(1);
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  pipes(cwd, 'uv.lock');
  expect(messages(await scan({ cwd }))).toEqual(['uv.lock cannot be read: it is a pipe or a device.']);
});
