import { overlaps } from '../../json/path.js';
import type { Framework } from '../shared/descriptor.js';
import { explainLoss } from './explain-loss.js';
import { explainMissing } from './explain-missing.js';
import { rasaLogs } from './logs.js';
import { COMPLETE } from './project/types.js';
import { rules } from './rules/all.js';
import { refusals } from './rules/shared/refusals.js';
import type { RasaScan } from './scan/types.js';

export const rasa = {
  name: 'rasa',
  fields: ['memory', 'python', 'confirm', 'skill', 'response'],
  project: {
    find: async (folder) => (await import('./project/files.js')).findProjects(folder),
    scanner: () => import('./scan.js'),
    complete: async (...given) => (await import('./contract.js')).default(...given),
  },
  logs: [rasaLogs],
  rules,
  ownTools: [COMPLETE],
  explainMissing,
  explainLoss,
  isSetInProduction: ({ scan }, fact) => scan.outside.writes.some(({ key }) => key !== null && overlaps(key, fact)),
  reportedReads: (evidence) => refusals(evidence, 'read').map(({ key }) => key),
} as const satisfies Framework<RasaScan>;
