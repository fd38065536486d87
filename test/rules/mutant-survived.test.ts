import { expect, test } from 'vitest';
import { agentFiles, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const tools =
  tool('greet', 'state.name = args.name;') +
  tool('check_pin', "state.checked = args.pin === '4821';") +
  tool(
    'transfer',
    `
    const needs = state.name ? [] : ['name'];
    send(state.name ? 'They have your name.' : 'They will ask for your name.');
    return { package: { name: state.name ?? null, checked: state.checked }, desk_still_needs_to_ask: needs };`,
  );
const journeys = {
  usual: [{ tool: 'greet', args: { name: 'Ines Okafor' } }, { tool: 'check_pin', args: { pin: '4821' } }, 'transfer'],
};
const explore = { runs: 30 };
const strict = {
  tools,
  journeys,
  explore,
  handoff: { stillNeeds: 'desk_still_needs_to_ask' },
  questions: { name: { ask: 'Your name?', fact: 'name', spokenAs: 'your name' } },
  secrets: ['check_pin(pin)'],
  wording: { closing: { spoken: 'after', source: { sent: true } } },
};

function mutate(agent) {
  const app = project(agentFiles(agent));
  const before = app.files().map(app.read);
  const { stdout, status } = app.cli(['mutate', '--json']);
  expect(app.files().map(app.read)).toEqual(before);
  expect(stdout).not.toContain('4821');
  return { ...JSON.parse(stdout), exit: status };
}

test('a contract that asks about everything kills each kind of mutant, by the rule that is meant for it', () => {
  const report = mutate(strict);
  expect(listed(report)).toEqual([]);
  expect(Object.fromEntries(report.contracts[0].mutants.map(({ kind, killedBy }) => [kind, killedBy?.[0]]))).toEqual({
    'drop-write': 'question-unanswerable',
    'rename-write': 'question-unanswerable',
    'blank-field': 'fact-lost',
    placeholder: 'fact-lost',
    'stale-value': 'fact-wrong',
    'copy-secret': 'secret-leaked',
    promise: 'promise-mismatch',
    'empty-list': 'still-needs-wrong',
  });
});

test('a contract that asks about nothing leaves survivors, each with the line that would kill it', () => {
  const { findings, exit } = mutate({ tools, journeys, explore, rules: { 'mutant-survived': 'error' } });
  const question = "questions: { name: { ask: '...?', fact: 'name', field: 'name' } }";
  expect(findings.map(({ rule, fact, message }) => [rule, fact, message.split('add to the contract: ')[1]])).toEqual([
    ...Array(5).fill(['mutant-survived', 'name', question]),
    ['mutant-survived', undefined, "wording: { closing: { spoken: 'after', source: { sent: true } } }"],
    ['mutant-survived', undefined, "handoff: { stillNeeds: 'desk_still_needs_to_ask' }"],
  ]);
  expect(findings[0].message).toContain('If no tool saved name, this contract would still pass');
  expect(exit).toBe(1);
});

test('a wrong value is killed, and a wrong label only once the contract pins it', () => {
  const args = { team: 'sales', day: '2027-03-09', account: 'AC-20931', street: '14 Quarry Lane' };
  const parameters =
    "parameters: { properties: { team: { enum: ['sales', 'repairs'] }, day: {}, account: {}, street: {} } }";
  const fates = (labels?: object, rules?: object) => {
    const asked = Object.fromEntries(Object.keys(args).map((fact) => [fact, { ask: `${fact}?`, fact }]));
    const { mutants } = mutate({
      tools:
        tool('save', 'Object.assign(state, args);', parameters) +
        tool('transfer', 'return { package: { v: 1, ...state, team: { sales: 71, repairs: 72 }[state.team] } };'),
      journeys: { usual: [{ tool: 'save', args }, 'transfer'], bare: ['transfer'] },
      questions: { ...asked, team: { ...asked.team, labels } },
      rules,
    }).contracts[0];
    const ofValues = mutants.filter(({ kind }) => /^(wrong|cut|default)-/.test(kind));
    return Object.fromEntries(
      ofValues.map(({ kind, fact, killedBy, remedy }) => [`${kind} ${fact}`, killedBy?.[0] ?? remedy]),
    );
  };
  expect(fates()).toEqual({
    'wrong-label team': "questions: { team: { ..., labels: { 'sales': 71, 'repairs': 72 } } }",
    'wrong-value day': 'fact-wrong',
    'default-answer day': "rules: { 'fact-invented': 'error' }",
    'default-answer account': "rules: { 'fact-invented': 'error' }",
    'cut-value street': "rules: { 'fact-partial': 'error' }",
  });
  expect(
    Object.values(fates({ sales: 71, repairs: 72 }, { 'fact-invented': 'error', 'fact-partial': 'error' })),
  ).toEqual(['fact-wrong', 'fact-wrong', 'fact-invented', 'fact-invented', 'fact-partial']);
});

test('a mutant that is never reached, or that hangs, is counted apart', () => {
  const waiting = tools.replace('const needs', 'while (!state.name); const needs');
  const { mutants } = mutate({ ...strict, tools: waiting, explore: { runs: 0 }, timeoutMs: 3000 }).contracts[0];
  expect(mutants.filter(({ status }) => status !== 'killed').map(({ kind, status }) => `${kind} ${status}`)).toEqual([
    'drop-write timed-out',
    'rename-write timed-out',
    'promise survived',
    'empty-list not-reached',
  ]);
});

test('with nothing to break, mutate is not a pass', () => {
  const report = mutate({
    tools: tool('transfer', 'return { package: { queue: 1 } };'),
    journeys: { usual: ['transfer'] },
  });
  expect({ exit: report.exit, codes: report.errors.map(({ code }) => code) }).toEqual({
    exit: 2,
    codes: ['nothing-checked'],
  });
});

const banking = {
  tools:
    tool('move', 'state.postcode = args.code.trim().toUpperCase();') +
    tool('set_bank', "state.iban = args.account.replaceAll(' ', '');") +
    tool('transfer', 'return { package: { postcode: state.postcode, payout: state.iban?.slice(-4) } };'),
  journeys: {
    usual: [
      { tool: 'move', args: { code: ' sw1a 1aa' } },
      { tool: 'set_bank', args: { account: 'DE89 3704 0044 0532 0130 00' } },
      'transfer',
    ],
  },
  secrets: ['iban'],
  reveals: { iban: ['payout'] },
};

test('an argument and its tidied key are one fact, and a copy of a secret is none', () => {
  const facts = mutate(banking).contracts[0].mutants.map(({ kind, fact }) => (kind === 'copy-secret' ? kind : fact));
  expect([...new Set(facts)]).toEqual(['postcode', 'copy-secret']);
});

test('the text has one block for each fact', () => {
  const { stdout } = project(agentFiles(banking)).cli(['mutate']);
  expect(stdout.split('\n\n').filter((block) => block.startsWith('warning mutant-survived'))).toMatchInlineSnapshot(`
    [
      "warning mutant-survived  desk  specs/desk.contract.ts
      This contract would still pass, and the customer would be the first to notice, if postcode broke in any of these ways:
      - no tool saved postcode
      - postcode were saved under another name
      - the package left postcode blank
      - the package held a placeholder for postcode
      To catch it, add to the contract: questions: { postcode: { ask: '...?', fact: 'postcode', field: 'postcode' } }",
    ]
  `);
});
