import { toSpec } from '../../harness/contract/load.js';

const spec = toSpec({ agent: { framework: 'plain' } }, '/specs/desk.contract.ts', '/', '');

/** What a rule says of paths that hold only the fields which it reads. */
export const draftsOn = (rule, paths) => rule.check({ spec, scan: { tools: [] }, paths }, []);
