import { expect, test } from 'vitest';
import { tool } from '../support/agent.js';
import { hidden, link, names, shown } from './env-files.js';
import { startAgent } from './support.js';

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
