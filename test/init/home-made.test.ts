import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { scan } from '../../harness/commands/scan/index.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

const LIST = `const text = (name) => ({ type: 'object', properties: { [name]: { type: 'string' } }, required: [name] });
const TOOLS = [
  { type: 'function', function: { name: 'pick_port', parameters: text('port') } },
  { type: 'function', function: { name: 'opening_hours', parameters: text('day') } },
  { type: 'function', function: { name: 'transfer_to_human', parameters: text('summary') } },
];`;
const REFUSE = 'throw new Error(`Unknown tool ${name}`)';

const FILES_A_TICKET = `fetch('https://desk.example/tickets', { method: 'POST', body: JSON.stringify({ chatId: 'c-7', about: args.summary }) }).then(({ ok }) => ({ ok }))`;

const emitting = (hours, otherwise = REFUSE) => ({
  'src/list.ts': `${LIST}\nexport { TOOLS };`,
  'src/bot.ts': `import { EventEmitter } from 'node:events';
import { TOOLS } from './list.js';
export class Bot extends EventEmitter {
  tools = TOOLS;
  async answer(toolCall) {
    const { name, arguments: text } = toolCall.function;
    const handler = { pick_port: () => 'Saved.', ${hours}: () => 'Nine to five.', transfer_to_human: () => 'Hold on.' }[name];
    if (!handler) ${otherwise};
    if (name === 'transfer_to_human') this.emit('handoff', JSON.parse(text));
    return handler();
  }
}`,
  'src/main.ts':
    "export const start = (bot, ws) => bot.on('handoff', ({ summary }) => ws.send(JSON.stringify({ callSid: 'CA1', summary })));",
});

const switching = (hours) => ({
  'bot.js': `${LIST}
function runTool(callSid, name, rawArgs) {
  const args = JSON.parse(rawArgs);
  switch (name) {
    case 'pick_port': return 'Saved.';
    case '${hours}': return 'Nine to five.';
    case 'transfer_to_human': return ${FILES_A_TICKET};
    default: ${REFUSE};
  }
}
module.exports = { runTool, TOOLS };`,
});

async function drafted(files) {
  const app = project(files);
  const scanned = listed(await scan({ cwd: app.dir }));
  expect((await init({ cwd: app.dir })).errors).toEqual([]);
  const contract = app.read('specs/handoff.contract.ts');
  return { scanned, contract, checked: listed(await check({ cwd: app.dir, runs: 0 })) };
}

test.each([
  ['a method that emits its package', emitting, "dispatch: 'Bot.answer'"],
  ['a switch in CommonJS', switching, "signature: ['CA1', '$name', '$json']"],
])('it drafts for %s, whose missing tool both the scan and the check find', async (_, files, line) => {
  expect(await drafted(files('opening_hours'))).toEqual({
    scanned: [],
    contract: expect.stringContaining(line),
    checked: [],
  });
  const missing = ['tool-unregistered opening_hours'];
  expect(await drafted(files('timetable'))).toMatchObject({ scanned: missing, checked: missing });
});

test('it names the map of handlers when only the loop that calls the model looks in it', async () => {
  const { contract, checked } = await drafted({
    'list.js': `${LIST}\nmodule.exports = TOOLS;`,
    'bot.js': `const functions = {};
for (const { function: { name } } of require('./list')) functions[name] = require(\`./functions/\${name}\`);
exports.reply = async (model) => { const { name, args } = await model.next(); return functions[name](args); };`,
    'functions/pick_port.js': "module.exports = () => 'Saved.';",
    'functions/opening_hours.js': "module.exports = () => 'Nine to five.';",
    'functions/transfer_to_human.js': `module.exports = (args) => ${FILES_A_TICKET};`,
  });
  expect(contract).toContain("dispatch: 'functions', tools: '../list.js#TOOLS'");
  expect(checked).toEqual([]);
});

test.each([
  ['passes other names on', emitting('timetable', 'return remote(name)')],
  [
    'is not asked for that tool',
    { ...emitting('timetable'), 'src/web.ts': "export const IN_BROWSER = ['opening_hours'];" },
  ],
])('the scan calls no tool unregistered if the dispatcher %s', async (_, files) => {
  expect(listed(await scan({ cwd: project(files).dir }))).toEqual([]);
});

test('the scan finds a tool by the name of its file', async () => {
  const app = project({
    'list.js': `${LIST}\nmodule.exports = TOOLS;`,
    'functions/pick_port.js': 'function choose(args, { state }) { state.port = args.port; }\nmodule.exports = choose;',
    'functions/opening_hours.js': "export default function timetable() { return 'Nine to five.'; }",
  });
  expect((await scan({ cwd: app.dir })).scan!.tools.map(({ name }) => name)).toEqual(['opening_hours', 'pick_port']);
});
