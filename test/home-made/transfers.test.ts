import { describe, expect, test } from 'vitest';
import { mutate } from '../../harness/commands/mutate.js';
import { agentFiles, findingsFor, tool, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';

const DESK = 'https://desk.example/tickets';
const HTTP = `const http = async (method, url, body) => {
  const reply = await fetch(url, { method, body: body && JSON.stringify(body) });
  if (!reply.ok) throw new Error('Refused');
  return reply.json();
};\n`;

function ferry(save: string, transfer: string, more: Partial<Agent> = {}): Agent {
  return {
    tools: HTTP + tool('pick', save) + tool('transfer', transfer),
    journeys: { trip: [{ tool: 'pick', args: { port: 'Harwich' } }, 'transfer'] },
    questions: { port: { ask: 'Which port?', fact: 'pick(port)' } },
    rules: { 'handoff-anonymous': 'off' },
    ...more,
  };
}

describe('a package built from a database', () => {
  const url = 'https://db.example/trips';
  const row = { id: 'CA1', surname: 'Okafor', port: null };

  test.each([
    ['a record', row, `await http('PATCH', '${url}/CA1', args);`, `await http('GET', '${url}/CA1?fields=COLUMNS')`],
    [
      'a row',
      [row],
      `await http('PUT', '${url}/CA1', { surname: 'Okafor', ...args });`,
      `await http('GET', '${url}/CA1?fields=COLUMNS')`,
    ],
    [
      'a filtered table',
      [row, { ...row, id: 'CA2' }],
      `await http('PATCH', '${url}?id=eq.CA2', args);`,
      `(await http('GET', '${url}?id=eq.CA2&select=COLUMNS'))[0]`,
    ],
    [
      'added rows',
      [],
      `await http('POST', '${url}', { surname: 'Okafor', ...args });`,
      `(await http('GET', '${url}?select=COLUMNS')).at(-1)`,
    ],
  ])('gets a true verdict from %s', async (_, json, save, load) => {
    const agent = (columns: string) =>
      ferry(save, `return { package: ${load.replace('COLUMNS', columns)} };`, {
        backend: { [`* ${url}*`]: { remembers: true, json } },
        explore: { runs: 15 },
      });
    expect(await findingsFor(agent('surname,port'))).toEqual([]);
    expect(await findingsFor(agent('surname'))).toEqual(['fact-lost pick(port)']);
  });

  test.each([
    ['?order=id.desc', '{}', 'the parameter order'],
    ['?id=in.(CA1)', '{}', 'the parameter id'],
    ['?select=from:port', '{}', 'the parameter select'],
    ['', `{ range: '0-1' }`, 'the header range'],
  ])('refuses what it does not model: %s %s', async (query, headers, named) => {
    const read = `return { package: await (await fetch('${url}${query}', { headers: ${headers} })).json() };`;
    const agent = ferry('', read, {
      backend: { [`* ${url}*`]: { remembers: true, json: [{ id: 'CA1', port: null }] } },
    });
    expect(await findingsFor(agent)).toEqual([expect.stringMatching(`^request-unmodelled: .* sent ${named} to`)]);
  });

  test('is unknown if the stub does not remember', async () => {
    const agent = ferry(`await http('PATCH', '${url}', args);`, `return { package: await http('GET', '${url}') };`);
    expect(await findingsFor({ ...agent, backend: { [`* ${url}`]: { json: row } } })).toEqual([
      'fact-unknown pick(port)',
    ]);
    expect(await findingsFor({ ...agent, backend: { [`GET ${url}`]: { remembers: true } } })).toEqual([
      expect.stringContaining(`Write '* ${url}'.`),
    ]);
  });

  test.each([
    ["'surname', 'port'", []],
    ["'surname'", ['fact-lost pick(port)']],
  ])('gets a true verdict from a mock that keeps rows, for the columns %s', async (columns, expected) => {
    const agent = ferry('db.save(args);', `return { package: db.load([${columns}]) };`, {
      mocks: { '../agent/db.ts': './fake-db.ts' },
      files: {
        'agent/db.ts': "throw new Error('No database');",
        'specs/fake-db.ts': `const row = { surname: 'Okafor' };
          export const save = (more) => void Object.assign(row, more);
          export const load = (columns) => Object.fromEntries(columns.map((name) => [name, row[name]]));`,
      },
    });
    expect(await findingsFor({ ...agent, tools: `import * as db from './db.js';\n${agent.tools}` })).toEqual(expected);
  });
});

describe('the other kinds of transfer', () => {
  const desk = { backend: { [`POST ${DESK}`]: { json: {} } }, handoff: { package: { request: `POST ${DESK}` } } };

  test.each([
    [`await http('POST', '${DESK}', { port: state.port });`, []],
    [`await http('POST', '${DESK}', { line: 'North' });`, ['fact-lost pick(port)']],
    ["const payload = { port: state.port }; return 'Transferring you now.';", ['handoff-undelivered']],
    ["send('Goodbye.');", ['handoff-undelivered']],
  ])('from memory, or with nothing: %s', async (transfer, expected) => {
    expect(await findingsFor(ferry('state.port = args.port;', transfer, desk))).toEqual(expected);
  });

  test.each([
    ['{ ...args, port: state.port }', []],
    ['args', ['fact-lost pick(port)']],
    ['{ summary: args.summary, port: state.port }', ['fact-lost transfer(team)']],
  ])("from the model's arguments: %s", async (payload, expected) => {
    const parameters = {
      type: 'object',
      properties: { summary: { type: 'string' }, team: { enum: ['cabins', 'freight'] } },
    };
    const agent: Agent = {
      ...desk,
      tools:
        HTTP +
        tool('pick', 'state.port = args.port;') +
        tool('transfer', `await http('POST', '${DESK}', ${payload});`, `parameters: ${JSON.stringify(parameters)}`),
      journeys: {
        trip: [
          { tool: 'pick', args: { port: 'Harwich' } },
          { tool: 'transfer', args: { summary: 'Sails from Harwich.', team: 'cabins' } },
        ],
      },
      questions: {
        port: { ask: 'Which port?', fact: 'pick(port)' },
        team: { ask: 'Which team?', fact: 'transfer(team)' },
      },
      rules: { 'handoff-anonymous': 'off' },
    };
    expect(await findingsFor(agent)).toEqual(expected);
  });
});

describe('a package inside a string', () => {
  const post = (form: string) =>
    `await fetch('${DESK}', { method: 'POST', body: new URLSearchParams(${form}) }).then((reply) => { if (!reply.ok) throw new Error('Refused'); });`;
  const request = `POST ${DESK}`;
  const call = '../agent/line.ts#say';
  const questions = { port: { ask: 'Which port?', fact: 'port', field: 'port' } };
  const wrapping = (source, transfer: string, port: string): Agent => {
    const agent = ferry(
      'state.port = args.port;',
      `const data = { line: 'A & B', port: ${port} }; const json = JSON.stringify(data); ${transfer}`,
      {
        questions,
        backend: { [request]: { json: {} } },
        handoff: { package: source },
        files: { 'agent/line.ts': 'export const say = (text) => {};' },
      },
    );
    return { ...agent, tools: `import { say } from './line.js';\n${agent.tools}` };
  };

  test.each([
    [{ request, path: 'Attributes' }, post('{ Attributes: json, Port: state.port }')],
    [
      { request, path: 'Twiml.Enqueue.Task' },
      post("{ Twiml: `<Response><Enqueue a='b'><Task>${json.replaceAll('&', '&amp;')}</Task></Enqueue></Response>` }"),
    ],
    [{ request, path: 'Url.query' }, post('{ Url: `https://line.example/whisper?${new URLSearchParams(data)}` }')],
    [{ request, path: 'trip' }, `await http('POST', '${DESK}?trip=' + encodeURIComponent(json), { urgent: true });`],
    [
      { call, path: 'trip' },
      'say(`<Stream><Parameter name="trip" value="${btoa(json)}"/></Stream>`); say("<Hangup/>");',
    ],
    [{ call, path: 'X-Trip' }, 'say(`REFER sip:desk SIP/2.0\\r\\nX-Trip: ${json}\\r\\n`);'],
    [{ result: 'uri.X-Trip' }, 'return { uri: `sip:desk@line.example?X-Trip=${encodeURIComponent(json)}` };'],
  ])('is reached by %j', async (source, transfer) => {
    expect(await findingsFor(wrapping(source, transfer, 'state.port'))).toEqual([]);
    expect(await findingsFor(wrapping(source, transfer, "'unknown'"))).toEqual(['fact-wrong port']);
  });

  test('is mutated', async () => {
    const agent = wrapping({ request, path: 'Attributes' }, post('{ Attributes: json }'), 'state.port');
    const { contracts } = await mutate({ cwd: project(agentFiles(agent)).dir });
    expect(contracts![0].mutants!.find(({ kind }) => kind === 'blank-field')!.status).toBe('killed');
  });

  test('is undelivered if the path leads nowhere', async () => {
    expect(await findingsFor(wrapping({ request, path: 'Task' }, post('{ Attributes: json }'), 'state.port'))).toEqual([
      'handoff-undelivered',
    ]);
  });
});
