import { expect, test } from 'vitest';
import { pairs, save } from '../probe/cases.js';
import { helpDesk, OPEN, TICKET } from '../support/desk.js';
import { agent, scanMessages, scans, tool, transfer } from './source.js';

const logged = agent(transfer('console.log(input.reason); return { team: input.team };', ['team', 'reason']));

scans({
  'an argument that a transfer only logs': [logged, 'argument-dropped transfer_to_human(reason)'],
  'one that it sends': [agent(transfer('return { ...input };', ['team', 'reason']))],
  'one that a tool saves the others without': [
    agent(tool('pick', 'trip.port = input.port;', ['port', 'day'])),
    'argument-dropped pick(day)',
  ],
  'one that only steers the model': [agent(tool('pick', 'trip.port = input.port;', ['port', 'reasoning']))],
  'one that a stub ignores': [agent(tool('weather', 'return "Sunny";', ['port']))],
  'one that a handler takes from its dispatcher': [
    `export const specs = [{ name: 'transfer_call', parameters: { type: 'object', properties: { to: { type: 'string' } } } }];
     export function dispatch(name, args) { return { transfer_call: () => dial(args.to) }[name](); }`,
  ],
});

const asks = (body: string, helpers = '') => agent(helpers, transfer(body, ['team', 'reason']));
const DROPPED = 'argument-dropped transfer_to_human(reason)';
const WHISPER = `function whisper({ why }) {
  const parts = ['A caller.'];
  if (why) parts.push(why === 'fire' ? 'Urgent.' : why.trim());
  return parts.join(' ');
}`;
const ECHO = "{ success: true, message: 'A colleague is coming', reason: input.reason }";

scans({
  'one that a helper puts in a text, which is logged': [
    asks('const text = whisper({ why: input.reason }); console.log(text); await dial(input.team);', WHISPER),
    DROPPED,
  ],
  'or which is sent': [asks('const text = whisper({ why: input.reason }); await dial(input.team, text);', WHISPER)],
  'one that a helper leaves out': [asks('await open(input);', 'const open = ({ team }) => post({ team });'), DROPPED],
  'or passes on': [asks('await open(input);', 'const open = ({ team, ...rest }) => post({ team, rest });')],
  'one given to a function that the app replaces': [
    asks('notify(input);', 'let notify = () => {}; export const listen = (given) => { notify = given; };'),
  ],
  'one given to a method that a subclass overrides': [
    asks(
      'desk.take(input);',
      'class Desk { take() {} } export class Zen extends Desk { take(all) { post(all); } } const desk: Desk = find();',
    ),
  ],
  'one that is echoed in a sentence': [asks('await dial(input.team); return `Passed on: ${input.reason}`;'), DROPPED],
  'one that is echoed in an acknowledgement': [asks(`await dial(input.team); return ${ECHO};`), DROPPED],
  'which a listener picks out by name': [
    asks(
      `await dial(input.team); return ${ECHO};`,
      `agent.on('end', (call) => { if (call.name === 'transfer_to_human') page(call.output); });`,
    ),
  ],
  'one in a result that a platform may act on': [asks("return { action: 'transfer', ...input };")],
  'one that decides what is sent': [asks("if (input.reason === 'fire') await alarm(); await dial(input.team);")],
  'one of which the handler sends its own copy': [asks('await dial(input.team, { why: trip.callReason });')],
  'or only logs its own copy': [asks('console.log(trip.callReason); await dial(input.team);'), DROPPED],
  'one that went with the whole session': [
    asks(
      'await dial(input.team, JSON.stringify(trip)); return { trip };',
      tool('why', 'trip.reason = input.why;', ['why']),
    ),
  ],
});

const SPECS = `export const specs = ['transfer_to_human', 'look_up'].map((name) =>
  ({ name, parameters: { type: 'object', properties: { team: { type: 'string' }, reason: { type: 'string' } } } }));`;
const loop = (after: string) => `export async function turn(reply, messages, trace) {
  for (const call of reply.tool_calls) {
    const given = JSON.parse(call.function.arguments);
    const result = await runTool(call.function.name, given);
    messages.push({ role: 'tool', content: JSON.stringify(result) });
    ${after}
  }
}`;
const inBranch = (body: string, after = '') => `${SPECS} ${loop(after)}
  async function runTool(name, data) {
    switch (name) {
      case 'transfer_to_human': { ${body} }
      case 'look_up': return search(data);
      default: return ask(name, data);
    }
  }`;
const inMap = (after: string) => `${SPECS} ${loop(after)}
  const handlers = { transfer_to_human: (args) => \`Sent to \${args.team}\`, look_up: (args) => search(args) };
  const runTool = (name, args) => handlers[name](args);`;
const echoes = 'await dial(data.team); return { reason: data.reason };';

scans({
  "one that a dispatcher's branch gives back to the model": [inBranch(echoes), DROPPED],
  'and that is kept in a trace of the calls': [
    inBranch(echoes, 'trace.push({ name: call.name, args: given, result });'),
    DROPPED,
  ],
  'one that the branch sends': [inBranch('await dial(data.team, data.reason); break;')],
  'or the case that it falls into': [inBranch('await dial(data.team);')],
  "one that the dispatcher's caller sends from the result": [
    inBranch(echoes, 'if (result.reason) socket.send(result);'),
  ],
  'or from the call': [inBranch(echoes, "bus.emit('call', call);")],
  'those that a function in a map of tools ignores': [inMap(''), 'argument-dropped transfer_to_human(team)'],
  'unless the dispatcher emits them': [
    inMap("if (call.function.name === 'transfer_to_human') bus.emit('handoff', given);"),
  ],
  'which it does for another tool only': [
    inMap("if (call.function.name === 'look_up') bus.emit('lookup', given);"),
    'argument-dropped transfer_to_human(team)',
  ],
});

test('says who loses it', async () => {
  expect(await scanMessages(logged)).toMatchInlineSnapshot(`
    "warning agent.ts:2
    transfer_to_human asks the model for reason and at most logs it, so the person who takes over never sees it.
    Send it, or take it out of the schema."
  `);
});

pairs(
  {
    'in a run, one that is logged and echoed to the model': {
      steps: [save('Lisbon'), { tool: 'transfer', args: { reason: 'A late refund' } }],
      broken: { transfer: `console.log(args.reason); ${OPEN} return 'Passed on: ' + args.reason;` },
      finds: ['argument-dropped transfer(reason)'],
      sound: { transfer: `await must('tickets', { ...${TICKET}, ...args });` },
    },
    'in a run, one of which the handler has its own copy': {
      broken: { steps: [save('Lisbon'), { tool: 'transfer', args: { seat: '14C' } }] },
      finds: ['argument-dropped transfer(seat)'],
      sound: { steps: [save('Lisbon'), { tool: 'transfer', args: { town: 'Lisbon' } }] },
    },
  },
  helpDesk,
);
