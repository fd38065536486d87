import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { project } from '../support/project.js';
import { mantle, pyTool, sets, type InlineProject } from '../support/rasa.js';
import { mantleProject, returns } from './run-support.js';

const checked = (inline: InlineProject, contract: Record<string, unknown>) =>
  check({ cwd: mantleProject(inline, contract).dir, runs: 0, update: true });

const transfer = pyTool('transfer', returns('{"package": {"port": context.memory.get("port")}}'));
const desk = {
  handoff: { tool: 'transfer', package: { result: 'package' } },
  questions: { port: { ask: 'Which port?', fact: 'port' } },
};

test.each([
  ['{"ok": True}', [['fact-wrong', 8, expect.stringContaining('Write the new value to port')]]],
  ['{"error": "already chosen"}', []],
])('a tool that keeps a write-once field and answers a correction with %s', async (answer, finds) => {
  const pick = pyTool('pick(port: str)', `if context.memory.get("port"): ${returns(answer)}`, '', sets('port', 'port'));
  const { errors, findings } = await checked(
    { memory: { port: '' }, skills: { trip: { tools: [pick, transfer] } } },
    { ...desk, journeys: { usual: [{ tool: 'pick', args: { port: 'Oban' } }, 'transfer'] } },
  );
  expect([errors, findings.map(({ rule, line, message }) => [rule, line, message])]).toEqual([[], finds]);
});

test.each([
  ['Oban', []],
  ['Mull', [expect.stringContaining('sets "port" to "Mull", but the agent only ever sets it to "Oban"')]],
])('a set step gives %s for a set_memory literal', async (port, messages) => {
  const body = ':::ordered_block id=main\nsteps:\n  - id: mark\n    set_memory: { port: Oban }\n:::';
  const { errors } = await checked(
    { skills: { trip: { body, public: { port: '' }, tools: [transfer] } } },
    { ...desk, journeys: { usual: [{ set: { port } }, 'transfer'] } },
  );
  expect(errors.map(({ message }) => message)).toEqual(messages);
});

test.each([
  ['"Port: " + str(context.memory.get("port"))', 'view', []],
  ['"Port: Oban"', 'view', ['screen-not-derived']],
  ['"Port: Oban"', 'page', [expect.stringContaining('the result of transfer has no "page"')]],
])('a screen in the result: %s at %s', async (view, result, finds) => {
  const tools = [
    pyTool('pick(port: str)', sets('port', 'port')),
    pyTool('transfer', returns(`{"package": {"port": context.memory.get("port")}, "view": ${view}}`)),
  ];
  const { errors, findings } = await checked(
    { skills: { trip: { public: { port: '' }, tools } } },
    {
      ...desk,
      handoff: { ...desk.handoff, screen: { result } },
      journeys: { usual: [{ tool: 'pick', args: { port: 'Oban' } }, 'transfer'] },
    },
  );
  expect([...errors.map(({ message }) => message), ...findings.map(({ rule }) => rule)]).toEqual(finds);
});

function booking(rephrase: boolean, lines: string[] = [], contract = {}) {
  const book = pyTool('book', sets('ref', '"FER-40817"'), ...lines, returns('{"reference": "FER-40817"}'));
  const front = 'tool_constraints:\n  - book:\n      on_success: utter_booked';
  const responses = `responses:\n  utter_booked:\n    - text: Booked as {ref}.\n      metadata: { rephrase: ${rephrase} }\n`;
  return checked(
    { skills: { trip: { front, public: { ref: '' }, tools: [book] } }, files: { 'responses.yml': responses } },
    { journeys: { usual: ['book'] }, receipts: [{ tool: 'book', reference: 'reference' }], ...contract },
  );
}

test.each([
  [false, []],
  [true, [['receipt-left-to-model', expect.stringMatching(/"Booked as FER-40817\.".*Remove `rephrase: true`/)]]],
])('an on_success receipt with rephrase: %s', async (rephrase, finds) => {
  const { errors, findings } = await booking(rephrase);
  expect([errors, findings.map(({ rule, message }) => [rule, message])]).toEqual([[], finds]);
});

test('a timeout quotes only what is said while the tool runs', async () => {
  const line = 'Bear with me while I put that through for you.';
  const { findings } = await booking(false, [`await context.send("${line}")`], { voice: { limit: 1 } });
  expect(findings.map(({ rule }) => rule)).toEqual(['receipt-timeout']);
  expect(JSON.stringify(findings)).toContain(line);
  expect(JSON.stringify(findings)).not.toContain('Booked as');
});

test('the command line starts no TypeScript scanner for a Python project', () => {
  const { cli, write } = project({
    ...mantle({ skills: { trip: { public: { port: 'llm_settable: true' }, tools: [transfer] } } }),
    'node_modules/spy.cjs': 'process.on("worker", () => require("fs").writeSync(2, "SCANNER"));',
  });
  const env = { NODE_OPTIONS: '--require ./node_modules/spy.cjs' };
  expect(cli(['init'], env)).toMatchObject({ status: 0, stderr: '' });
  expect(cli(['check', '--runs', '0'], env).stderr).toBe('');
  write({ 'tools.ts': 'export const tools = {};' });
  expect(cli(['scan'], env).stderr).toContain('SCANNER');
});

test.each([
  ['in Python', 'DATA = {"pin": "4821", "branch": "4821"}'],
  ['in a data file', 'import json\nwith open("data.json") as file:\n    DATA = json.load(file)'],
])('where the right PIN is %s, its hash is a leak and an equal value is not', async (_, data) => {
  const verify = pyTool('verify(pin: str)', sets('pin', 'pin'), sets('verified', 'pin == DATA["pin"]'));
  const findingsWith = async (extra: string) => {
    const sent = `{"port": "Oban", "extra": ${extra} if context.memory.get("verified") else None}`;
    const tools = ['import hashlib', data, verify, pyTool('transfer', returns(`{"package": ${sent}}`))];
    const { errors, findings } = await checked(
      {
        skills: { trip: { public: { pin: '', verified: '' }, tools } },
        files: { 'data.json': '{ "pin": "4821", "branch": "4821" }' },
      },
      {
        handoff: desk.handoff,
        journeys: { usual: [{ tool: 'verify', args: { pin: '4821' } }, 'transfer'] },
        secrets: ['pin'],
      },
    );
    return [...errors, ...findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)];
  };
  expect(await findingsWith('hashlib.sha256(context.memory.get("pin").encode()).hexdigest()')).toEqual([
    'secret-leaked',
  ]);
  expect(await findingsWith('DATA["branch"]')).toEqual([]);
});

test('a Python branch that no run takes is a variant of the wording', async () => {
  const speaking = pyTool(
    'transfer',
    'await context.send("We will call you tomorrow." if 2 < 1 else "You are through now.")',
    returns('{"package": {"note": "Treat them well." if 2 < 1 else "As usual, please."}}'),
  );
  const { contracts } = await checked(
    { skills: { trip: { tools: [speaking] } } },
    {
      handoff: desk.handoff,
      journeys: { usual: ['transfer'] },
      wording: { line: { spoken: 'after', source: { sent: true } } },
    },
  );
  expect(contracts![0].wording).toMatchObject([
    { texts: ['You are through now.'], variants: ['We will call you tomorrow.'] },
  ]);
});
