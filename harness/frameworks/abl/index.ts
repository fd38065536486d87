import { suggest } from '../../guess/likely.js';
import type { Framework } from '../shared/descriptor.js';
import { explainLoss } from './explain-loss.js';
import { rules } from './rules/all.js';
import type { AblScan } from './scan/types.js';

const AGENT_FILE = /\.(abl|(agent|supervisor)\.ya?ml)$/;

export const abl = {
  name: 'abl',
  project: {
    find: async (folder) => (await import('./project/files.js')).findProjects(folder),
    rootOf: async (file, cwd) =>
      AGENT_FILE.test(file) ? (await import('./project/files.js')).projectOf(file, cwd) : undefined,
    scanner: () => import('./scan.js'),
    complete: async (...given) => (await import('./contract.js')).default(...given),
    needsNoJourney: true,
  },
  rules,
  explainSet: (key, { modelSets }) =>
    `which no agent has.${suggest(key, modelSets) || ' If it comes from outside, add it to routes.inputs.'}`,
  explainLoss,
  // An agent gathers its variables by asking, which is what a set step stands for.
  isSetInProduction: () => true,
} as const satisfies Framework<AblScan>;
