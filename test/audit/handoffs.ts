import { audit } from '../../harness/commands/audit/index.js';
import { project } from '../support/project.js';

export const CONTRACT = {
  agent: { framework: 'plain', module: '../agent/tools.ts' },
  handoff: { tool: 'transfer', package: { result: 'package' }, id: 'ref' },
  questions: {
    name: { ask: 'Can I take your name?', fact: 'display_name', field: 'who.name', spokenAs: 'your name' },
    charge: {
      ask: 'Which charge is it?',
      fact: 'charge_label',
      field: 'charge',
      emptyValues: ['unknown'],
      spokenAs: 'which charge',
      listedAs: 'disputed charge',
    },
  },
};

export const lines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A project with these files in `data/`, and a contract with these changes. */
export function saved(files: Record<string, string | Buffer>, changes = {}) {
  return project({
    'specs/desk.contract.ts': `export default ${JSON.stringify({ ...CONTRACT, ...changes })};`,
    ...Object.fromEntries(Object.entries(files).map(([name, content]) => [`data/${name}`, content])),
  });
}

export function audited(files: Record<string, string | Buffer>, changes = {}) {
  return audit({ cwd: saved(files, changes).dir, paths: ['data'] });
}

export const customer = (text: string) => ({ kind: 'customer', text });
export const agent = (text: string) => ({ kind: 'agent', text });
export const result = (value: unknown, tool = 'transfer') => ({ kind: 'result', tool, result: value });
export const log = (...events: unknown[]) => JSON.stringify({ id: 'c1', events });
