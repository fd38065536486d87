import { describe } from 'vitest';
import { tool } from '../support/agent.js';
import { DESK, HASH, overHttp, pairs, post, save, withPin, type Pair } from './cases.js';

const LEAK = ['secret-leaked pin'];
const ARGUMENT_LEAK = ['secret-leaked verify(pin)'];
const verify = (pin: string | number) => ({ tool: 'verify', args: { pin } });
const verifying = (body: string) => tool('verify', body) + HASH;
const sends = (fields: string) => `{ city: state.city, ${fields} }`;
const TIER = sends("tier: state.verified ? 'full' : 'none'");
const BANK = 'GET https://bank.example/me';
const ME = "(await (await fetch('https://bank.example/me')).json())";

describe('a secret may decide, and may not be recovered', () => {
  const onSuccess = (rest: Partial<Pair>): Pair => ({
    secrets: ['verify(pin)'],
    broken: sends('proof: state.proof'),
    finds: ARGUMENT_LEAK,
    sound: TIER,
    internal: { proof: 'For the audit log.' },
    ...rest,
  });
  pairs(
    {
      'three wrong values give three outputs': { broken: sends('proof: hash(state.pin)'), finds: LEAK, sound: TIER },
      'shown, until it is altered': {
        broken: sends('pin: state.verified ? state.pin : null'),
        finds: LEAK,
        sound: TIER,
      },
      'altered with its copy in start': onSuccess({
        start: { on_file: '4821' },
        top: verifying(
          'state.verified = args.pin === state.on_file; if (state.verified) state.proof = hash(args.pin);',
        ),
      }),
      'altered with its copy in the backend': onSuccess({
        backend: { [BANK]: { json: { on_file: '4821' } } },
        top: verifying(
          `state.verified = args.pin === ${ME}.on_file; if (state.verified) state.proof = hash(args.pin);`,
        ),
      }),
      'a value that it held earlier': {
        top: verifying('state.pin = args.pin; state.first ??= args.pin;'),
        steps: [save('Lisbon'), verify('9073'), verify('4821'), 'transfer'],
        broken: sends('tried: state.first'),
        finds: LEAK,
        sound: {},
      },
      spoken: {
        broken: {
          transfer: "send('Your PIN is ' + [...state.pin].join(' ')); return { package: { city: state.city } };",
        },
        finds: LEAK,
        sound: { transfer: "send('Your PIN is right'); return { package: { city: state.city } };" },
      },
      'as the name of a field': {
        broken: sends('tries: { [state.pin]: 1 }'),
        finds: LEAK,
        sound: sends('tries: { pin: 1 }'),
      },
      'in a record from the tool’s own table': {
        top: verifying('state.pin = args.pin;') + "const RECORD = { name: 'Ana', pin: '4821' };",
        broken: sends('customer: RECORD'),
        finds: LEAK,
        sound: sends('customer: RECORD.name'),
      },
      'in a package that a second handoff replaces': {
        steps: [save('Lisbon'), verify('4821'), 'transfer', 'transfer'],
        broken: { transfer: 'const pin = state.pin; delete state.pin; return { package: { city: state.city, pin } };' },
        finds: LEAK,
        sound: {},
      },
      'when a backend reply fails': {
        ...overHttp,
        backend: { ...overHttp.backend, [BANK]: { json: {} } },
        transfer: `const me = await fetch('https://bank.example/me'); return { ok: (${post(sends('note: me.ok ? null : why(state)'))}).ok };`,
        broken: { top: `${withPin.top} const why = (state) => 'Failed for ' + state.pin;` },
        finds: LEAK,
        sound: { top: `${withPin.top} const why = () => 'Failed';` },
      },
      'when a request throws': {
        ...overHttp,
        backend: { [DESK]: {} },
        transfer: `try { return { ok: (${post()}).ok }; } catch { send(why(state)); return { ok: false }; }`,
        broken: { top: `${withPin.top} const why = (state) => 'Call back and quote ' + state.pin;` },
        finds: LEAK,
        sound: { top: `${withPin.top} const why = () => 'Call back';` },
      },
    },
    withPin,
  );
});

