import { expect, test } from 'vitest';
import { spokenIn } from '../../harness/notation/effects.js';
import { check } from '../../harness/commands/check.js';
import { gets, pyTool, sets } from '../support/rasa.js';
import { mantleProject, returns, startMantle, toolsOf } from './run-support.js';

test('memory is scoped, and a refused write fails the call and not the journey', async () => {
  const inline = {
    memory: { member: '' },
    skills: {
      sign: {
        private: { pin: '' },
        public: { tries: 'initial_value: 0' },
        tools: [pyTool('sign', sets('pin'), sets('member'))],
      },
      desk: { tools: [pyTool('look', gets('pin'), gets('tries'), returns('context.memory.get("sign.tries")'))] },
    },
  };
  const { start, steps } = await (await startMantle(inline)).run(['sign', 'sign', 'look']);
  expect(start).toEqual({ tries: 0 });
  expect(steps.map(({ result }) => result)).toEqual([
    { ok: true },
    { error: expect.stringContaining('AlreadySet') },
    0,
  ]);
  expect(steps.flatMap(({ refused = [] }) => refused.map(({ key, cause }) => `${key} ${cause}`))).toEqual([
    'member write-once',
    'pin private',
    'tries foreign',
  ]);
  const flat = await (await startMantle(inline, { agent: { memory: 'flat' } })).run(['sign', 'sign', 'look']);
  expect(flat.steps.map(({ refused }) => refused)).toEqual([undefined, undefined, undefined]);
});

test('arguments are checked and converted by their hints', async () => {
  const name = 'book(day: date, deck: Literal["top", "low"], size: Size, seats: Optional[int] = None)';
  const head = 'import enum\nfrom datetime import date\nfrom typing import *\nSize = enum.Enum("Size", {"BIG": "big"})';
  const { call, runner } = await startMantle(toolsOf({ [name]: [returns('[day.year, size.name, seats]')] }, head));
  const args = { day: '2026-03-01', deck: 'top', size: 'big' };
  expect(await call('book', args)).toEqual([2026, 'BIG', null]);
  expect(await call('book', { ...args, deck: 'side' })).toMatch(/^arguments-invalid: does not take this deck/);
  expect(await runner.describe()).toMatchObject({
    tools: [{ limit: 10, schema: { properties: { day: { format: 'date' } }, required: ['day', 'deck', 'size'] } }],
  });
});

test('gates, confirmations, responses and the steps after a tool are taken as the engine takes them', async () => {
  const front = `tool_constraints:
  - book:
      requires: session.trip.port
      requires_confirmation: { enabled: true, utter_for_confirmation: utter_ask, utter_on_user_denial: utter_no }
      on_success: utter_done`;
  const body = ':::ordered_block id=a\nsteps:\n  - execute_tool: book\n  - set_memory: { booked: true }\n:::';
  const tools = [
    pyTool(
      'book',
      sets('code', '"B-7"'),
      'context.send("lost")',
      returns('[type(e).__name__ for e in context.events[-3:-1]]'),
    ),
    pyTool('run_after_setting_port', `if context.memory.get("port") == "Mars": ${returns('{"error": "no"}')}`),
  ];
  const responses = { utter_ask: 'To {port}?', utter_no: 'Left.', utter_done: 'It is {session.trip.code}.' };
  const fields = { port: 'llm_settable: true', code: '', booked: '' };
  const { run } = await startMantle({ skills: { trip: { front, body, tools, responses, public: fields } } });
  expect((await run([{ set: { port: 'Mars' } }, 'book'])).failure?.code).toBe('gate-closed');
  const { steps, ledger } = await run([{ set: { port: 'Oban' } }, { tool: 'book', confirm: false }, 'book']);
  expect(steps.slice(1)).toMatchObject([
    { asked: 'To Oban?', result: { status: 'declined' } },
    { result: ['BotUttered', 'UserUttered'], writes: { code: 'B-7', booked: true } },
  ]);
  expect([1, 2].map((step) => spokenIn({ ledger }, step))).toEqual([['Left.'], ['It is B-7.']]);
});

