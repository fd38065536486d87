import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { REPORTERS } from '../../harness/cli/reporters.js';
import { frameworks } from '../../harness/frameworks/index.js';
import { check } from '../../harness/index.js';
import { agentFiles, listed, type Agent } from '../support/agent.js';
import { OLDER, PACKAGES, project, REPO } from '../support/project.js';

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const find = { tool: 'find', args: { order: 'ZK-4471' } };

const agentOf = (framework, tools: string): Agent => ({
  agent: { framework, module: '../agent/tools.ts' },
  tools: `import { z } from 'zod';\n${tools}`,
  journeys: { call: [find, 'transfer'] },
  questions: { order: { ask: 'Which order?', fact: 'find(order)' } },
});

/** Tools that are bare objects, with their schemas under this key. */
const bare = (key: string) => `let kept;
  export const find = { ${key}: z.object({ order: z.string() }), execute: async ({ order }) => void (kept = order) };
  export const transfer = { ${key}: z.object({}), execute: async () => ({ package: { order: kept } }) };`;

/** A project in which a real package calls itself by another version. */
function relabelled(agent: Agent, sdks: string, name: string, version: string) {
  const app = project(agentFiles(agent), sdks);
  rmSync(join(app.dir, 'node_modules', name.split('/')[0]));
  app.write({
    [`node_modules/${name}/package.json`]: JSON.stringify({ name, version, type: 'module' }),
    [`node_modules/${name}/index.js`]: `export * from ${JSON.stringify(join(sdks, name, 'dist/index.js'))};`,
  });
  return app;
}

test.each(frameworks.filter(({ source }) => source?.packages.length))(
  'the tested versions of $name are those that the tests install and the manual lists',
  ({ name: framework, sdks = [] }) => {
    const installed = [OLDER, PACKAGES].flatMap((modules) =>
      Object.keys(manifestIn(join(modules, '..')).dependencies).map((name) => manifestIn(join(modules, name))),
    );
    const minorsOf = (name) => installed.flatMap((one) => (one.name === name ? /^\d+\.\d+/.exec(one.version)![0] : []));
    expect(sdks.length).toBeGreaterThan(0);
    for (const { name, tested, least } of sdks)
      expect(tested.toSorted()).toEqual(
        minorsOf(name)
          .filter((minor) => !least || minor.localeCompare(least, 'en', { numeric: true }) >= 0)
          .sort(),
      );
    const row = readFileSync(join(REPO, 'docs/frameworks/README.md'), 'utf8')
      .split('\n')
      .find((line) => line.startsWith(`| [\`${framework}\`]`))!;
    expect(
      row
        .split('|')
        .slice(3, 5)
        .map((cell) => cell.trim()),
    ).toEqual([
      sdks.map(({ name, tested }) => `\`${name}\` ${tested.join(', ')}`).join('; '),
      sdks.flatMap(({ least }) => (least ? `Before ${least}` : [])).join('; '),
    ]);
  },
);

describe('a version that no test covers', () => {
  const NOTE =
    'ai 7.10.2 is installed, and deskcheck is tested with 4.3, 5.0, 6.0, 7.1, so a run may differ from production';

  test.each([
    ['imports', "import 'ai';"],
    ['does not import', ''],
  ])('is named in every report of a sound agent that %s it', async (_, line) => {
    const { dir: cwd } = relabelled(agentOf('ai-sdk', line + bare('inputSchema')), PACKAGES, 'ai', '7.10.2');
    const report = await check({ cwd, update: true });
    expect([report.status, ...listed(report)]).toEqual(['passed']);
    expect(report.contracts![0].untested).toEqual([
      { name: 'ai', version: '7.10.2', tested: ['4.3', '5.0', '6.0', '7.1'] },
    ]);
    for (const name of ['text', 'markdown', 'html'])
      expect((await REPORTERS[name](report, { output: 'report' })).replace(/\\|<wbr>/g, '')).toContain(NOTE);
  });

  test('is named when a step fails', async () => {
    const agent = agentOf('ai-sdk', bare('inputSchema').replace('void (kept = order)', 'order.a.b'));
    const { errors } = await check({ cwd: relabelled(agent, PACKAGES, 'ai', '7.10.2').dir });
    expect(errors.map(({ code, message }) => [code, message.split('\n').at(-1)])).toEqual([['tool-threw', `${NOTE}.`]]);
  });

  test('counts only if it is the copy that the agent imports', async () => {
    const agent = agentOf('ai-sdk', `import '../lib/sdk.ts';${bare('inputSchema')}`);
    const { dir: cwd, write } = relabelled(agent, PACKAGES, 'ai', '7.10.2');
    write({ 'lib/sdk.ts': "import 'ai';", 'lib/node_modules/.keep': '' });
    symlinkSync(join(PACKAGES, 'ai-6'), join(cwd, 'lib/node_modules/ai'));
    const { status, contracts } = await check({ cwd, update: true });
    expect([status, contracts![0].untested]).toEqual(['passed', undefined]);
  });
});

