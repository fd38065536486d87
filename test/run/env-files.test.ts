import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { returns, startMantle, toolsOf } from '../rasa/run-support.js';
import { tool } from '../support/agent.js';
import { startAgent } from './support.js';

const hidden = {
  '.dev.vars': 'key = "live"',
  '.dev.vars.staging': 'key = "live"',
  '.envrc': 'use nix\nexport KEY=live',
  '.env-prod': 'key=live',
  '.env_local': 'key=live',
  'config/production': '\ufeff# Payments\r\n\r\nSTRIPE_KEY=live\r\n',
  'keys.txt': 'export STRIPE_KEY="live"\n',
};
const shown = {
  '.environment.md': 'Text',
  'prices.ini': 'small=4\n',
  'prompt.txt': 'Greet the caller.\nTONE=warm\n',
  'config/limits.py': 'MOST=4\n',
};
const names = [...Object.keys(hidden), 'alias', ...Object.keys(shown)];
const link = (dir: string) => symlinkSync(join(dir, '.envrc'), join(dir, 'alias'));

test('a file of environment variables is hidden under any name, in a copied folder too', async () => {
  const readable = (folder: string) =>
    `return ${JSON.stringify(names)}.filter((name) => { try { return fs.readFileSync('${folder}' + name) } catch {} })`;
  const { call, dir } = await startAgent({
    tools: `import fs from 'node:fs';
      ${tool('direct', readable(''))}
      ${tool('copied', `fs.cpSync('config', 'copy/config', { recursive: true }); ${readable('copy/')}`)}`,
    files: { ...hidden, ...shown },
  });
  link(dir);
  expect([await call('direct'), await call('copied')]).toEqual([Object.keys(shown), ['config/limits.py']]);
});

test('Python is kept from the same files', async () => {
  const body = [returns(`[name for name in ${JSON.stringify(names)} if os.path.exists(name)]`)];
  const { call } = await startMantle(toolsOf({ readable: body }, 'import os', { ...hidden, ...shown }), {}, link);
  expect(await call('readable')).toEqual(Object.keys(shown));
});
