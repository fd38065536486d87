import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { mutate } from '../../harness/commands/mutate.js';
import { check } from '../../harness/index.js';
import { agentFiles, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';
import { CLAIMS, claims, FACT, RECEIPT, SOUND, told, twins } from './receipts.js';

const finds = 'receipt-left-to-model';
const SMS = 'POST https://sms.example/messages';

twins({
  'a tool that says nothing': { broken: '', finds, sound: SOUND },
  'a line with no reference': { broken: "if (ok) send('That is filed.');", finds, sound: SOUND },
  'a line that is streamed in pieces': {
    broken: 'if (ok) send(reference.slice(0, 3));',
    finds,
    sound: 'if (ok) for (const piece of ["It is ", reference.slice(0, 6), reference.slice(6)]) send(piece);',
  },
  'another tool that sends it': {
    say: 'state.reference = reference;',
    top: tool('read_back', 'if (state.reference) send(`It is ${state.reference}.`);'),
    broken: { journeys: { late: ['submit', { customer: 'And my reference?' }, 'read_back'] } },
    finds,
    sound: { journeys: { prompt: [{ customer: 'File it.' }, 'submit', 'read_back'] } },
  },
  'a text message': {
    say: "if (ok) await fetch('https://sms.example/messages', { method: 'POST', body: `Your reference: ${reference}` });",
    backend: { [CLAIMS]: { json: { reference: 'CLM-40817' } }, [SMS]: {} },
    broken: {},
    finds: `warning ${finds}`,
    sound: { receipts: [{ ...RECEIPT, via: SMS }] },
  },
});

test('a reference inside a sentence is found', async () => {
  const result = "ok ? `Filed for policy HOME-5521, reference ${reference}.` : 'Could not file for HOME-5521.'";
  const receipts = [{ tool: 'submit', reference: [] }];
  expect(await told({ result, receipts, say: '' })).toEqual([`${finds} submit()`]);
  expect(await told({ result, receipts })).toEqual([]);
});

test('a reference that was given once is not owed again', async () => {
  const say = 'if (ok && state.last !== reference) send(`It is ${reference}.`); state.last = reference;';
  expect(
    await told({
      say,
      rules: { 'action-repeated': 'off' },
      journeys: { twice: ['submit', { customer: 'Again?' }, 'submit'] },
    }),
  ).toEqual([]);
});

test('its text is gated as wording, and cannot be approved while the model is left to say it', async () => {
  const files = (say: string, loss = 'a burst pipe') =>
    agentFiles(
      claims({
        say,
        journeys: { filed: [{ tool: 'submit', args: { loss } }] },
        wording: { receipt: { spoken: 'after', source: { receipt: 'submit' } } },
      }),
    );
  const line = (verb: string) => `if (ok) send(\`I ${verb} \${args.loss} as \${[...reference].join(' ')}.\`);`;
  const { dir: cwd, write } = project(files(''));
  expect(listed(await approve({ cwd }))).toEqual([`${finds} ${FACT}`]);
  write(files(line('filed')));
  expect((await approve({ cwd })).contracts![0]!.wording).toMatchObject([
    { texts: ['I filed {submit(loss)} as {reference}.'], approved: true },
  ]);
  write(files(line('filed'), 'hail damage'));
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  write(files(line('paid')));
  expect(listed(await check({ cwd, update: true }))).toEqual(['wording-unapproved']);
});

test.each([
  [[RECEIPT], 'killed'],
  [[], 'survived'],
])('a tool that falls silent is a mutant: %j', async (receipts, status) => {
  const report = await mutate({ cwd: project(agentFiles(claims({ receipts }))).dir });
  expect(report.contracts![0]!.mutants).toMatchObject([{ kind: 'drop-receipt', status }]);
});