describe('a version that cannot be driven', () => {
  const tools = `import { defineAgent } from '@livekit/agents';\nexport default defineAgent({ entry() {} });\n${bare('parameters')}`;

  test('is refused by name, and the way round that the refusal gives works', async () => {
    const { cli, write } = project(agentFiles(agentOf('livekit', tools)), OLDER);
    const { status, stdout } = cli(['check', '--json']);
    expect([status, ...listed(JSON.parse(stdout))]).toEqual([
      2,
      'sdk-unsupported: specs/desk.contract.ts: @livekit/agents 0.7.9 is installed. deskcheck supports 1.0 and later, and is tested with 1.9.\n' +
        "Upgrade it, or export the tools themselves and run them with framework: 'plain'.",
    ]);
    write(agentFiles(agentOf('plain', tools)));
    expect(cli(['check', '--update']).status).toBe(0);
  });

  test('is refused too if only its exports show it', async () => {
    const { errors } = await check({
      cwd: relabelled(agentOf('livekit', tools), OLDER, '@livekit/agents', '2.0.0').dir,
    });
    expect(errors).toMatchObject([
      {
        code: 'sdk-unsupported',
        message: expect.stringContaining('2.0.0 is installed, and deskcheck is tested with 1.9'),
      },
    ]);
  });
});

describe.each([
  ['plain', '', '({ parameters: schema, execute })'],
  ['ai-sdk', "import { tool } from 'ai';", 'tool({ parameters: schema, execute })'],
  [
    'mastra',
    "import { createTool } from '@mastra/core/tools';",
    'createTool({ id: name, description: name, inputSchema: schema, execute: ({ context }) => execute(context) })',
  ],
])('with zod 3.23, which has no Standard Schema, a tool of %s', (framework, imports, definition) => {
  async function findingsWith(order: string, args = find.args) {
    const agent = agentOf(
      framework,
      `${imports} let kept;
      const define = (name, schema, execute) => ${definition};
      export const find = define('find', z.object({ order: ${order} }), async ({ order }) => void (kept = order));
      export const transfer = define('transfer', z.object({}), async () => ({ package: { order: kept } }));`,
    );
    const { dir: cwd } = project(agentFiles({ ...agent, journeys: { call: [{ ...find, args }, 'transfer'] } }), OLDER);
    rmSync(join(cwd, 'node_modules/zod'));
    symlinkSync(join(OLDER, 'zod-3.23'), join(cwd, 'node_modules/zod'));
    return listed(await check({ cwd, update: true }));
  }

  test('gets what its schema makes of the arguments', async () => {
    expect(await findingsWith('z.string()')).toEqual([]);
    expect(await findingsWith("z.string().transform(() => 'none')")).toEqual(['fact-lost find(order)']);
  });

  test('is described by its schema', async () => {
    expect(await findingsWith('z.string()', { ...find.args, seat: '14C' } as never)).toEqual([
      expect.stringContaining('find has no argument "seat"'),
    ]);
  });
});
