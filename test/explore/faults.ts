import type { Report } from '../../harness/index.js';
import { tool, type Agent } from '../support/agent.js';

export interface Fault {
  name: string;
  /** The agent with the fault, or its sound twin. Both pass their written journey. */
  agent(broken: boolean): Agent;
  /** Each error, as `rule fact`, with the tools on its shortest path. */
  errors: Record<string, string[]>;
}

const DESK = 'POST https://desk.example/tickets';
const call = (name: string, args = {}) => ({ tool: name, args });
const object = (properties: object, required = Object.keys(properties)) =>
  `parameters: ${JSON.stringify({ type: 'object', properties, required })}`;
const greet = tool('greet', 'state.name = args.name;');
const named = call('greet', { name: 'Ines Okafor' });
const name = { name: { ask: 'Your name?', fact: 'name', spokenAs: 'your name' } };
const order = { order: { ask: 'Which order?', fact: 'order', spokenAs: 'which order' } };
const ordered = call('pick_order', { order: 'A-1042' });
const pickOrder = tool('pick_order', 'state.order = args.order;');
const sendBoth = tool('transfer', 'return { package: { name: state.name, order: state.order } };');
const closing = {
  wording: { closing: { spoken: 'after', source: { sent: true } } },
  rules: { 'wording-unapproved': 'off' },
} as const;

