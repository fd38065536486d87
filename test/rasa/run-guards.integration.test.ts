import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loopback } from '../run/support.js';
import { project } from '../support/project.js';
import { returns, startMantle, toolsOf } from './run-support.js';

test.each([{}, { DESKCHECK_NO_FORK: '1' }])('each run has fresh state and the same values, with %o', async (env) => {
  const head = 'import asyncio, datetime, os, random, secrets, sqlite3, time, uuid\nCALLS = []';
  const draw = [
    'CALLS.append(1); print("{}"); time.sleep(60); await asyncio.sleep(3600)',
    'db = sqlite3.connect("data.db"); db.execute("create table t (a)"); db.commit()',
    'open("notes.txt", "a").write("more")',
    'fixed = [len(CALLS), datetime.datetime.now(), datetime.date.today(), open("notes.txt").read(), os.path.exists(".env")]',
    returns('[fixed, uuid.uuid4(), random.random(), secrets.token_hex(4), list({"a", "b", "c"}), os.getcwd()]'),
  ];
  const inline = toolsOf({ draw }, head, { 'notes.txt': 'some ', '.env': 'KEY=1' });
  const [{ call, dir }, other] = [await startMantle(inline, { env }), await startMantle(inline, { env })];
  const first = await call('draw');
  expect(first[0]).toEqual([1, '2026-01-15T11:01:00', '2026-01-15', 'some more', false]);
  expect([await call('draw'), await other.call('draw')]).toEqual([first, first]);
  expect([readFileSync(join(dir, 'notes.txt'), 'utf8'), existsSync(join(dir, 'data.db'))]).toEqual(['some ', false]);
});

// Each changes something outside the project's modules, and says whether it found that change already made.
const TRACES = {
  variable: ['seen = "MODE" in os.environ', 'os.environ["MODE"] = "on"'],
  path: ['seen = "/nowhere" in sys.path', 'sys.path.append("/nowhere")'],
  logger: [
    'seen = bool(logging.getLogger("desk").handlers)',
    'logging.getLogger("desk").addHandler(logging.NullHandler())',
  ],
  patch: ['seen = shlex.quote("a") == "patched"', 'shlex.quote = lambda text: "patched"'],
  attribute: ['seen = hasattr(string.Template, "mark")', 'string.Template.mark = 1'],
  registry: ['seen = (complex, sqlite3.PrepareProtocol) in sqlite3.adapters', 'sqlite3.register_adapter(complex, str)'],
  context: ['seen = decimal.getcontext().prec == 3', 'decimal.getcontext().prec = 3'],
  thread: [
    'seen = threading.active_count() > 1',
    'threading.Thread(target=threading.Event().wait, daemon=True).start()',
  ],
  handler: ['seen = callable(signal.getsignal(signal.SIGUSR1))', 'signal.signal(signal.SIGUSR1, lambda *_: None)'],
  installed: ['import counter', 'seen = next(counter.calls) > 0'],
};

test.each(Object.entries(TRACES))('a run does not meet the %s that an earlier one left', async (_, lines) => {
  const head = 'import decimal, logging, os, shlex, signal, sqlite3, string, sys, threading';
  const { dir } = project({ 'site-packages/counter.py': 'import itertools\ncalls = itertools.count()' });
  const inline = toolsOf({ leave: [...lines, returns('seen')] }, head);
  const { call } = await startMantle(inline, { env: { PYTHONPATH: join(dir, 'site-packages') } });
  const seen = [];
  for (let run = 0; run < 5; run++) seen.push(await call('leave'));
  expect(seen).toEqual([false, false, false, false, false]);
});

test('runs that leave no trace share a process, and not their modules', async () => {
  const head =
    'import logging, os\nfrom typing import Optional\nlogging.basicConfig()\nCALLS = []\nclass Row: pass\nMaybe = Optional[Row]';
  const { call } = await startMantle(
    toolsOf({ count: ['CALLS.append(1)', returns('[len(CALLS), os.getpid()]')] }, head),
  );
  await call('count');
  const second = await call('count');
  expect([second[0], await call('count')]).toEqual([1, second]);
});

