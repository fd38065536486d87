import { describe, expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { gated, pyTool, sets, type InlineProject } from '../support/rasa.js';
import { mantleProject, returns, startMantle } from './run-support.js';

const IMPORTS = 'from rasa.mantle.tools.decorator import *\nfrom rasa.mantle.tools.result import *\n';
const transfer = pyTool('transfer', returns('{"package": {"port": context.memory.get("trip.port")}}'));
const trip = { public: { port: 'llm_settable: true' } };
const told = { set: { port: 'Oban' } };

async function checked(inline: InlineProject, steps: unknown[] = [told, 'transfer']) {
  const { dir } = mantleProject(inline, {
    journeys: { usual: steps },
    handoff: { tool: 'transfer', package: { result: 'package' } },
    questions: { port: { ask: 'Which port?', fact: 'port' } },
  });
  const { errors, findings } = await check({ cwd: dir, runs: 0, update: true });
  return { errors, found: [...errors.map(({ code }) => code), ...findings.map(({ rule }) => rule)] };
}

describe('a gate', () => {
  const behind = (front: string, more = {}) => ({
    skills: { trip: { ...trip, ...more }, desk: { front, public: { reason: '' }, tools: [transfer] } },
    files: { 'agent.yml': 'agent:\n  id: ferry\ntool_timeout: 30\n' },
  });

  test.each([
    ['memory.trip.port and agent.tool_timeout > 5 and agent.id == "ferry"', []],
    ['memory.trip.port and agent.tool_timeout > 50', ['gate-closed']],
    ['memory.trip.port and len(memory.trip.port) > 2', ['gate-undecided']],
    ['memory.desk.reason and len(memory.trip.port) > 2', ['gate-unreachable']],
    ['{ memory.trip.port: true }', ['gate-undecided']],
  ])('on a tool: %s', async (requires, finds) => {
    expect((await checked(behind(gated('transfer', requires)))).found).toEqual(finds);
  });

  test('that is undecided is named, and a step can force it', async () => {
    const inline = behind(gated('transfer', 'len(memory.trip.port) > 2'));
    expect((await checked(inline)).errors[0].message).toContain('what transfer requires at skills/desk/skill.md:6');
    expect((await checked(inline, [told, { tool: 'transfer', force: true }])).found).toEqual([]);
  });

  test.each([
    ['memory.trip.port != "Mull"', {}, []],
    ['memory.trip.port == "Mull"', {}, ['gate-closed']],
    ['memory.trip.port == "Mull"', { body: 'Then use @skill.desk.' }, ['gate-undecided']],
  ])('on a skill: %s, with %j', async (requires, more, finds) => {
    expect((await checked(behind(`requires: ${requires}`, more))).found).toEqual(finds);
  });

  test('on a skill is asked once in a run, and chooses among those that share a tool', async () => {
    const { run } = await startMantle({
      memory: { known: '' },
      shared: [pyTool('look')],
      skills: {
        account: { front: 'requires: memory.project.known\nimport_tools: [look]' },
        help: { front: 'import_tools: [look]' },
        sign: { front: 'requires: not memory.project.known', tools: [pyTool('sign', sets('known')), pyTool('greet')] },
      },
    });
    expect((await run(['look', 'sign', 'greet'])).failure).toBeUndefined();
    expect((await run([{ tool: 'look', skill: 'account' }])).failure?.code).toBe('gate-closed');
    expect((await run(['sign', 'complete', 'greet'])).failure?.code).toBe('gate-closed');
  });
});

describe('a tool', () => {
  const WRAPS = 'import functools\ndef logged(f): return functools.wraps(f)(lambda **args: f(**args))';

  test.each([
    ['that is not async', [transfer.replace('async def', 'def')], ['tool-invalid']],
    ['that is async under a plain wrapper', [WRAPS, transfer.replace('async def', '@logged\nasync def')], []],
  ])('%s', async (_, tools, finds) => {
    expect((await checked({ skills: { trip, desk: { tools } } })).found).toEqual(finds);
  });

  test.each([
    ['tools/calls.py', undefined, []],
    ['tools/phone/calls.py', undefined, ['no-tools']],
    ['tools/phone/calls.py', [pyTool('hold')], ['contract-invalid']],
  ])('in %s, beside %j', async (path, tools, finds) => {
    const files = { [`skills/desk/${path}`]: `${IMPORTS}${transfer}\n` };
    const { found, errors } = await checked({ skills: { trip, desk: tools ? { tools } : {} }, files });
    expect(found).toEqual(finds);
    for (const { message } of errors) expect(message).toContain(`skills/desk/${path}:4`);
  });

  test('in a nested file is offered if a tool file imports it', async () => {
    const files = { 'tools/phone/calls.py': `${IMPORTS}${transfer}\n` };
    const shared = ['from tools.phone.calls import transfer'];
    const skills = { trip, desk: { front: 'import_tools: [transfer]' } };
    expect((await checked({ skills, shared, files })).found).toEqual([]);
  });
});

describe('a skill that is entered again', () => {
  const look = pyTool('look', returns('[context.memory.get("port"), context.memory.get("tries")]'));
  const ferry = (own = {}, other = {}) => ({
    skills: {
      trip: {
        public: { port: 'llm_settable: true', tries: 'initial_value: 0, llm_settable: true' },
        tools: [look],
        ...own,
      },
      desk: { tools: [pyTool('hold'), transfer], ...other },
    },
  });
  const [KEPT, RESET] = [
    ['Oban', 2],
    [null, 0],
  ];
  const filled = { set: { port: 'Oban', tries: 2 } };

  test.each([
    ['after an interruption', ferry(), [filled, 'hold'], KEPT],
    ['after complete', ferry(), [filled, 'complete'], RESET],
    ['after complete, by a set step', ferry(), [filled, 'complete', { set: { port: 'Mull' } }], ['Mull', 0]],
    ['after its complete_when held', ferry({ front: 'complete_when: memory.trip.port' }), [filled, 'hold'], RESET],
    ['before that holds', ferry({ front: 'complete_when: memory.trip.tries > 2' }), [filled, 'hold'], KEPT],
    ['after its caller went on', ferry({}, { body: 'Use @skill.trip.' }), ['hold', filled, 'hold'], RESET],
    ['after a skill that it called', ferry({ body: 'Use @skill.desk.' }), [filled, 'hold'], KEPT],
  ])('%s', async (_, inline, steps, seen) => {
    const trace = await (await startMantle(inline)).run([...steps, 'look']);
    expect(trace.steps.at(-1).result).toEqual(seen);
  });

  test("has its tools' gates asked of the reset fields", async () => {
    const { run } = await startMantle(ferry({ front: gated('look', 'memory.trip.port') }));
    expect((await run([told, 'hold', 'look'])).failure).toBeUndefined();
    expect((await run([told, 'complete', 'look'])).failure?.code).toBe('gate-closed');
  });

  test.each([
    [[told, 'complete', 'transfer'], []],
    [[told, 'complete', 'look', 'transfer'], ['question-unanswerable']],
  ])('and the desk, in %j', async (steps, finds) => {
    const inline = ferry({ ...trip, tools: [pyTool('look')] });
    expect((await checked(inline, steps)).found).toEqual(finds);
  });
});
