import type { Evidence } from '../model/evidence.js';

/** Evidence with no contract and no run, for the rules that need neither. */
export function evidenceWithoutContract(
  known: Partial<Pick<Evidence, 'scan' | 'staleFixtures' | 'mended' | 'spec' | 'audit'>>,
): Evidence {
  return {
    scan: { tools: [], routes: [], unresolved: [], outside: { reads: [], writes: [], seeds: [] }, escapes: [] },
    spec: {
      ...{ id: '', file: '', dir: '', root: '', lines: {}, agent: { framework: 'plain' }, handoff: { tools: [] } },
      ...{
        start: {},
        modelSets: [],
        backend: {},
        journeys: {},
        questions: {},
        secrets: [],
        internal: {},
        wording: {},
        ignore: [],
      },
    },
    agent: { tools: [], start: {} },
    paths: [],
    wording: {},
    approval: null,
    staleFixtures: [],
    ...known,
  };
}