export const faults: Fault[] = [
  {
    name: 'a promise that is made on a transfer at once',
    agent: (broken) => ({
      tools:
        greet +
        tool(
          'transfer',
          `send(${broken} || state.name ? "You won't need to repeat yourself." : 'They will ask for your name.'); return { package: { name: state.name ?? null } };`,
        ),
      journeys: { usual: [named, 'transfer'] },
      questions: name,
      ...closing,
    }),
    errors: { 'promise-mismatch name': ['transfer'] },
  },
  {
    name: 'a list of open questions that forgets a skipped step',
    agent: (broken) => ({
      tools:
        greet +
        pickOrder +
        tool(
          'transfer',
          `return { package: { name: state.name, order: state.order }, needs: (${broken} && state.name ? [] : ['name', 'order']).filter((key) => !state[key]) };`,
        ),
      journeys: { usual: [named, ordered, 'transfer'] },
      handoff: { stillNeeds: 'needs' },
      questions: { ...name, ...order },
    }),
    errors: { 'still-needs-wrong order': ['greet', 'transfer'] },
  },
  {
    name: 'a copy that is made only if the calls come in the usual order',
    agent: (broken) => ({
      tools:
        greet +
        tool('pick_order', 'state.order = args.order; state.ticket = { name: state.name, order: args.order };') +
        tool(
          'transfer',
          `return { package: (${broken} && state.ticket) || { name: state.name, order: state.order } };`,
        ),
      journeys: { usual: [named, ordered, 'transfer'] },
      questions: { ...name, ...order },
      internal: { ticket: 'A draft of the package.' },
    }),
    errors: { 'fact-wrong name': ['greet', 'pick_order', 'greet', 'transfer'] },
  },
  {
    name: 'a correction by another tool that misses the label',
    agent: (broken) => ({
      tools:
        tool('pick_order', "state.order = args.order; state.label = 'Order ' + args.order;") +
        tool(
          'change_order',
          `state.order = args.order; if (!${broken}) state.label = 'Order ' + args.order;`,
          `requires: ['order'], ${object({ order: { type: 'string' } })}`,
        ) +
        tool('transfer', 'return { package: { about: state.label ?? null } };'),
      journeys: { usual: [ordered, 'transfer'] },
      questions: order,
    }),
    errors: { 'fact-wrong order': ['pick_order', 'change_order', 'transfer'] },
  },
  {
    name: 'a second wrong PIN that is logged into the package',
    agent: (broken) => ({
      tools:
        greet +
        tool(
          'check_pin',
          `state.misses = (state.misses ?? 0) + Number(args.pin !== '4821'); if (state.misses > 1) state.note = 'Locked out' + (${broken} ? ' after ' + args.pin : '');`,
        ) +
        tool('transfer', 'return { package: { name: state.name, note: state.note } };'),
      journeys: { usual: [named, call('check_pin', { pin: '4821' }), 'transfer'] },
      questions: name,
      secrets: ['check_pin(pin)'],
      internal: { misses: 'Only counts towards the lock-out.' },
    }),
    errors: { 'secret-leaked check_pin(pin)': ['check_pin', 'check_pin', 'transfer'] },
  },
  {
    name: 'a tool in no journey that saves what the desk never gets',
    agent: (broken) => ({
      tools:
        greet +
        tool('note_access_need', 'state.access_need = args.need;', object({ need: { type: 'string' } })) +
        tool('transfer', `return { package: { name: state.name, need: ${broken} ? null : state.access_need } };`),
      journeys: { usual: [named, 'transfer'] },
      questions: name,
      wording: { offer: { spoken: 'before', source: { text: 'I will pass it all on.' }, promises: 'everything' } },
      rules: closing.rules,
    }),
    errors: { 'promise-too-wide access_need': ['note_access_need', 'transfer'] },
  },
  {
    name: 'a listed id whose pick puts the card number in the package',
    agent: (broken) => ({
      tools:
        "const cards = Object.fromEntries([7, 8].map((n) => ['crd' + n * 1311, '41111111111111' + (n + 4)]));\n" +
        greet +
        tool('list_cards', 'return { cards: Object.keys(cards).map((id) => ({ id })) };') +
        tool(
          'pick_card',
          `if (!cards[args.card_id]) throw new Error('No such card'); state.card_number = cards[args.card_id]; state.card = ${broken} ? state.card_number : args.card_id;`,
          object({ card_id: { type: 'string' } }),
        ) +
        tool('transfer', 'return { package: { name: state.name, card: state.card } };'),
      journeys: { usual: [named, 'transfer'] },
      questions: name,
      secrets: ['card_number'],
      ignore: [{ rule: 'fact-unknown', fact: 'card_number', reason: 'No journey picks a card.' }],
    }),
    errors: { 'secret-leaked card_number': ['pick_card', 'transfer'] },
  },
  {
    name: 'an enum member whose branch leaves the order out',
    agent: (broken) => ({
      tools:
        "import { z } from 'zod';\n" +
        pickOrder +
        tool(
          'pick_topic',
          'state.topic = args.topic;',
          "parameters: z.object({ topic: z.enum(['refund', 'delivery', 'warranty', 'complaint']) })",
        ) +
        tool(
          'transfer',
          `return { package: { topic: state.topic, order: ${broken} && state.topic === 'complaint' ? null : state.order } };`,
        ),
      journeys: { usual: [call('pick_topic', { topic: 'refund' }), ordered, 'transfer'] },
      questions: order,
    }),
    errors: { 'fact-lost order': ['pick_topic', 'pick_order', 'transfer'] },
  },
  {
    name: 'a failing backend whose fallback package drops the name',
    agent: (broken) => ({
      tools:
        greet +
        tool(
          'transfer',
          `
        const isUp = (await fetch('https://crm.example/status')).ok;
        const body = JSON.stringify(isUp || !${broken} ? { name: state.name } : { note: 'CRM down' });
        return { ok: (await fetch('https://desk.example/tickets', { method: 'POST', body })).ok };`,
        ),
      backend: { 'GET https://crm.example/status': {}, [DESK]: { status: 201 } },
      journeys: { usual: [named, 'transfer'] },
      handoff: { package: { request: DESK } },
      questions: name,
    }),
    errors: { 'fact-lost name': ['greet', 'transfer'] },
  },
  {
    name: 'a key that the model sets, which empties the package',
    agent: (broken) => ({
      tools:
        greet +
        tool('transfer', `return { package: ${broken} && state.urgent ? { urgent: true } : { name: state.name } };`),
      modelSets: ['urgent'],
      journeys: { usual: [named, 'transfer'] },
      questions: name,
    }),
    errors: { 'fact-lost name': ['greet', 'set', 'transfer'] },
  },
  {
    name: 'a fact that is lost only behind the right PIN',
    agent: (broken) => ({
      tools:
        greet +
        pickOrder +
        tool('check_pin', "state.verified = args.pin === '4821';") +
        tool('open_vault', 'state.in_vault = true;', "requires: ['verified']") +
        (broken
          ? tool('transfer', 'return { package: { name: state.name, order: state.in_vault ? null : state.order } };')
          : sendBoth),
      journeys: { usual: [named, call('check_pin', { pin: '4821' }), ordered, 'transfer'] },
      questions: { ...name, ...order },
      secrets: ['check_pin(pin)'],
    }),
    errors: { 'fact-lost order': ['check_pin', 'pick_order', 'open_vault', 'transfer'] },
  },
  {
    name: 'a log that outgrows the desk when a step is repeated',
    agent: (broken) => ({
      tools:
        greet +
        tool('retry_payment', "(state.tries ??= []).push('The payment was declined by the card issuer.');") +
        tool(
          'transfer',
          `return { package: { name: state.name, tried: ${broken} ? state.tries : state.tries?.length } };`,
        ),
      journeys: { usual: [named, 'retry_payment', 'transfer'] },
      handoff: { maxBytes: 140 },
      questions: name,
      internal: { tries: 'The count is enough.' },
    }),
    errors: { 'package-too-large': ['retry_payment', 'retry_payment', 'retry_payment', 'transfer'] },
  },
];

/** Each error of a report, with the tools on its replay. They are sorted, since two orders can be equally short. */
export function errorsWithPaths({ errors, findings }: Report) {
  const found = findings
    .filter(({ severity }) => severity === 'error')
    .map(({ rule, fact, replay = [] }) => {
      const steps = 'steps' in replay ? replay.steps : replay;
      return [
        fact ? `${rule} ${fact}` : rule,
        steps.map((step) => (typeof step === 'string' ? step : 'tool' in step ? step.tool : 'set')).sort(),
      ];
    });
  return Object.fromEntries([...errors.map(({ code, message }) => [code, message]), ...found]);
}

export function expectedOf({ errors }: Fault) {
  return Object.fromEntries(Object.entries(errors).map(([error, tools]) => [error, tools.toSorted()]));
}
