import { describe, expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { mutate } from '../../harness/commands/mutate.js';
import { agentFiles, findingsFor, listed, tool, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';

const PEOPLE = `const people = {
  'first@example.com': { id: 'C-17', name: 'Ada Okafor', pin: '48213377' },
  'second@example.com': { id: 'C-42', name: 'Bo Lindqvist', pin: '90554126' },
};\n`;
const lookup = { tool: 'lookup', args: { email: 'first@example.com' } };
const from = (path: string) => ({ $from: 'lookup', path });

function agentOf(save: string, sent: string, more: Partial<Agent> = {}): Agent {
  return {
    tools:
      PEOPLE +
      tool(
        'lookup',
        `const customer = people[args.email]; if (!customer) return { error: 'Not found' }; ${save}; return { customer };`,
      ) +
      tool('note', 'state.who = args.who;') +
      tool('transfer', `return { package: { line: 'North', ${sent} } };`),
    journeys: { trip: [lookup, 'transfer'] },
    questions: { name: { ask: 'Your name?', fact: 'lookup().customer.name' } },
    rules: { 'fact-unaccounted': 'off' },
    ...more,
  };
}

describe('a fact in a result', () => {
  test.each([
    ['saved', 'state.name = customer.name', 'name: state.name', []],
    ['fetched again', 'state.email = args.email', 'name: people[state.email]?.name', []],
    ['saved and left out', 'state.name = customer.name', '', ['fact-lost lookup().customer.name']],
    ['not kept', '', '', ['fact-lost lookup().customer.name']],
    ['typed into the package', '', "name: 'Ada Okafor'", ['fact-lost lookup().customer.name']],
  ])('%s', async (_, save, sent, expected) => {
    expect(await findingsFor(agentOf(save, sent, { explore: { runs: 25 } }))).toEqual(expected);
  });

  test.each([
    ['state.customer = customer', 'name: state.customer.name', []],
    ['state.customer = customer', '...state.customer', ['secret-leaked lookup().customer.pin']],
    [
      'state.customer = customer',
      'name: state.customer.name, key: btoa(state.customer.pin)',
      ['secret-leaked lookup().customer.pin'],
    ],
    [
      'state.customer = customer',
      "name: state.customer.name, key: [...state.customer.pin].reverse().join('')",
      ['secret-leaked lookup().customer.pin'],
    ],
  ])('is a secret: %s, %s', async (save, sent, expected) => {
    const app = project(agentFiles(agentOf(save, sent, { secrets: ['lookup().customer.pin'] })));
    const report = await check({ cwd: app.dir, update: true });
    expect(listed(report)).toEqual([...expected, 'secret-exposed lookup().customer.pin']);
    expect(expected.length > 0 ? JSON.stringify(report) : app.read('generated/desk/trip.json')).not.toContain(
      '48213377',
    );
  });

  test('is carried if it is a literal that the same call makes into a label', async () => {
    const tools =
      tool('lookup', "const name = 'Ada Okafor'; state.label = 'Caller ' + name; return { customer: { name } };") +
      tool('transfer', 'return { package: { label: state.label } };');
    expect(await findingsFor({ ...agentOf('', ''), tools, journeys: { trip: ['lookup', 'transfer'] } })).toEqual([]);
  });

  test('is mutated', async () => {
    const report = await mutate({
      cwd: project(agentFiles(agentOf('state.name = customer.name', 'name: state.name'))).dir,
    });
    expect(listed(report)).toEqual([]);
    expect(report.contracts![0].mutants!.find(({ kind }) => kind === 'blank-field')!.status).toBe('killed');
  });

  test('names a tool that the agent has', async () => {
    expect(await findingsFor(agentOf('', '', { secrets: ['lookUp().pin'] }))).toEqual([
      expect.stringContaining('secrets: the agent has no tool "lookUp".'),
    ]);
  });
});

describe('an argument from a result', () => {
  const noting = (who) => ({ journeys: { trip: [lookup, { tool: 'note', args: { who } }, 'transfer'] } });

  test.each([
    [from('customer.name'), 'who: state.who', []],
    [from('customer'), 'who: state.who?.name', []],
    [from('customer.name'), '', ['fact-lost lookup().customer.name']],
  ])('follows in replays: %j, %s', async (who, sent, expected) => {
    expect(await findingsFor(agentOf('', sent, { ...noting(who), explore: { runs: 25 } }))).toEqual(expected);
  });

  test('carries the argument that led to it, and is kept in the fixture as it was written', async () => {
    const questions = { id: { ask: 'Your number?', fact: 'note(who.id)' } };
    const app = project(
      agentFiles(
        agentOf('', 'id: state.who.id', { ...noting(from('customer')), questions, secrets: ['note(who.pin)'] }),
      ),
    );
    expect(listed(await check({ cwd: app.dir, update: true }))).toEqual(['secret-exposed note(who.pin)']);
    expect(JSON.parse(app.read('generated/desk/trip.json')).steps[1].args).toEqual({ who: from('customer') });
  });

  test("rests on the model if it is the transfer's free text", async () => {
    const journeys = { trip: [lookup, { tool: 'transfer', args: { name: from('customer.name') } }] };
    expect(await findingsFor(agentOf('', 'name: args.name', { journeys }))).toEqual([
      'fact-via-model lookup().customer.name',
    ]);
  });

  test.each([
    [from('client.name'), 'step 2: note takes client.name from the result of lookup, which has none. It has customer'],
    [{ $from: 'transfer' }, 'note takes an argument from transfer, which no earlier step calls.'],
    [{ $from: 'lookup', at: 'id' }, 'with no other field'],
  ])('explains the mistake in %j', async (who, message) => {
    expect(await findingsFor(agentOf('', '', noting(who)))).toEqual([expect.stringContaining(message)]);
  });
});