describe('reveals', () => {
  const says = (what: string) => `send('Card ' + ${what}); return { package: { city: state.city } };`;
  const LAST4 = sends('last4: state.pin.slice(-4)');
  pairs(
    {
      'a named field may follow': { send: LAST4, broken: { reveals: {} }, finds: LEAK, sound: {} },
      'no other field may': { broken: sends('tail: state.pin.slice(-4)'), finds: LEAK, sound: LAST4 },
      'the whole value is still a leak': { broken: sends('last4: state.pin'), finds: LEAK, sound: LAST4 },
      'speech may follow': {
        transfer: says('state.pin.slice(-4)'),
        broken: {},
        finds: LEAK,
        sound: { reveals: { pin: ['spoken'] } },
      },
      'speech may not say it all': {
        reveals: { pin: ['spoken'] },
        broken: { transfer: says('state.pin') },
        finds: LEAK,
        sound: { transfer: says('state.pin.slice(-4)') },
      },
    },
    { ...withPin, steps: [save('Lisbon'), verify('4242424242424242'), 'transfer'], reveals: { pin: ['last4'] } },
  );
});

describe.each(
  Object.entries({
    imported: "import data from './data.json';",
    read: "import { readFileSync } from 'node:fs'; const data = JSON.parse(readFileSync('agent/data.json', 'utf8'));",
  }),
)('the right PIN is in a data file that is %s', (_, load) => {
  const ifVerified = (value: string) => sends(`extra: state.verified ? ${value} : null`);
  pairs(
    {
      'a hash that is sent only on success': { broken: ifVerified('hash(state.pin)'), finds: LEAK, sound: TIER },
      'an equal value that is sent only on success': {
        broken: ifVerified('state.pin'),
        finds: LEAK,
        sound: ifVerified('data.branch'),
      },
    },
    {
      ...withPin,
      top: load + verifying('state.verified = args.pin === data.pin; state.pin = args.pin;'),
      files: { 'agent/data.json': '{ "pin": "4821", "branch": "4821" }' },
    },
  );
});

describe('a value that equals the secret by chance', () => {
  const ifVerified = (value: string) => sends(`extra: state.verified ? ${value} : null`);
  pairs(
    {
      'a constant': { broken: sends('branch: state.pin'), finds: LEAK, sound: sends("branch: '4821'") },
      'an amount that only a verified caller’s package has': {
        start: { amount: 48.21 },
        broken: ifVerified('state.pin'),
        finds: LEAK,
        sound: ifVerified('state.amount'),
      },
      'another argument': {
        steps: [save('4821'), verify('4821'), 'transfer'],
        broken: sends('extra: state.pin'),
        finds: LEAK,
        sound: '{ city: state.verified ? state.city : null }',
      },
      'another field of the same reply': {
        backend: { [BANK]: { json: { on_file: '4821', last4: '4821' } } },
        top: verifying(
          `const me = ${ME}; state.pin = args.pin; state.verified = args.pin === me.on_file; if (state.verified) state.last4 = me.last4;`,
        ),
        broken: ifVerified('state.last4 + state.pin'),
        finds: LEAK,
        sound: ifVerified('state.last4'),
      },
      'the year of a timestamp': {
        now: '2026-03-01T00:00:00Z',
        top: verifying("state.pin = args.pin; state.verified = args.pin === '2026';"),
        steps: [save('Lisbon'), verify('2026'), 'transfer'],
        broken: ifVerified('new Date().toISOString() + state.pin'),
        finds: LEAK,
        sound: ifVerified('new Date().toISOString()'),
      },
      'other fields of the record that holds the PIN': {
        top:
          verifying(
            'if (args.pin === ME.pin) Object.assign(state, { last4: ME.last4, phone: ME.phone, log: `ok ${args.pin}` });',
          ) + "const ME = { pin: '4821', last4: '4821', phone: '555-4821' };",
        secrets: ['verify(pin)'],
        internal: { log: 'For the audit log.' },
        broken: '{ ...state }',
        finds: ARGUMENT_LEAK,
        sound: '{ ...state, log: null }',
      },
      'a long word': {
        steps: [save('Springfield'), verify('Springfield'), 'transfer'],
        broken: sends('born: state.pin'),
        finds: LEAK,
        sound: {},
      },
      'one digit': {
        steps: [save('Lisbon'), verify(7), 'transfer'],
        broken: sends('n: state.pin'),
        finds: LEAK,
        sound: sends('n: 7'),
      },
    },
    withPin,
  );
});
