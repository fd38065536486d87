import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tool } from '../support/agent.js';
import { each, outcomesOf, startAgent } from './support.js';

const agent = {
  tools: `import fs, { writeFileSync } from 'node:fs'; import fsp from 'node:fs/promises'; import os from 'node:os';
    import { promisify } from 'node:util'; import { pipeline } from 'node:stream/promises';
    const text = (file) => fs.readFileSync(file, 'utf8'), root = __dirname + '/..';`,
  files: { 'data/old.txt': 'old', 'data/deep/kept.txt': 'kept' },
};

async function leavesProjectAlone(bodies: Record<string, string>) {
  const { outcomes, files, read } = await outcomesOf(bodies, agent);
  expect(files()).toEqual(['agent/tools.ts', 'data/deep/kept.txt', 'data/old.txt', 'specs/desk.contract.ts']);
  expect([read('data/old.txt'), read('data/deep/kept.txt')]).toEqual(['old', 'kept']);
  return outcomes;
}

test('each way of writing a file goes to scratch, and can be read back', async () => {
  const ways = {
    sync: `writeFileSync(file, 'new')`,
    callback: `await promisify(fs.writeFile)(file, 'new')`,
    promises: `await fsp.writeFile(file, 'new')`,
    append: `await fsp.appendFile(file, 'ne'); fs.appendFileSync(file, 'w')`,
    stream: `await pipeline(['new'], fs.createWriteStream(file))`,
    descriptor: `const fd = fs.openSync(file, 'w'); fs.writeSync(fd, 'new'); fs.closeSync(fd)`,
    handle: `const handle = await fsp.open(file, 'a'); await handle.write('new'); await handle.close()`,
    renamed: `writeFileSync('draft', 'new'); await fsp.rename('draft', file)`,
    copied: `const dir = fs.mkdtempSync(os.tmpdir() + '/a-'); writeFileSync(dir + '/a', 'new'); fs.copyFileSync(dir + '/a', file)`,
  };
  const places = [
    `'data/new.txt'`,
    `root + '/data/new.txt'`,
    `process.cwd() + '/data/new.txt'`,
    `new URL('../data/new.txt', import.meta.url)`,
  ];
  const bodies = Object.fromEntries(
    Object.entries(ways).flatMap(([name, write]) =>
      places.map((place, at) => [
        name + at,
        `const file = ${place}, before = fs.existsSync(file); ${write}; return [before, text('data/new.txt'), await fsp.readFile(file, 'utf8')]`,
      ]),
    ),
  );
  expect(await leavesProjectAlone(bodies)).toEqual(each(bodies, [false, 'new', 'new']));
});

test("a tool sees its changes to the project's files, and the project does not", async () => {
  expect(
    await leavesProjectAlone({
      append: `fs.appendFileSync('data/old.txt', '+'); return text('data/old.txt')`,
      truncate: `await fsp.truncate(root + '/data/old.txt', 1); return text('data/old.txt')`,
      unlink: `fs.unlinkSync(root + '/data/old.txt'); return [fs.existsSync('data/old.txt'), fs.readdirSync('data')]`,
      rm: `await fsp.rm(root + '/data', { recursive: true }); return fs.existsSync('data/deep/kept.txt')`,
      remade: `fs.rmSync('data', { recursive: true }); fs.mkdirSync('data'); return fs.readdirSync('data')`,
      mkdir: `fs.mkdirSync(root + '/a/b', { recursive: true }); writeFileSync('a/b/c', 'c'); return [await fsp.readdir('a/b'), fs.statSync('a').isDirectory()]`,
      listed: `writeFileSync('data/new.txt', ''); return [await promisify(fs.readdir)('data'), fs.readdirSync('data', { withFileTypes: true }).map((entry) => entry.isFile())]`,
      moved: `fs.renameSync(root + '/data', root + '/moved'); return [text('moved/deep/kept.txt'), fs.existsSync('data')]`,
      cp: `await fsp.cp('data', root + '/copy', { recursive: true }); fs.cpSync('copy', 'again', { recursive: true }); return text('again/deep/kept.txt')`,
      exists: `writeFileSync('made', ''); return [await promisify(fs.exists)(root + '/made'), fs.realpathSync.native('data/old.txt')]`,
      noFolder: `return fsp.writeFile('absent/a', '').catch((error) => error.code)`,
      exclusive: `return fsp.writeFile('data/old.txt', '', { flag: 'wx' }).catch((error) => error.code)`,
      home: `writeFileSync(os.homedir() + '/.cache', 'a'); return text(os.homedir() + '/.cache')`,
      untouched: `return [text('data/old.txt'), fs.readdirSync('data')]`,
    }),
  ).toEqual({
    append: 'old+',
    truncate: 'o',
    unlink: [false, ['deep']],
    rm: false,
    remade: [],
    mkdir: [['c'], true],
    listed: [
      ['deep', 'new.txt', 'old.txt'],
      [false, true, true],
    ],
    moved: ['kept', false],
    cp: 'kept',
    exists: [true, './data/old.txt'],
    noFolder: 'ENOENT',
    exclusive: 'EEXIST',
    home: 'a',
    untouched: ['old', ['deep', 'old.txt']],
  });
});

