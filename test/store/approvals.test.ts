import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { check } from '../../harness/commands/check.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';
import { APPROVAL, bank, PROMISE } from './support.js';

test('one changed word fails until it is approved, whatever --update does', () => {
  const { cli, write, read } = project(bank());
  expect([cli(['approve']).status, cli(['check']).status]).toEqual([0, 0]);
  const approved = read(APPROVAL);
  write({ 'specs/line.txt': PROMISE.replace('specialist', 'adviser') });
  expect(cli(['check', '--update'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('wording-unapproved'),
  });
  expect(read(APPROVAL)).toBe(approved);
  expect([cli(['approve']).status, cli(['check']).status]).toEqual([0, 0]);
});

test.each([
  ['reported', {}],
  ['ignored', { ignore: ['fact-lost', 'promise-too-wide'].map((rule) => ({ rule, reason: 'Known' })) }],
  ['off', { rules: { 'fact-lost': 'off', 'promise-too-wide': 'off' } as const }],
])('approve refuses a false promise whose findings are %s', (_, contract) => {
  const { cli, files } = project(bank({ pack: `{ queue: 'cards' }`, ...contract }));
  expect(cli(['approve'])).toMatchObject({ status: 1, stdout: expect.stringContaining('confirm') });
  expect(files()).not.toContain(APPROVAL);
});

test.each([
  ['', 'it is not valid JSON'],
  ['[]', 'it has no format version'],
  ['{"version":1}', 'it is not an approval'],
  [
    '{"version":1,"questions":{},"wording":{"confirm":{"spoken":"before","promises":4,"texts":[null]}}}',
    'it is not an approval',
  ],
])('the damaged approval %j is named, and approve replaces it', async (text, cause) => {
  const { dir: cwd } = project({ ...bank(), [APPROVAL]: text });
  expect(listed(await check({ cwd, update: true }))).toEqual([
    expect.stringContaining(`${APPROVAL} cannot be read: ${cause}.`),
  ]);
  expect((await approve({ cwd })).contracts).toMatchObject([{ changed: [APPROVAL] }]);
});
