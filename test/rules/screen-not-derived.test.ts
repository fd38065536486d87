import { describe, expect, test } from 'vitest';
import { mutate } from '../../harness/commands/mutate.js';
import {
  agentOf,
  checkSketch,
  DESK,
  findings,
  messages,
  overHttp,
  pairs,
  post,
  save,
  withPin,
} from '../probe/cases.js';
import { agentFiles, listed, tool } from '../support/agent.js';
import { project } from '../support/project.js';

const screen = (text: string) => ({
  top: `export const screen = (sent) => ${text};`,
  handoff: { screen: { module: '../agent/tools.ts', export: 'screen' } },
});

pairs({
  'a screen that is typed by hand': {
    broken: screen("'City: Lisbon'"),
    finds: ['screen-not-derived city'],
    sound: screen("'City: ' + sent.city"),
  },
  'a screen that prefers a stored summary': {
    broken: screen('sent.summary ?? sent.city'),
    finds: ['screen-not-derived'],
    sound: screen('sent.city'),
  },
});

test('names the field that is ignored', async () => {
  expect(await messages('screen-not-derived', screen("'City: Lisbon'"))).toMatchInlineSnapshot(`
    "error specs/desk.contract.ts
    The package answers "Which city?", but the desk's screen does not show it, so the desk will ask.
    ignores    city
    renderer   ../agent/tools.ts
    Compute the screen from that field."
  `);
});

test('only warns of a planted summary', async () => {
  expect(await messages('screen-not-derived', screen('sent.summary ?? sent.city'))).toMatchInlineSnapshot(`
    "warning specs/desk.contract.ts
    The screen repeats whatever the package holds in summary, so the desk may read a summary that the fields contradict.
    renderer   ../agent/tools.ts
    Compute the summary from the fields each time the screen is drawn."
  `);
});

describe("a screen in the transfer's result", () => {
  const handoff = { screen: { result: 'desk.view' } };
  const returned = (view: string) => ({
    handoff,
    transfer: `return { package: { city: state.city }, desk: { view: ${view} } };`,
  });
  const sound = returned("'City: ' + state.city");
  const explore = { runs: 40 };

  pairs({
    'typed by hand': { broken: returned("'City: Lisbon'"), finds: ['screen-not-derived city'], sound },
    'as JSON, with a named field': {
      question: { field: 'city' },
      broken: returned("{ city: 'Lisbon' }"),
      finds: ['screen-not-derived city'],
      sound: returned('{ city: state.city }'),
    },
    'with a secret that the package lacks': {
      ...withPin,
      broken: returned("state.city + ' ' + state.pin"),
      finds: ['secret-leaked pin'],
      sound,
    },
    'with the hash of a secret': {
      ...withPin,
      broken: returned("state.city + ' ' + hash(state.pin)"),
      finds: ['secret-leaked pin'],
      sound,
    },
    'with a secret on a generated path only': {
      ...withPin,
      explore,
      broken: returned("state.city ?? 'Ask the city of ' + hash(state.pin)"),
      finds: ['secret-leaked pin'],
      sound,
    },
    'missing on a generated path only': {
      explore,
      broken: returned('state.city'),
      finds: ['screen-not-derived'],
      sound,
    },
  });

  test('is placed at the transfer', async () => {
    expect(await messages('screen-not-derived', returned("'City: Lisbon'"))).toMatchInlineSnapshot(`
      "error agent/tools.ts
      The package answers "Which city?", but the desk's screen does not show it, so the desk will ask.
      ignores   city
      screen    transfer().desk.view
      Compute the screen from that field."
    `);
  });

  test('a path that the result lacks stops the check', async () => {
    const report = await checkSketch({ ...sound, handoff: { screen: { result: 'desk.veiw' } } });
    expect(report.status).toBe('incomplete');
    expect(listed(report)).toMatchInlineSnapshot(`
      [
        "contract-invalid: specs/desk.contract.ts: handoff.screen: in journey "call", the result of transfer has no "desk.veiw". Return the screen with every package, or correct the path. Did you mean "desk.view"?",
      ]
    `);
  });

  test('a transfer that the desk refuses owes none', async () => {
    const steps = [save('Lisbon'), 'transfer'];
    expect(
      await findings({
        ...overHttp,
        handoff: { ...overHttp.handoff, ...handoff },
        journeys: { call: steps, down: { backend: { [DESK]: { status: 503 } }, steps } },
        transfer: `return (${post()}).ok ? { ok: true, desk: { view: state.city } } : { ok: false };`,
      }),
    ).toEqual([]);
  });

  test('may show the part of a secret that reveals allows', async () => {
    expect(
      await findings({
        top: tool('pay', 'state.card = args.card;'),
        steps: [save('Lisbon'), { tool: 'pay', args: { card: '4929185736204817' } }, 'transfer'],
        secrets: ['card'],
        reveals: { card: ['ending'] },
        handoff,
        transfer: `const ending = state.card.slice(-4);
          return { package: { city: state.city, ending }, desk: { view: state.city + ', card ' + ending } };`,
      }),
    ).toEqual([]);
  });

  test('kills the same mutants as a contract with no screen', async () => {
    const mutantsOf = async (sketch: object) => {
      const { contracts } = await mutate({ cwd: project(agentFiles(agentOf(sketch))).dir });
      return contracts![0]!.mutants!.map(({ kind, status }) => `${kind} ${status}`);
    };
    const mutants = await mutantsOf(sound);
    expect(mutants).toContain('blank-field killed');
    expect(mutants).toEqual(await mutantsOf({ transfer: sound.transfer }));
  });
});
