import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import type { Wording } from '../../harness/index.js';
import { APPROVAL, bank, FIXTURE } from '../store/support.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const LINE = 'Thanks for calling the café.';
const after = (source: Wording['source']) => ({ spoken: 'after' as const, source });
const WORDING = {
  'agent/lines.ts': `export default \`${LINE}\nPlease hold.\`;\n`,
  'specs/line.txt': `${LINE}\nPlease hold.\n`,
  'specs/lines.json': `{\n  "hold": "${LINE}"\n}\n`,
  'specs/lines.yml': `hold: |\n  ${LINE}\n  Please hold.\n`,
};
const wording = {
  code: after({ module: '../agent/lines.ts' }),
  text: after({ file: 'line.txt' }),
  json: after({ file: 'lines.json', path: 'hold' }),
  yaml: after({ file: 'lines.yml', path: 'hold' }),
};

test.each([
  ['with a byte order mark and CRLF', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['with trailing spaces', (text: string) => text.replaceAll('\n', '  \n')],
  ['with decomposed accents', (text: string) => text.normalize('NFD')],
])('a project whose every file is saved %s gives the same report', async (_, save) => {
  const { dir: cwd, files, read, write } = project({ ...bank({ wording }), ...WORDING });
  await approve({ cwd });
  await check({ cwd, update: true });
  const clean = await check({ cwd });
  expect(listed(clean)).toEqual([]);
  expect(files()).toEqual(expect.arrayContaining([APPROVAL, FIXTURE]));
  write(Object.fromEntries(files().map((name) => [name, save(read(name))])));
  expect(await check({ cwd })).toEqual(clean);
});
