import { describe, expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { formatText } from '../../harness/report/text.js';
import { abl, ablContract, COMPLETES, declares, delegates, entry, gathers, handoffs } from '../support/abl.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';

async function play(agents, contract) {
  const app = project({ ...abl(agents), ...ablContract(contract) });
  const report = await check({ cwd: app.dir, update: true });
  // The scan's own findings have their own tests.
  const findings = report.findings.filter(({ journey }) => journey !== undefined);
  const fixture = (name) => JSON.parse(app.read(`generated/desk/${name}.json`));
  return { report, found: listed({ ...report, findings }), fixture };
}

const step = (tool, result, args?) => ({ tool, expect: result, args });
const took = (to) => step('route', { outcome: 'success', to });
const NONE = step('route', { outcome: 'none' });
const ALWAYS = 'WHEN: true';
const LATER = { customer: 'One more thing.' };
const RECURSION = { outcome: 'rejected', code: 'recursion' };

describe('conditions', () => {
  const Desk = `${declares('x', 'y', 'angry')}${handoffs(
    entry('Off', 'WHEN: x == "off"', 'ENABLED_WHEN: y == "on"', 'ON_FAILURE: RESPOND "No {{x}} today."'),
    entry('First', 'WHEN: x IN ["off", "both"]', 'PRIORITY: 5'),
    entry('Second', 'WHEN: x == "both" OR input contains "second"', 'PRIORITY: 1'),
    entry('Prose', 'WHEN: "The customer is lost"', 'ENABLED_WHEN: y == "prose"'),
  )}ESCALATE:\n  triggers:\n    - WHEN: angry == true\n      REASON: "Is angry"\n`;
  const agents = { Desk, Off: COMPLETES, First: COMPLETES, Second: COMPLETES, Prose: COMPLETES };

  test('choose a route, a person or nothing', async () => {
    const { found } = await play(agents, {
      journeys: {
        nothing: [NONE, step('First', { outcome: 'blocked', code: 'when_false' })],
        off: [
          { set: { x: 'off' } },
          step('Off', { outcome: 'blocked', code: 'disabled', onFailure: 'respond', said: 'No off today.' }),
          took('First'),
        ],
        words: [{ customer: 'The second, please' }, took('Second')],
        prose: [{ set: { y: 'prose' } }, step('Prose', { simulated: true, outcome: 'success' })],
        calm: [step('escalate', { outcome: 'blocked', code: 'when_false' })],
        angry: [{ set: { x: 'off', angry: true } }, took('human')],
      },
    });
    expect(found).toEqual([]);
  });

  test('stop the check where they cannot decide, or the journey is wrong', async () => {
    const { report } = await play(agents, {
      journeys: {
        order: [{ set: { x: 'both' } }, 'route'],
        prose: [{ set: { y: 'prose' } }, 'route'],
        missed: [took('First')],
        astray: [{ set: { x: 'off' } }, 'First', 'Second'],
        ended: [{ set: { x: 'off' } }, 'First', 'complete', { customer: 'Hello?' }],
      },
    });
    expect(report.errors).toMatchObject([
      { code: 'route-undecided', message: expect.stringMatching(/First .* by position and Second .* by PRIORITY/) },
      { code: 'route-undecided', message: expect.stringContaining('route to Prose') },
      { code: 'expect-missed' },
      { code: 'route-unknown', message: expect.stringContaining('no route of First') },
      { code: 'session-ended' },
    ]);
  });

  test('read a missing value as the tables say', async () => {
    const rows = [
      ['x IS SET', false, false],
      ['x == "a"', false, false],
      ['x', false, false],
      ['x IS NOT SET', true, true],
      ['x == null', true, true],
      ['x != true', true, true],
      ['x != "a"', true, false],
      ['x < 5', true, false],
      ['x == "a" OR true', true, false],
      ['x == null OR x == "a"', true, true],
    ];
    const routes = rows.flatMap(([text, holds, isOn], at) => [
      { to: `When${at}`, keys: [`WHEN: ${text}`], isTaken: holds },
      { to: `On${at}`, keys: [ALWAYS, `ENABLED_WHEN: ${text}`], isTaken: isOn },
    ]);
    const { found } = await play(
      {
        Desk: declares('x') + handoffs(...routes.map(({ to, keys }) => entry(to, ...keys))),
        ...Object.fromEntries(routes.map(({ to }) => [to, COMPLETES])),
      },
      {
        journeys: Object.fromEntries(
          routes.map(({ to, isTaken }) => [to, [step(to, { outcome: isTaken ? 'success' : 'blocked' })]]),
        ),
      },
    );
    expect(found).toEqual([]);
  });

  test('a name that no agent has is a mistake, unless it is an input', async () => {
    const journeys = { one: [{ set: { branch: 'Leeds' } }, NONE] };
    const [broken, sound] = await Promise.all([
      play(agents, { journeys }),
      play(agents, { journeys, routes: { inputs: ['branch'] } }),
    ]);
    expect(broken.found).toEqual([expect.stringContaining('sets "branch", which no agent has')]);
    expect(sound.found).toEqual([]);
  });
});

describe('a switch', () => {
  const switched = (condition, ...others) => ({
    Desk:
      declares('x', 'open') +
      handoffs(entry('Bay', 'WHEN: x == 1', `ENABLED_WHEN: ${condition}`, 'ON_FAILURE: RESPOND "Shut."'), ...others),
    Bay: COMPLETES,
    Till: COMPLETES,
  });
  const DISABLED = { outcome: 'blocked', code: 'disabled', to: 'Bay', said: 'Shut.' };

  test('that turned a route off is in the result', async () => {
    const { found, fixture } = await play(
      switched('open == true', entry('Bay', 'WHEN: x == 2'), entry('Till', 'WHEN: x == 1 AND open == false')),
      {
        journeys: {
          on: [{ set: { x: 1, open: true } }, took('Bay')],
          off: [{ set: { x: 1 } }, step('route', DISABLED)],
          named: [{ set: { x: 1 } }, step('Bay', DISABLED)],
          passed: [{ set: { x: 1, open: false } }, step('route', { to: 'Till', disabled: ['Bay'] })],
          unwanted: [{ set: { x: 3 } }, NONE, step('Bay', { code: 'when_false' })],
        },
      },
    );
    expect(found).toEqual([]);
    expect(JSON.stringify(fixture('unwanted'))).not.toContain('disabled');
  });

  test.each(['route', 'Bay'])('on which the documents disagree leaves %s undecided', async (tool) => {
    const { report } = await play(switched('open != false'), {
      journeys: {
        on: [{ set: { x: 1, open: true } }, step(tool, { outcome: 'success' })],
        off: [{ set: { x: 1, open: false } }, step(tool, DISABLED)],
        unwanted: [{ set: { x: 2 } }, step(tool, { outcome: tool === 'route' ? 'none' : 'blocked' })],
        missing: [{ set: { x: 1 } }, tool],
      },
    });
    expect(report.errors).toMatchObject([
      { code: 'route-undecided', message: expect.stringMatching(/"missing".*disagree.*Give open a value/) },
    ]);
  });

  test.each([
    ['ENABLED_WHEN: open != false OR open IS NOT SET', []],
    ['ENABLED_WHEN: open != false AND x == 2', ['expect-missed']],
    ['WHEN: open != null', ['route-undecided']],
  ])('a named route with %s and no value', async (key, codes) => {
    const { report } = await play(
      { Desk: declares('x', 'open') + handoffs(entry('Bay', key)), Bay: COMPLETES },
      { journeys: { one: [{ set: { x: 1 } }, step('Bay', { outcome: 'success' })] } },
    );
    expect(report.errors.map(({ code }) => code)).toEqual(codes);
  });
});

describe('an ESCALATE with only context_for_human', () => {
  const live = (name) => `${declares('plate', 'colour')}ESCALATE:\n  context_for_human:\n    - ${name}\n`;
  const Desk = gathers('plate') + handoffs(entry('Live', ALWAYS, 'PASS: [plate]'));

  test.each([
    ['escalate', 'plate', []],
    ['route', 'plate', []],
    ['escalate', 'colour', ['fact-lost plate']],
  ])('reaches a person by %s, who is given %s', async (tool, name, finds) => {
    const { found } = await play(
      { Desk, Live: live(name) },
      {
        journeys: { one: [{ set: { plate: 'KT19 XRB' } }, 'Live', step(tool, { outcome: 'success', to: 'human' })] },
        handoff: { tool, to: 'human', package: { receiver: true } },
        questions: { plate: { ask: 'Your plate?', fact: 'plate' } },
      },
    );
    expect(found).toEqual(finds);
  });

  test('reaches nobody from a flow that never escalates, and waits while the agent has other work', async () => {
    const played = (rest, last) => play({ Desk, Live: live('plate') + rest }, { journeys: { one: ['Live', last] } });
    const flow = await played('FLOW:\n  ask:\n    THEN: COMPLETE\n', step('escalate', { code: 'no_escalation' }));
    expect([flow.found, (await played(COMPLETES, NONE)).found]).toEqual([[], []]);
  });
});

test('hand-backs, returns and delegates', async () => {
  const { found } = await play(
    {
      Desk:
        handoffs(
          entry('Bay', 'WHEN: "Tyres"'),
          entry('Flow', 'WHEN: "Forms"'),
          entry('Quote', 'WHEN: "Prices"', 'RETURN: true', 'ON_RETURN:\n  MAP:\n    price: quoted'),
          entry('Till', 'WHEN: quoted > 100'),
        ) + delegates(entry('Sum', 'WHEN: "Sums"', 'RETURNS:\n  price: quoted')),
      Bay: handoffs(entry('Desk', ALWAYS), entry('Stores', ALWAYS)),
      Stores: handoffs(entry('Desk', ALWAYS, 'ON_FAILURE: ESCALATE')),
      Flow: `FLOW:\n  ask:\n    THEN: COMPLETE\n${handoffs(entry('Desk', ALWAYS))}`,
      Quote: gathers('price') + handoffs(entry('Desk', ALWAYS)) + COMPLETES,
      Sum: declares('price') + COMPLETES,
      Till: COMPLETES,
    },
    {
      journeys: {
        accepted: ['Bay', LATER, step('Desk', { outcome: 'success' }), step('Flow', { outcome: 'success' })],
        'same turn': ['Bay', step('Desk', RECURSION), LATER, step('Desk', { outcome: 'success' })],
        bounced: ['Bay', LATER, 'Desk', step('Bay', RECURSION), LATER, step('Bay', { outcome: 'success' })],
        'called twice': ['Quote', step('Desk', { code: 'returned' }), step('Quote', { outcome: 'success' })],
        older: [
          'Bay',
          'Stores',
          LATER,
          step('Desk', { outcome: 'rejected', code: 'recursion', onFailure: 'escalate' }),
        ],
        flowing: ['Flow', LATER, step('Desk', { outcome: 'success' })],
        flowed: ['Flow', 'complete', step('Desk', { outcome: 'rejected' })],
        returned: [
          step('Till', { outcome: 'blocked' }),
          step('Quote', { code: 'handoff_return_expected', asks: ['price'] }),
          { set: { price: 140 } },
          step('complete', { to: 'Desk', mapped: ['quoted'] }),
          step('Till', { outcome: 'success' }),
          step('Desk', { outcome: 'rejected' }),
        ],
        delegated: [
          { customer: 'Add it up' },
          step('Sum', { code: 'delegate', messages: 0 }),
          { set: { price: 140 } },
          'complete',
          step('Till', { outcome: 'success' }),
        ],
      },
    },
  );
  expect(found).toEqual([]);
});

describe('what the receiver gets', () => {
  const told = [{ customer: 'It is KT19 XRB' }, { set: { plate: 'KT19 XRB' } }];
  const questions = { plate: { ask: 'Your plate?', fact: 'plate' } };
  const handoff = { tool: 'Bay', package: { receiver: true } };
  const toBay = (...keys) => ({ Desk: gathers('plate') + handoffs(entry('Bay', ALWAYS, ...keys)), Bay: COMPLETES });

  test('each history strategy', async () => {
    const routes = {
      None: [0, 'HISTORY: none'],
      Summary: [0, 'HISTORY: summary_only', 'SUMMARY: "Car {{plate}}"'],
      Last: [3, 'HISTORY: last_3'],
      Auto: [0, 'HISTORY: auto', 'SUMMARY: "A car"'],
      Blank: [5, 'HISTORY: auto'],
      Scripted: [5, 'HISTORY: auto', 'SUMMARY: "A car"'],
      Full: [7, 'HISTORY: full'],
      Default: [2],
    };
    const names = Object.keys(routes);
    const talk = [...told, ...['Two', 'Three', 'Four'].map((customer) => ({ customer }))];
    const { found, fixture } = await play(
      {
        Desk: gathers('plate') + handoffs(...names.map((to) => entry(to, ALWAYS, ...routes[to].slice(1)))),
        ...Object.fromEntries(names.map((to) => [to, COMPLETES])),
        Scripted: 'FLOW:\n  ask:\n    THEN: COMPLETE\n',
      },
      {
        routes: { defaultHistory: { last: 2 } },
        journeys: {
          ...Object.fromEntries(names.map((to) => [to, [...talk, step(to, { messages: routes[to][0] })]])),
          short: [...talk, step('Auto', { history: 'last_5' }, { shortCircuit: true })],
        },
        handoff: { ...handoff, tool: ['Summary', 'Last'] },
        internal: { plate: 'Only the history is looked at.' },
        rules: { 'fact-unaccounted': 'off', 'turn-unrecorded': 'off' },
      },
    );
    expect(found).toEqual([]);
    expect(fixture('summary').handoff.package).toMatchObject({
      instructions: 'handoff_from: Desk\nsummary: Car KT19 XRB',
      history: [],
    });
    expect(fixture('last').handoff.package.history.map(({ text }) => text)).toEqual(['Three', '(a reply)', 'Four']);
  });

  test.each([
    [['HISTORY: none'], ['fact-lost plate']],
    [['HISTORY: last_4'], ['route-history-short plate']],
    [['HISTORY: none', 'PASS: [plate]'], []],
    [['HISTORY: none', 'CONTEXT:\n  set:\n    label: "Car " + plate'], []],
  ])('a question, with %j', async (keys, finds) => {
    const { found, report } = await play(toBay(...keys), { journeys: { one: [...told, 'Bay'] }, handoff, questions });
    expect(found).toEqual(finds);
    expect(formatText(report)).toContain('desk: 1 journey (a simulation)');
    for (const { message } of report.findings.filter(({ journey }) => journey)) expect(message).toContain('simulation');
  });

  test.each([
    ['full', ['secret-leaked plate', 'route-history-wrong']],
    ['none', []],
  ])('a secret and the stated history, under %s', async (history, finds) => {
    const { found, report } = await play(toBay(`HISTORY: ${history}`), {
      journeys: { one: [...told, 'Bay'] },
      handoff: { ...handoff, history: 'none' },
      secrets: ['plate'],
    });
    expect(found).toEqual(finds);
    expect(JSON.stringify(report)).not.toContain('KT19');
  });

  test.each([
    [[], ['fact-lost plate']],
    [['PASS: [plate]'], []],
  ])("a later route has only its own agent's variables: %j", async (keys, finds) => {
    const { found } = await play(
      {
        Desk: gathers('plate') + handoffs(entry('Hall', 'WHEN: input contains "It is"', ...keys)),
        Hall: handoffs(entry('Bay', 'WHEN: input contains "It is"', 'PASS: [plate]', 'HISTORY: none')),
        Bay: handoffs(entry('Till', ALWAYS)),
        Till: COMPLETES,
      },
      { journeys: { one: [...told, 'Hall', 'Bay', 'Till'] }, handoff: { ...handoff, history: 'none' }, questions },
    );
    expect(found).toEqual(finds);
  });

  test.each([
    ['context_for_human:\n    - plate', ['fact-lost plate']],
    ['routing:\n    metadata:\n      car: "{{plate}}"', []],
  ])('a person, with %j', async (part, finds) => {
    const Desk = `${declares('plate')}ESCALATE:\n  triggers:\n    - WHEN: "Asks for a person"\n  ${part}\n`;
    const journeys = { one: [told[1], 'escalate'] };
    const { found } = await play({ Desk }, { journeys, handoff: { ...handoff, tool: 'escalate' }, questions });
    expect(found).toEqual(finds);
  });

  test.each([
    ['false', ['secret-leaked card']],
    ['true', []],
  ])('full history after a child whose field has sensitive: %s', async (isSensitive, finds) => {
    const { found } = await play(
      {
        Desk: handoffs(entry('Till', ALWAYS, 'RETURN: true'), entry('Bay', ALWAYS, 'HISTORY: full')),
        Till: `${gathers('card')}    sensitive: ${isSensitive}\n${COMPLETES}`,
        Bay: COMPLETES,
      },
      {
        journeys: {
          one: ['Till', { customer: 'It is 4929183755' }, { set: { card: '4929183755' } }, 'complete', 'Bay'],
        },
        handoff,
        secrets: ['card'],
      },
    );
    expect(found).toEqual(finds);
  });
});
