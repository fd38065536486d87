import type { Evidence } from '../model/evidence.js';
import type { Scan } from '../model/scan.js';

/** Loads ts-morph, which takes half a second, only when there is source to read. */
export async function scanSource(options: { cwd: string; dir?: string; entries?: string[] }): Promise<Scan> {
  const [{ scan }, { frameworkScans }] = await Promise.all([
    import('../scan/index.js'),
    import('../frameworks/scan.js'),
  ]);
  return scan({ ...options, frameworks: frameworkScans });
}

/** Evidence with no contract and no run, for the rules that need neither. */
export function evidenceWithoutContract(known: Partial<Pick<Evidence, 'scan' | 'staleFixtures'>>): Evidence {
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
