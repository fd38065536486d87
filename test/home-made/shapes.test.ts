import { describe, expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const trip = {
  journeys: { trip: [{ tool: 'pickPort', args: { port: 'Harwich' } }, 'transfer'] },
  handoff: { tool: 'transfer', package: { result: [] } },
  questions: { port: { ask: 'Which port?', fact: 'pickPort(port)' } },
};
const LOST = ['fact-lost pickPort(port)'];

async function findings(files, agent, more = {}) {
  const contract = { ...trip, agent: { framework: 'plain', ownProcess: true, ...agent }, ...more };
  const app = project({ ...files, 'specs/desk.contract.ts': `export default ${JSON.stringify(contract)};` });
  return listed(await check({ cwd: app.dir }));
}

describe('tools that are loaded by a computed path', () => {
  const agent = { module: '../bot.js', dispatch: 'handlers' };
  const files = (sends, load = 'require(`./functions/${name}`)') => ({
    'bot.js': `const handlers = {};\nfor (const name of ['pickPort', 'transfer']) handlers[name] = ${load};`,
    'call.js': 'module.exports = {};',
    'functions/pickPort.js': "module.exports = ({ port }) => void (require('../call').port = port);",
    'functions/transfer/index.js': `module.exports = { transfer: () => ({ port: require('../../call').${sends} ?? null }) };`,
    'functions/transfer.test.js': 'not JavaScript at all',
  });

  test.each([
    'require(`./functions/${name}`)',
    "require('./functions/' + name)",
    "require(require('path').join(__dirname, 'functions', name))",
  ])('are found by %s', async (load) => {
    expect(await findings(files('port', load), agent)).toEqual([]);
    expect(await findings(files('harbour', load), agent)).toEqual(LOST);
  });

  test('can be mocked', async () => {
    const fake = { 'specs/fake.js': 'module.exports = () => {};' };
    const mocks = { '../functions/pickPort.js': './fake.js' };
    expect(await findings({ ...files('port'), ...fake }, agent, { mocks })).toEqual(LOST);
  });

  test('may be TypeScript that is imported by its compiled name', async () => {
    const typed = {
      'bot.ts':
        'const call = {};\nexport const run = async (name, args) => (await import(`./tools/${name}.js`)).default(args, call);',
      'tools/pickPort.ts': 'export default ({ port }: { port: string }, call) => void (call.port = port);',
      'tools/transfer.ts': 'export default (_, call) => ({ ...call });',
    };
    expect(await findings(typed, { module: '../bot.ts', dispatch: 'run' })).toEqual([]);
  });
});

describe('a class', () => {
  const bot = (sends, constructor = '') => ({
    'bot.ts': `export class Bot {
      call = {};
      ${constructor}
      run(name, args) { return name === 'pickPort' ? void (this.call.port = args.port) : { port: this.call.${sends} ?? null }; }
    }`,
  });

  test.each([{ dispatch: 'Bot.run' }, { export: 'Bot', dispatch: 'run' }])('is built for %o', async (named) => {
    expect(await findings(bot('port'), { module: '../bot.ts', ...named })).toEqual([]);
    expect(await findings(bot('harbour'), { module: '../bot.ts', ...named })).toEqual(LOST);
  });

  test('has one instance for the dispatcher and the store', async () => {
    const questions = { port: { ask: 'Which port?', fact: 'port' } };
    const agent = { module: '../bot.ts', dispatch: 'Bot.run', store: 'Bot.call' };
    expect(await findings(bot('port'), agent, { questions })).toEqual([]);
  });

  test('that needs arguments is told where to get them', async () => {
    const files = bot('port', 'constructor(log) { log.info("up"); }');
    expect(await findings(files, { module: '../bot.ts', dispatch: 'Bot.run' })).toEqual([
      expect.stringMatching(/new Bot\(\) threw: .*\n.*agent\.export/),
    ]);
  });
});

test.each([
  ['function end(data) {}', 'module.exports = { run };'],
  ['const end = (data) => {};', 'module.exports = { run, end };'],
  ['const end = (data) => {};', 'export { run };'],
])('a package is seen in a call inside the module: %s %s', async (declaration, exports) => {
  const files = (sends) => ({
    'bot.js': `const call = {};\n${declaration}
      const run = (name, args) => void (name === 'pickPort' ? (call.port = args.port) : end({ port: call.${sends} ?? null }));\n${exports}`,
  });
  const agent = { module: '../bot.js', dispatch: 'run' };
  const handoff = { tool: 'transfer', package: { call: '../bot.js#end' } };
  expect(await findings(files('port'), agent, { handoff })).toEqual([]);
  expect(await findings(files('harbour'), agent, { handoff })).toEqual(LOST);
});

test('a misspelt name is not blamed on a warm-up that the agent survived', async () => {
  const files = {
    'bot.ts': "import { Index } from 'absent';\ntry { new Index(); } catch {}\nexport const run = () => {};",
  };
  expect(await findings(files, { module: '../bot.ts', dispatch: 'runn' })).toEqual([
    expect.stringContaining('has no "runn". Did you mean "run"?'),
  ]);
});