test("no write reaches the user's files, by a link or by an absolute path", async () => {
  const outside = project({ 'log.txt': 'kept' }).dir;
  const write = [
    `open("linked/log.txt", "w").write("lost"); Path("${outside}/log.txt").open("a").write(" and more")`,
    `Path("${outside}/a/b").mkdir(parents=True); sqlite3.connect("${outside}/a/b/x.db").execute("create table t (a)")`,
    returns(`Path("${outside}/log.txt").read_text()`),
  ];
  const data = project({ 'data/log.txt': 'kept' }).dir;
  const { call } = await startMantle(toolsOf({ write }, 'import sqlite3\nfrom pathlib import Path'), {}, (dir) =>
    symlinkSync(join(data, 'data'), join(dir, 'linked')),
  );
  expect([await call('write'), await call('write')]).toEqual(['kept and more', 'kept and more']);
  for (const folder of [outside, join(data, 'data')])
    expect(readFileSync(join(folder, 'log.txt'), 'utf8')).toBe('kept');
  expect(existsSync(join(outside, 'a'))).toBe(false);
});

test('requests are answered from the contract, and what it does not allow is refused', async () => {
  const [open, shut] = [await loopback(), await loopback()];
  const fetches = (url: string) => [returns(`urlopen("${url}").read()`)];
  const bodies = {
    stubbed: fetches(`https://127.0.0.1:${shut.port}/cards`),
    unstubbed: fetches(`http://127.0.0.1:${shut.port}/other`),
    allowed: fetches(`http://127.0.0.1:${open.port}/`),
    connects: [`with contextlib.suppress(OSError): socket.create_connection(("127.0.0.1", ${shut.port}))`],
    starts: ['subprocess.run(["echo"])'],
  };
  const { call } = await startMantle(
    toolsOf(bodies, 'import contextlib, socket, subprocess\nfrom urllib.request import urlopen'),
    { backend: { [`GET https://127.0.0.1:${shut.port}/cards`]: { text: 'Visa' } }, allow: [`127.0.0.1:${open.port}`] },
  );
  expect([await call('stubbed'), await call('allowed')]).toEqual(['Visa', 'real']);
  expect(await call('unstubbed')).toMatch(/^request-unstubbed: .*\/other/);
  expect(await call('connects')).toContain(`allow: ['127.0.0.1:${shut.port}']`);
  expect(await call('starts')).toContain("allow: ['exec echo']");
  expect(shut.seen.connections).toBe(0);
});

test('a tool that hangs or exits is stopped, and no process is left', async () => {
  const bodies = {
    hangs: ['while True: pass'],
    dies: ['os._exit(3)'],
    exits: ['sys.exit(2)'],
    pid: [returns('os.getppid()')],
  };
  const { call, run } = await startMantle(toolsOf(bodies, 'import os, sys'), { timeoutMs: 3000 });
  const pid = await call('pid');
  expect((await run(['pid', 'hangs'])).failure).toMatchObject({ code: 'tool-hung', step: 1 });
  const isAlive = () => process.kill(pid, 0) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  await vi.waitFor(() => expect(() => expect(isAlive()).toBe(true)).toThrow(), 5000);
  expect(await call('dies')).toBe('tool-exited: ended the process (exit code 3)');
  expect(await call('exits')).toBe('tool-exited: called sys.exit(2)');
});

test('a missing import stops only the tools that need it, and a mock stands in for it', async () => {
  const inline = toolsOf({ works: [returns('1')], engine: ['import rasa.core.agent'] }, '', {
    'skills/desk/tools/pay.py': `import acme_pay\nfrom rasa.calm_v2.tools.decorator import tool\nfrom lib.db import NAME\n@tool(description="x")\nasync def pay(): return [acme_pay.NAME, NAME]`,
    'lib/db.py': 'NAME = "real"',
    'specs/fake.py': 'NAME = "fake"',
  });
  const { call, run } = await startMantle(inline);
  expect(await call('works')).toBe(1);
  expect(await call('engine')).toMatch(/^import-missing: needs rasa\.core, which deskcheck's stand-in/);
  expect((await run(['pay'])).failure).toMatchObject({
    message: expect.stringContaining('needs acme_pay, which is not installed'),
    at: { file: './skills/desk/tools/pay.py', line: 1 },
  });
  const mocked = await startMantle(inline, { mocks: { acme_pay: './fake.py', '../lib/db.py': './fake.py' } });
  expect(await mocked.call('pay')).toEqual(['fake', 'fake']);
  await expect(startMantle(inline, { agent: { python: './none' } })).rejects.toThrow('./none cannot be started');
});
