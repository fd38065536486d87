import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Spec } from '../model/contract.js';
import type { LogReader } from '../model/log.js';
import type { Scan } from '../model/scan.js';
import type { FrameworkScan } from '../scan/js/framework.js';
import { ownFile } from '../system/home.js';
import * as descriptors from './all.js';
import type { Framework } from './shared/descriptor.js';

export const frameworks: Framework[] = Object.values(descriptors);

export function frameworkOf({ agent }: Pick<Spec, 'agent'>): Framework {
  return frameworks.find(({ name }) => name === agent.framework)!;
}

/** The framework of a project. A scan of modules has none, since it may hold several. */
export function frameworkOfProject({ root, frameworks: [own] = [] }: Scan): Framework | undefined {
  return root === undefined ? undefined : frameworks.find(({ name }) => name === own);
}

export const frameworkScans: FrameworkScan[] = frameworks.flatMap(({ source }) => source ?? []);

/** The framework of tools that no SDK defines. */
export const NO_SDK: string = frameworkScans.find(({ packages }) => packages.length === 0)!.name;

export const logReaders: LogReader[] = frameworks.flatMap(({ logs = [] }) => logs).sort((a, b) => a.rank - b.rank);

/** The URL of a framework's `run.ts`, as it is built. */
export function runEntry(name: string): string {
  return pathToFileURL(ownFile(`dist/frameworks/${name}/run.js`)).href;
}

/** Fills in what a contract leaves to the project at its `agent.root`, and adds to `mistakes` what does not fit it. */
export async function completeContract(spec: Spec, cwd: string, mistakes: string[]): Promise<Spec> {
  const { root } = spec.agent;
  const { project } = frameworkOf(spec);
  return project && root !== undefined && existsSync(resolve(spec.dir, root))
    ? project.complete(spec, cwd, mistakes)
    : spec;
}
