import { describe, expect, test } from 'vitest';
import { byTool, keys, scanProject } from './project.js';

const SDK = `import { Agent, tool } from '@openai/agents'; import { z } from 'zod';`;

function argumentsOf(source: string) {
  return scanProject(source).tools[0].arguments?.map((argument) => ({ ...argument, file: undefined, line: undefined }));
}

function transferOf(body: string, files: Record<string, string> = {}, imports = '') {
  const agent = `${SDK} ${imports}
    export const transfer = tool({
      name: 'transfer_to_human',
      execute: async (input, { context: trip }) => { ${body} },
    });`;
  return scanProject({ 'agent.ts': agent, ...files }).tools[0].transfer!;
}

describe('arguments', () => {
  test('come from a zod schema, however it is put together', () => {
    expect(
      argumentsOf(`${SDK}
        enum Deck { Upper = 'upper', Lower = 'lower' }
        const PORTS = ['Oban', 'Tiree'] as const;
        const base = z.object({ ref: z.string().min(6).describe('Booking'), note: z.string() });
        const parameters = base.omit({ note: true }).extend({
          port: z.enum(PORTS), deck: z.nativeEnum(Deck).optional(), bikes: z.coerce.number(), pets: z.string().array(),
        });
        tool({ name: 'book', parameters, execute: (input) => save(input) });`),
    ).toEqual([
      { name: 'ref', type: 'string' },
      { name: 'port', type: 'string', values: ['Oban', 'Tiree'] },
      { name: 'deck', type: 'string', values: ['upper', 'lower'], optional: true },
      { name: 'bikes', type: 'number' },
      { name: 'pets', type: 'array' },
    ]);
  });

  test('come from a JSON schema in a manifest', () => {
    expect(
      argumentsOf(`
        export const manifest = [{ type: 'function', function: { name: 'book', description: 'Books', parameters: {
          type: 'object', properties: { port: { type: 'string', enum: ['Oban'] }, bikes: { type: 'integer' } }, required: ['port'],
        } } }];
        export function book(args) { return args.port; }`),
    ).toEqual([
      { name: 'port', type: 'string', values: ['Oban'] },
      { name: 'bikes', type: 'integer', optional: true, unused: true },
    ]);
  });

  test.each([
    ['({ port }) => port', ['why']],
    ['({ port, why }) => { console.log(why); return port; }', ['why']],
    ['(input) => { const { port, why } = input as Input; logger.info({ input }); return port; }', ['why']],
    ['() => "done"', ['port', 'why']],
    ['({ port, ...rest }) => send(port, rest)', []],
    ['(input) => send({ ...input })', []],
    ['({ port, why: reason }) => ({ port, reason })', []],
    ['({ context }) => context.port', []],
  ])('that %s does not use are %j', (execute, unused) => {
    const found = argumentsOf(`${SDK}
      tool({ name: 'book', parameters: z.object({ port: z.string(), why: z.string() }), execute: ${execute} });`);
    expect(found!.filter((argument) => argument.unused).map(({ name }) => name)).toEqual(unused);
  });

  test('that are enums name the keys that they may write', () => {
    const result = scanProject(`${SDK}
      tool({ name: 'note', parameters: z.object({ field: z.enum(['port', 'day']), value: z.string() }),
        execute: ({ field, value }, run) => { run.context[field] = value; } });`);
    expect(byTool(result, 'writes')).toEqual({ note: ['day', 'port'] });
  });
});

describe('a transfer to a person', () => {
  test.each([
    ['transfer_to_human', '', true],
    ['transferCall', '', true],
    ['escalate', '', true],
    ['transferToAgent', 'Transfers the call to a live agent', true],
    ['transferToBilling', 'Hands over to the billing agent', false],
    ['transfer', 'Transfers money to another person', false],
    ['check_escalation', 'Says whether to go to a human', false],
    ['request_human_approval', '', false],
  ])('%s, "%s": %s', (name, description, expected) => {
    const { tools } = scanProject(`${SDK} tool({ name: '${name}', description: '${description}', execute() {} });`);
    expect('transfer' in tools[0]).toBe(expected);
  });

  test('may return its payload', () => {
    const { exits, carries } = transferOf('return { package: { ref: trip.ref }, note: `On ${trip.day ?? "?"}` };');
    expect(exits).toMatchObject([{ how: 'returned', fields: ['package', 'note'] }]);
    expect(keys(carries)).toEqual(['day', 'ref']);
  });

  test('may post it through a function of another module', () => {
    const { exits, carries } = transferOf(
      'if (trip.pin) await openTicket("ferry", { ref: trip.ref });',
      {
        'desk.ts': `export const openTicket = (queue, ticket) =>
          fetch(\`\${process.env.DESK}/tickets\`, { method: 'PUT', body: JSON.stringify({ queue, ticket }) });`,
      },
      `import { openTicket } from './desk.js';`,
    );
    expect(exits).toMatchObject([
      { how: 'call', target: 'desk.ts#openTicket', argument: 1, fields: ['ref'] },
      { how: 'request', target: 'PUT */tickets', fields: ['queue', 'ticket'] },
    ]);
    expect(keys(carries)).toEqual(['ref']);
  });

  test('may build one and only log it', () => {
    const built = 'const brief = { ref: trip.ref, why: input.why }; console.log(JSON.stringify(brief));';
    expect(transferOf(built)).toMatchObject({ exits: [], unsent: [{ name: 'brief' }] });
    expect(transferOf(`${built} desk.open(brief);`, {}, `import desk from 'desk-sdk';`)).toMatchObject({
      exits: [{ how: 'unread', target: 'desk.open', argument: 0 }],
      unsent: [],
    });
  });
});

test('lists the frameworks, and the exports with tools', () => {
  const { frameworks, exports, tools } = scanProject({
    'tools.ts': `${SDK}
      export const hold = tool({ name: 'hold', execute: () => process.env.LATER });
      export const makeTools = () => [tool({ name: 'pay', execute() {} })];`,
    'main.ts': `${SDK} import { hold } from './tools.js'; export default new Agent({ name: 'Ferry', tools: [hold] });`,
    'other.js': `exports.ping = { name: 'ping', execute() {} };`,
  });
  expect(frameworks).toEqual(['openai-agents', 'plain']);
  expect(exports).toEqual([
    { file: 'main.ts', name: 'default', kind: 'value', tools: ['hold'] },
    { file: 'other.js', name: 'ping', kind: 'tool', tools: ['ping'] },
    { file: 'tools.ts', name: 'hold', kind: 'tool', tools: ['hold'] },
    { file: 'tools.ts', name: 'makeTools', kind: 'function', tools: ['pay'] },
  ]);
  expect(tools.map(({ entries }) => entries)).toEqual([['other.js'], ['main.ts'], ['main.ts']]);
});

test('gathers sentences from strings and prompt files, but not from logs or unrelated files', () => {
  const { texts } = scanProject({
    'agent.ts':
      'const line = `Thank you, ${name}. ` + "I will put you through.";\nconsole.log("we are now putting through");',
    'prompts/ferry.md': 'You work for a ferry line.',
    'main.ts': `import './agent.js'; export const ping = { name: 'ping', execute() {} };`,
    'site/page.ts': `export const slogan = 'We pass on the whole story.';`,
    'README.md': 'This is not a prompt at all.',
  });
  expect(texts).toEqual([
    { text: 'Thank you, {value}. I will put you through.', file: 'agent.ts', line: 1 },
    { text: 'You work for a ferry line.', file: 'prompts/ferry.md', line: 1 },
  ]);
});
