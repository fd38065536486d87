import { describe } from 'vitest';
import { tool } from '../support/agent.js';
import { pairs, save } from './cases.js';

// docs/not-proved.md lists these. When one starts to be found, take it off that list.
describe('known to pass wrongly', () => {
  pairs({
    'a flag that is inverted under another name': { value: true, broken: '{ away: state.city }', finds: [], sound: {} },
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
