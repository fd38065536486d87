import { inContract } from './shared/places.js';
import type { Rule } from './shared/rule.js';

export const engineMissing: Rule<'engine-missing'> = {
  id: 'engine-missing',
  severity: 'warning',
  description: 'A fact could be lost in the database, and no run could tell.',
  needs: 'runs',
  blocks: () => true,
  check(evidence) {
    const { absent } = evidence.spec;
    if (!absent) return [];
    return [
      {
        place: inContract(evidence, 'databases'),
        harm: `The engine for ${absent.databases.join(' and ')} is not installed, so stand-ins took its place. They store nothing: what goes through the database is unknown, and no fixture was compared.`,
        fix: `Run \`${absent.install}\`.`,
      },
    ];
  },
};