test('no write follows a link to a real file, and the tool sees its links as links', async () => {
  const both = `return [text('data/old.txt'), text(link)]`;
  const bodies = {
    real: `const link = 'data/latest'; fs.appendFileSync(link, '+'); ${both}`,
    made: `const link = 'made'; fs.symlinkSync(root + '/data/old.txt', link); fs.appendFileSync(link, '+'); ${both}`,
    relative: `const link = 'data/deep/up'; await fsp.symlink('../old.txt', link); await fsp.appendFile(link, '+'); ${both}`,
    folder: `const link = 'all/old.txt'; await promisify(fs.symlink)(root + '/data', 'all'); fs.appendFileSync(link, '+'); ${both}`,
    copied: `const link = 'work/latest'; fs.cpSync('data', 'work', { recursive: true }); fs.appendFileSync(link, '+'); ${both}`,
    moved: `const link = 'newest'; await fsp.rename('data/latest', link); fs.appendFileSync(link, '+'); ${both}`,
    hard: `const link = 'hard'; fs.linkSync('data/old.txt', link); fs.appendFileSync(link, '+'); ${both}`,
  };
  const others = {
    looked: `fs.symlinkSync('data/old.txt', 'a'); return [fs.readlinkSync('a'), (await fsp.lstat('a')).isSymbolicLink(), fs.statSync('a').size]`,
    unlinked: `fs.unlinkSync('data/latest'); return [fs.existsSync('data/latest'), text('data/old.txt')]`,
    replaced: `writeFileSync('a', 'new'); fs.renameSync('a', 'data/latest'); return [text('data/latest'), text('data/old.txt')]`,
    taken: `return fsp.symlink('a', 'data/old.txt').catch((error) => error.code)`,
  };
  const tools = Object.entries({ ...bodies, ...others }).map(([name, body]) => tool(name, body));
  const { call, dir, read, files } = await startAgent({ ...agent, tools: agent.tools + tools.join('') });
  symlinkSync(join(dir, 'data/old.txt'), join(dir, 'data/latest'));
  const before = files();
  for (const name of Object.keys(bodies)) expect([name, await call(name)]).toEqual([name, ['old+', 'old+']]);
  expect(await Promise.all(Object.keys(others).map((name) => call(name)))).toEqual([
    ['data/old.txt', true, 3],
    [false, 'old'],
    ['new', 'old'],
    'EEXIST',
  ]);
  expect([files(), read('data/old.txt'), read('data/latest')]).toEqual([before, 'old', 'old']);
});

test('a way of writing that the guards do not know is refused, and a careful write still works', async () => {
  const refused = expect.stringMatching(/^write-refused: tried to write a real file/);
  expect(
    await leavesProjectAlone({
      report: `process.report.writeReport(root + '/data/old.txt')`,
      heap: `(await import('node:v8')).writeHeapSnapshot(root + '/heap.json')`,
      synced: `const fd = fs.openSync('a', 'w'); fs.writeSync(fd, 'a'); fs.fchmodSync(fd, 0o600); await promisify(fs.fsync)(fd); return text('a')`,
      handled: `const file = await fs.promises.open('a', 'w'); await file.write('a'); await file.chmod(0o600); await file.close(); return text('a')`,
      flushed: `writeFileSync('a', 'a', { flush: true }); return text('a')`,
      printed: `writeFileSync('/dev/stdout', 'a'); return 'done'`,
    }),
  ).toEqual({ report: refused, heap: refused, synced: 'a', handled: 'a', flushed: 'a', printed: 'done' });
});
