import { expect, test } from 'vitest';
import { check } from '../../harness/index.js';
import type { Fixture } from '../../harness/model/stored.js';
import { agentFiles, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { agentOf, HASH, save, type Sketch } from './cases.js';

async function written(pin: string, body: string, rest: Sketch = {}) {
  const { dir, files, read } = project(
    agentFiles(
      agentOf({
        top: tool('verify', body) + HASH,
        steps: [
          { customer: `Lisbon, and it is ${pin}` },
          save('Lisbon'),
          { tool: 'verify', args: { pin } },
          'transfer',
        ],
        secrets: ['verify(pin)'],
        ...rest,
      }),
    ),
  );
  const report = await check({ cwd: dir, update: true });
  const [text] = files()
    .filter((file) => file.startsWith('generated'))
    .map(read);
  return { report, all: JSON.stringify(report) + text, fixture: text && (JSON.parse(text) as Fixture) };
}

const sessionOf = async (...given: Parameters<typeof written>) =>
  ((await written(...given)).fixture as Fixture).session;

test.each([
  ['a copy', 'args.pin', '0000'],
  ['a number', 'Number(args.pin)', 1111],
  ['base64', 'btoa(args.pin)', 'XXxxXX=='],
  ['hex', "Buffer.from(args.pin).toString('hex')", '00000000'],
  ['a reversal', "[...args.pin].reverse().join('')", '0000'],
  ['its digits', '[...args.pin]', ['0', '0', '0', '0']],
  ['a hash', 'hash(args.pin)', expect.stringMatching(/^[0x]{64}$/)],
])('a fixture has a stand-in for %s of a secret', async (_, made, standIn) => {
  expect(await sessionOf('4821', `state.kept = ${made};`)).toEqual({ city: 'Lisbon', kept: standIn });
});

test.each(['4821', 'marigold'])('%s, as a key of the session, is in no fixture or finding', async (pin) => {
  const { report, all } = await written(pin, "state.tries = { [args.pin]: 'refused' }; state['seen_' + args.pin] = 1;");
  expect(listed(report)).toEqual(['fact-unaccounted tries.*']);
  expect(all).not.toContain(pin);
});

test('a secret that the handoff returns to the model is replaced', async () => {
  const { fixture } = await written('4821', 'state.kept = args.pin;', {
    transfer: "return { package: { city: state.city }, debug: [...state.kept].reverse().join('') };",
  });
  expect((fixture as Fixture).handoff.result).toEqual({ package: { city: 'Lisbon' }, debug: '0000' });
});

test('a leak is reported without the value, and no fixture is written', async () => {
  const { report, all, fixture } = await written('4821', 'state.kept = args.pin;', {
    transfer: "send('It is ' + state.kept); return { package: { city: state.city, [state.kept]: btoa(state.kept) } };",
    wording: { line: { spoken: 'after', source: { sent: true } } },
  });
  expect(listed(report)).toEqual(['secret-leaked verify(pin)', 'wording-unapproved']);
  expect(all).not.toMatch(/4821|NDgyMQ/);
  expect(fixture).toBeUndefined();
});

test('wording is quoted without what it makes of a secret', async () => {
  const { report } = await written('4821', 'state.kept = args.pin;', {
    transfer: "send(`Quote ${[...state.kept].reverse().join('')} to them.`); return { package: { city: state.city } };",
    wording: { line: { spoken: 'after', source: { sent: true } } },
  });
  expect(report.contracts![0]!.wording[0]!.texts).toEqual(['Quote {secret} to them.']);
});

test('an error that quotes a secret is reported without it', async () => {
  const { report, all } = await written('4821', "throw new Error('Bad PIN ' + args.pin);");
  expect(report.errors.map(({ code }) => code)).toEqual(['tool-threw']);
  expect(all).not.toContain('4821');
});

test('a field that is named like the secret’s value keeps its name', async () => {
  expect(await sessionOf('password', 'state.password = args.pin; state.password_ok = true;')).toEqual({
    city: 'Lisbon',
    password: 'xxxxxxxx',
    password_ok: true,
  });
});

test('what reveals lets through is kept', async () => {
  const session = await sessionOf('4000056655665556', 'state.last4 = args.pin.slice(-4);', {
    send: '{ ...state }',
    reveals: { 'verify(pin)': ['last4'] },
  });
  expect(session).toEqual({ city: 'Lisbon', last4: '5556' });
});
