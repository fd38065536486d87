import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Spec } from '../model/contract.js';

/** Fills in what a contract leaves to the project at its `agent.root`, and adds to `mistakes` what does not fit it. */
export async function completeContract(spec: Spec, cwd: string, mistakes: string[]): Promise<Spec> {
  const { framework, root } = spec.agent;
  if (root === undefined || !existsSync(resolve(spec.dir, root))) return spec;
  if (framework === 'abl') return (await import('./abl/contract.js')).default(spec, cwd, mistakes);
  return framework === 'rasa' ? (await import('./rasa/contract.js')).default(spec, cwd, mistakes) : spec;
}
