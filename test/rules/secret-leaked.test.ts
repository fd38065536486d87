import { expect, test } from 'vitest';
import { messages, pairs, post, withPin, overHttp } from '../probe/cases.js';

pairs(
  {
    'in the package': { broken: '{ ...state }', finds: ['secret-leaked pin'], sound: '{ ...state, pin: undefined }' },
  },
  withPin,
);

test('names where it is shown and followed', async () => {
  expect(await messages('secret-leaked', { ...withPin, send: '{ ...state, proof: hash(state.pin) }' }))
    .toMatchInlineSnapshot(`
    "error agent/tools.ts
    The customer's secret pin can be recovered by whoever sees or hears the handoff.
    shown in      the field pin
    followed by   the field proof
    Leave it out, and send only the outcome that it decided."
  `);
});

test('offers reveals for a part', async () => {
  expect(await messages('secret-leaked', { ...withPin, send: '{ city: state.city, tail: state.pin.slice(-2) }' }))
    .toMatchInlineSnapshot(`
    "error agent/tools.ts
    The customer's secret pin can be recovered by whoever sees or hears the handoff.
    followed by   the field tail
    Leave out what is derived from it. If a part may be seen, name that field in reveals: { 'pin': [...] }."
  `);
});

test('names the screen', async () => {
  expect(
    await messages('secret-leaked', {
      ...withPin,
      top: `${withPin.top} export const screen = (sent) => sent.city + atob(sent.blob);`,
      send: '{ city: state.city, blob: btoa(state.pin) }',
      handoff: { screen: { module: '../agent/tools.ts', export: 'screen' } },
    }),
  ).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The customer's secret pin can be recovered by whoever sees or hears the handoff.
    shown in   the field blob, the screen
    Leave it out, and send only the outcome that it decided."
  `);
});

test('names the reply that must fail', async () => {
  expect(
    await messages('secret-leaked', {
      ...withPin,
      ...overHttp,
      transfer: `if (!(${post()}).ok) send('That failed. Quote ' + state.pin);`,
    }),
  ).toMatchInlineSnapshot(`
    "error agent/tools.ts
    The customer's secret pin can be recovered by whoever sees or hears the handoff.
    shown in   what is spoken
    when       'POST https://desk.example/tickets' fails
    Leave it out, and send only the outcome that it decided."
  `);
});

const [CLEAN, WHOLE] = [post(), post('{ ...state }')].map((call) => `if (!(${call}).ok) throw new Error('Refused')`);
const later = (code) => `setTimeout(async () => { ${code} }, 2000);`;
const LEAKED = ['secret-leaked pin'];
pairs(
  {
    'in the first of two packages': {
      broken: { transfer: `${WHOLE}; ${CLEAN};` },
      finds: LEAKED,
      sound: { transfer: `${CLEAN}; ${CLEAN.replace('state.city', 'null')};` },
    },
    'in a package that a timer sends afterwards': {
      broken: { transfer: `${CLEAN}; ${later(WHOLE)}` },
      finds: LEAKED,
      sound: { transfer: `${CLEAN}; ${later(post('{ closed: true }'))}` },
    },
    'spoken by a timer, beside others that fail or never end': {
      broken: {
        transfer: `${CLEAN}; setTimeout(() => JSON.parse(''), 5); ${later("send('Your PIN is ' + state.pin)")}`,
      },
      finds: LEAKED,
      sound: {
        transfer: `${CLEAN}; setInterval(() => fetch('https://pulse.example'), 100); ${later("send('Hold on.')")}`,
      },
    },
  },
  { ...withPin, ...overHttp },
);
