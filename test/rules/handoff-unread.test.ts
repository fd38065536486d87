import { expect, test } from 'vitest';
import { findings, messages, pairs, save } from '../probe/cases.js';
import { tool as plainTool } from '../support/agent.js';
import { TICKET } from '../support/desk.js';
import { agent, scans, tool, transfer } from './source.js';

const finds = ['handoff-unread'];
const inList = { top: '\nexport const waiting = [];', transfer: `waiting.push(${TICKET}); return { ok: true };` };
const found = { start: { call: 'CA-3071' }, handoff: { package: undefined } };

pairs(
  {
    'a list that nothing takes from': {
      ...inList,
      broken: {},
      finds,
      sound: {
        files: { 'web/inbox.ts': "import { waiting } from '../agent/tools.js'; export const GET = () => waiting;" },
      },
    },
    'a file that nothing opens': {
      top: "import { appendFileSync } from 'node:fs';\nexport const QUEUE = 'callbacks.jsonl';",
      transfer: `appendFileSync(QUEUE, JSON.stringify(${TICKET})); return { ok: true };`,
      broken: {},
      finds,
      sound: { files: { 'web/inbox.ts': 'export const GET = () => fs.readFileSync(QUEUE);' } },
    },
  },
  found,
);

test('names the store', async () => {
  expect(await messages('handoff-unread', { ...found, ...inList })).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    transfer only puts the package in waiting, which no code of this project reads, so the customer may wait for a person who is never told.
    Send it to the desk, or show it in an inbox. If another system collects it, ignore this with that reason."
  `);
});

const hands = (top: string, body: string) =>
  agent(top, transfer(`${body} return 'A colleague will ring you';`, ['reason']));
const LIST = 'export const waiting = [];';
const PUSH = 'waiting.push({ id: crypto.randomUUID(), reason: input.reason });';
const FILE = `import fs from 'node:fs'; import { join } from 'node:path';
const PATH = join(process.cwd(), 'callbacks.json');
function file(entry) {
  const all = JSON.parse(fs.readFileSync(PATH, 'utf8'));
  all.push(entry);
  fs.writeFileSync(PATH, JSON.stringify(all));
}`;

scans({
  'in the source, a list that nothing takes from': [hands(LIST, PUSH), 'handoff-unread'],
  'one that an inbox shows': [
    {
      'agent.ts': hands(LIST, PUSH),
      'inbox.ts': "import { waiting } from './agent.js'; export const GET = () => waiting;",
    },
  ],
  'one beside a page to the desk': [hands(LIST, `${PUSH} await pager.ring();`)],
  'one whose entry is also the result': [hands(LIST, 'const entry = { ...input }; waiting.push(entry); return entry;')],
  'one beside a page that another tool also makes': [
    hands(`${LIST} const page = () => fetch('/ring'); ${tool('ring', 'page();')}`, `${PUSH} page();`),
  ],
  'one beside a result that a platform acts on': [hands(LIST, `${PUSH} return { action: 'transfer' };`)],
  'a record that is only assigned to': [hands('const waiting = {};', 'waiting[Date.now()] = input;'), 'handoff-unread'],
  "a package's queue": [hands("import { Queue } from 'jobs'; const waiting = new Queue();", 'waiting.add(input);')],
  'a file that is read only to add to it': [hands(FILE, 'file(input);'), 'handoff-unread'],
  'one that an inbox opens': [
    {
      'agent.ts': hands(FILE, 'file(input);'),
      'inbox.ts': "export const GET = () => fs.readFileSync('callbacks.json');",
    },
  ],
});

test.each([
  ['is reported once when a run has judged the transfer', 'escalate'],
  ['stands when the journeys use another transfer', 'transfer'],
])('what the source shows %s', async (_, used) => {
  const top = inList.top + plainTool('escalate', inList.transfer);
  const handoff = used === 'escalate' ? { tool: used, package: undefined } : {};
  const all = await findings({ start: found.start, top, handoff, steps: [save('Lisbon'), used] });
  expect(all).toEqual(finds);
});
