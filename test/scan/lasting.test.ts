import { describe, expect, test } from 'vitest';
import { byTool, scanProject } from './project.js';

const tool = (body: string, context = 'ctx') =>
  `export const save = { name: 'save', description: 'Saves', execute(args, ${context}) { ${body} } };`;
const branch = (body: string) => `executeTool(name, args, ws) { switch (name) { case 'save': ${body} } }`;
const classTool = (constructor: string, body: string) =>
  `export class Save { name = 'save'; description = 'Saves'; ${constructor} execute(args) { ${body} } }`;
const FORM = 'class Form { setPort(port) { this.port = port; } }';

test.each<[string, string, string[], number?]>([
  [
    "a setter of what a tool's constructor is handed",
    `${FORM} ${classTool('constructor(private form: Form) {}', 'this.form.setPort(args.port);')}`,
    ['port'],
  ],
  [
    'the same with no types',
    `${FORM} ${classTool('constructor(form) { this.form = form; }', 'this.form.setPort(args.port);')}
     export const start = () => new Save(new Form());`,
    ['port'],
  ],
  [
    'not of a client that it is handed',
    `class DeskClient { setToken(token) { this.token = token; } }
     ${classTool('constructor(private desk: DeskClient) {}', 'this.desk.setToken(args.token);')}`,
    [],
  ],
  [
    'a setter that is handed in as a function',
    `export class Calls { constructor(private hooks) {} ${branch('this.hooks.setPort(args.port);')} }
     export function answer() { const form = {}; return new Calls({ setPort: (port) => { form.port = port; } }); }`,
    ['port'],
  ],
  [
    'one whose source is not there is unresolved',
    `export class Calls { constructor(private hooks) {} ${branch('this.hooks.setPort(args.port);')} }`,
    [],
    1,
  ],
  [
    "a method of the context's class",
    `class Visit { admit() { this.isKnown = true; } } ${tool('ctx.admit();')}`,
    ['isKnown'],
  ],
  ['not one that only reads', `class Visit { admit() { return this.isKnown; } } ${tool('ctx.admit();')}`, []],
  ['a flag on a connection', `export function ${branch('ws.wantsPerson = true;')}`, ['wantsPerson']],
  ['on one in the context', tool('ctx.connection.wantsPerson = true;'), ['wantsPerson']],
  ['not a listener on it', `export function ${branch('ws.onclose = () => {}; ws.send("bye");')}`, []],
  [
    'a record that a helper puts in a map',
    `const leads = new Map(); const keep = (id, lead) => leads.set(id, lead);
     ${tool('keep(ctx.callId, { port: args.port });')}`,
    ['port'],
  ],
  [
    'not the record that an entry starts as',
    `const leads = new Map();
     function leadOf(id) { if (!leads.has(id)) leads.set(id, { id, day: null }); return leads.get(id); }
     ${tool('leadOf(ctx.callId).port = args.port;')}`,
    ['port'],
  ],
  [
    'a record under some other key is unresolved',
    `const leads = new Map(); ${tool('leads.set(args.ref, { port: args.port });')}`,
    [],
    1,
  ],
  ["not one in the call's own map", tool('const leads = new Map(); leads.set(args.ref, { port: args.port });'), []],
])('%s', (_, source, writes, unresolved = 0) => {
  const result = scanProject(source);
  expect(byTool(result, 'writes')).toEqual({ save: writes });
  expect(result.unresolved).toHaveLength(unresolved);
});

test('what a tool attaches to a connection is read from it too', () => {
  const result = scanProject(`export function executeTool(name, args, ws) {
    if (name === 'save') ws.port = args.port;
    if (name === 'tell') { const { port } = ws; ws.send(port, ws.readyState); } }`);
  expect(byTool(result, 'reads')).toEqual({ save: [], tell: ['port'] });
});

describe('a route', () => {
  const calls = `const calls = new Map(); export const note = (callId, port) => { calls.get(callId).port = port; };`;
  const handler = 'async (req) => note(req.body.id, req.body.port)';
  const file = `import { note } from '#calls'; export const POST = ${handler};`;
  const server = (lines: string) => `import express from 'express'; const app = express(); ${calls} ${lines}`;

  test('that is a file is a tool under a tools path', () => {
    const at = (path: string) => file.replace('#', '../'.repeat(path.split('/').length - 1));
    const paths = [
      'app/api/tools/[callSid]/pick/route.ts',
      'app/api/tools/[name]/toggle/route.ts',
      'app/api/login/route.ts',
    ];
    const result = scanProject({ 'calls.ts': calls, ...Object.fromEntries(paths.map((path) => [path, at(path)])) });
    expect(byTool(result, 'writes')).toEqual({ pick: ['port'] });
  });

  test.each<[string, string, Record<string, string[]>]>([
    ['under a tools path', `app.post('/tools/pick', check, ${handler});`, { pick: ['port'] }],
    [
      'of a router that is mounted there',
      `const router = express.Router(); router.post('/pick', ${handler}); app.use('/api/tools', router);`,
      { pick: ['port'] },
    ],
    [
      "that a tool's declaration points to",
      `const tools = [{ type: 'function', function: { name: 'pick_port' }, server: { url: \`\${base}/hooks/port\` } }];
       app.post('/hooks/port', ${handler});`,
      { pick_port: ['port'] },
    ],
    [
      "that answers a tool's call",
      `app.post('/pick', (req, res) => { note(req.body.id, 1); res.json({ results: [{ toolCallId: req.body.id, result: 'ok' }] }); });`,
      { pick: ['port'] },
    ],
    ['that nothing marks as a tool', `app.post('/hooks/port', ${handler}); app.get('/tools/all', ${handler});`, {}],
    [
      'that only dispatches',
      `function ${branch('note(args.id, args.port);')} app.post('/tools/run', (req) => executeTool(req.body.name, req.body.args));`,
      { save: ['port'] },
    ],
  ])('%s', (_, lines, writes) => {
    expect(byTool(scanProject(server(lines)), 'writes')).toEqual(writes);
  });
});