test.each([
  [{ call: '../lib/desk.py#deliver' }, 'port', []],
  [{ file: 'out.json' }, 'port', []],
  [{ file: '../out.json' }, 'boat', ['fact-lost']],
])('a whole check sees the package at %o, when it reads %s', async (source, key, rules) => {
  const desk = `import dataclasses, json
@dataclasses.dataclass
class Package:
    port: str | None
def deliver(package): open("out.json", "w").write(json.dumps(dataclasses.asdict(package)))
def screen(package: Package): return f"Port: {package.port}"`;
  const tools = [
    'from lib.desk import Package, deliver',
    pyTool('pick(port: str)', sets('port', 'port'), sets('boat', '"Isla"')),
    pyTool('transfer', `deliver(Package(context.memory.get("${key}")))`),
  ];
  const { dir } = mantleProject(
    { skills: { trip: { public: { port: '', boat: '' }, tools } }, files: { 'lib/desk.py': desk } },
    {
      journeys: { usual: [{ tool: 'pick', args: { port: 'Oban' } }, 'transfer'] },
      handoff: { tool: 'transfer', package: source, screen: { module: '../lib/desk.py', export: 'screen' } },
      questions: { port: { ask: 'Which port?', fact: 'port' } },
      internal: { boat: 'There is one' },
      rules: { 'handoff-anonymous': 'off' },
      explore: { runs: 10 },
    },
  );
  const { errors, findings } = await check({ cwd: dir, update: true });
  expect([errors, findings.map(({ rule }) => rule)]).toEqual([[], rules]);
});

test("a Python tool's effects are in the ledger, each with its line", async () => {
  const tools = [
    'import logging, urllib.request',
    pyTool(
      'transfer',
      'print("sending")',
      'logging.getLogger(__name__).info("logged")',
      'await context.send("Hold on.")',
      'urllib.request.urlopen(urllib.request.Request("https://desk.example/t", b"{}", {"X-Call": "CA1"}))',
      'with open("sent.txt", "w") as file: file.write("Oban")',
    ),
  ];
  const { run } = await startMantle(
    { skills: { trip: { tools } } },
    { backend: { 'POST https://desk.example/t': {} } },
  );
  const { ledger } = await run(['transfer']);
  const first = ledger[0].at.line;
  expect(
    ledger.slice(0, -1).map(({ kind, at, payload, headers }) => [kind, at.file, at.line - first, payload, headers]),
  ).toEqual(
    [
      ['print', 'sending\n'],
      ['print', 'logged\n'],
      ['speech', 'Hold on.'],
      ['request', {}, { 'x-call': 'CA1' }],
      ['file', 'Oban'],
    ].map(([kind, payload, headers], at) => [kind, './skills/trip/tools.py', at, payload, headers]),
  );
});

test.each([
  ['Caller gave PIN 739154 and wants a person.', ['secret-leaked']],
  ['Caller wants a person.', []],
])('a field that the model sets to "%s"', async (reason, rules) => {
  const tools = [
    pyTool('check_pin(pin: str)'),
    pyTool('transfer', 'return ToolResult(llm_response={"package": {"reason": context.memory.get("reason")}})'),
  ];
  const { dir } = mantleProject(
    { skills: { trip: { public: { reason: 'llm_settable: true' }, tools } } },
    {
      journeys: { usual: [{ tool: 'check_pin', args: { pin: '739154' } }, { set: { reason } }, 'transfer'] },
      handoff: { tool: 'transfer', package: { result: 'package' } },
      questions: { reason: { ask: 'What is it about?', fact: 'reason' } },
      secrets: ['check_pin(pin)'],
      explore: { runs: 0 },
    },
  );
  const { errors, findings } = await check({ cwd: dir, update: true });
  expect([errors, findings.map(({ rule }) => rule)]).toEqual([[], rules]);
});
