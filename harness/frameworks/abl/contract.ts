import { resolve } from 'node:path';
import type { Spec } from '../../model/contract.js';
import { findProjects } from './project/files.js';
import { readProject } from './project/index.js';
import { settableIn } from './run/settable.js';

/** Completes a contract with the ABL project at its `agent.root`. */
export default function completeContract(spec: Spec, cwd: string, mistakes: string[]): Spec {
  const folder = resolve(spec.dir, spec.agent.root!);
  const roots = findProjects(folder);
  const root = roots.length === 1 ? roots[0]! : folder;
  if (roots.length === 0) mistakes.push(`agent.root: there is no ABL file in ${spec.agent.root}`);
  else if (!roots.includes(root))
    mistakes.push(`agent.root: ${spec.agent.root} holds ${roots.length} ABL projects. Name the folder of one.`);
  const project = readProject(root, cwd);
  const { handoff } = spec;
  return {
    ...spec,
    project,
    modelSets: settableIn(project, spec),
    handoff: { ...handoff, isToPerson: handoff.tools.includes('escalate') || handoff.to === 'human' },
    // A generated path could set any variable in any agent, which no conversation can.
    explore: { ...spec.explore, runs: spec.explore?.runs ?? 0 },
  };
}
