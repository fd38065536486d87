import { describe } from 'vitest';
import { tool } from '../support/agent.js';
import { HASH, pairs, save, withPin } from './cases.js';

// docs/not-proved.md lists these. When one starts to be found, take it off that list.
describe('known to pass wrongly', () => {
  pairs({
    'a hash in the named field': {
      top: HASH,
      question: { field: 'city' },
      broken: '{ city: hash(state.city) }',
      finds: [],
      sound: {},
    },
    'an inverted boolean': { value: true, broken: '{ city: !state.city }', finds: [], sound: {} },
    'a hashed PIN, sent only on success, when the right one is in the code': {
      ...withPin,
      top: tool('verify', "if (args.pin === '4821') state.proof = hash(args.pin);") + HASH,
      secrets: ['verify(pin)'],
      internal: { proof: 'For the audit log.' },
      broken: '{ city: state.city, proof: state.proof }',
      finds: [],
      sound: {},
    },
    'something that was said beside what a tool stored': {
      top: tool('note', 'state.needs = args.needs;'),
      send: '{ ...state }',
      broken: { steps: [{ customer: 'To Lisbon, with a wheelchair' }, save('Lisbon'), 'transfer'] },
      finds: [],
      sound: {
        steps: [
          { customer: 'To Lisbon, with a wheelchair' },
          save('Lisbon'),
          { tool: 'note', args: { needs: 'wheelchair' } },
          'transfer',
        ],
      },
    },
  });
});

describe('known to fail wrongly', () => {
  pairs({
    'a computed value that equals the PIN, sent only on success': {
      ...withPin,
      broken: '{ city: state.city, branch: state.verified ? 4800 + 21 : null }',
      finds: ['secret-leaked pin'],
      sound: '{ city: state.city, branch: state.verified ? 4800 + 22 : null }',
    },
  });
});
