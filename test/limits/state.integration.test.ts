import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { mantleProject, returns } from '../rasa/run-support.js';
import { pyTool } from '../support/rasa.js';
import { CHARACTERS, FLOOD, keeping, messages, NESTING, refusal, sessionOf, VALUES } from './support.js';

/** The same agent as `keeping` gives, in Python. */
function keepingInPython(...lines: string[]) {
  const tools = [
    pyTool('load(name: str)', 'context.memory.set("name", name)', ...lines),
    pyTool('transfer', returns('{"package": {"name": context.memory.get("name")}}')),
  ];
  const { journeys, questions, internal } = keeping('');
  const handoff = { tool: 'transfer', package: { result: 'package' } };
  return mantleProject(
    { skills: { desk: { tools, public: { name: '', extra: '' } } } },
    { journeys, questions, internal, handoff, explore: { runs: 0 } },
  );
}

test('a Python session that is not JSON is recorded as far as it can be seen', async () => {
  const repo = keepingInPython(
    'class Closed:',
    '    def model_dump(self): raise OSError("closed")',
    'extra = {"set": {2}, "nan": float("nan"), "bytes": b"hi", "client": Closed(), "__proto__": {"a": 1}}',
    'extra["self"] = extra',
    'context.memory.set("extra", extra)',
  );
  expect(JSON.stringify((await sessionOf(repo)).extra)).toBe(
    '{"set":[2],"nan":null,"bytes":"hi","client":null,"__proto__":{"a":1},"self":null}',
  );
});

test.each([
  ['deep nesting', ['a = 1', 'for _ in range(5000): a = {"a": a}', 'context.memory.set("extra", a)'], NESTING],
  ['shared parts', ['a = 1', 'for _ in range(50): a = [a, a]', returns('{"a": a}')], VALUES],
  ['a 50 MB text', ['context.memory.set("extra", "a" * 50_000_000)'], CHARACTERS],
  ['no end of messages', ['while True: await context.send("Hello")'], FLOOD],
])('a Python tool that gives %s is refused', async (_, lines, cause) => {
  expect(messages(await check({ cwd: keepingInPython(...lines).dir }))).toEqual(refusal(cause));
});

test("a flood on Python's standard output and error goes nowhere", async () => {
  const python = keepingInPython('import sys', 'for out in (sys.stdout, sys.stderr): out.write("noise" * 2_000_000)');
  expect(await sessionOf(python)).toMatchObject({ name: 'Ada Obi' });
});
