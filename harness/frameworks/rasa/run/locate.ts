import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ENV_FILE } from '../../../guess/env-file.js';
import type { ModuleExport, Spec } from '../../../model/contract.js';
import { CannotCheck } from '../../../model/error.js';
import type { Namespace } from '../../../model/framework.js';
import type { Json, JsonObject } from '../../../model/json.js';
import { LIMITS } from '../../../model/limits.js';
import { DEFAULT_NOW } from '../../../model/run.js';
import type { Located } from '../../../model/worker-host.js';
import { outletCalls } from '../../../notation/handoff.js';
import { findPython } from '../../../run/python/interpreter.js';
import { pythonFiles } from '../project/files.js';
import type { Project } from '../project/types.js';

const isPython = (path: string): boolean => path.endsWith('.py');
const isPackage = (name: string): boolean => /^\w+(\.\w+)*$/.test(name) && !/\.(py|[cm]?[jt]sx?)$/.test(name);
const isPythonExport = (source: object | undefined): source is ModuleExport =>
  source !== undefined && 'module' in source && isPython(String(source.module));

function refuse(spec: Spec, cause: string): never {
  throw new CannotCheck('agent-unloadable', `${spec.file}: ${cause}`);
}

/** People write a path from the contract or from the project. */
function fileOf(spec: Spec, where: string, path: string): string {
  const places = [spec.dir, (spec.project as Project).root].map((from) => resolve(from, path));
  return places.find(existsSync) ?? refuse(spec, `${where}: there is no module ${path}.`);
}

function moduleOf(spec: Spec, where: string, name: string): string {
  if (isPython(name)) return fileOf(spec, where, name);
  return isPackage(name) ? name : refuse(spec, `${where}: ${name} is neither a .py file nor a Python package.`);
}

function exportsIn({ handoff, wording }: Spec): [where: string, source: ModuleExport][] {
  const sources = Object.entries(wording).map(([id, { source }]) => [`wording.${id}.source`, source] as const);
  return [['handoff.screen', handoff.screen] as const, ...sources].flatMap(([where, source]) =>
    isPythonExport(source) ? [[where, source]] : [],
  );
}

/** What the worker is told once. See `python/deskcheck_worker/settings.py`. */
export function settingsOf(spec: Spec, scratch: string): JsonObject {
  const { root, skills, sharedToolFiles } = spec.project as Project;
  const mocks = Object.entries(spec.mocks ?? {}).map(([name, mock]) => [
    moduleOf(spec, 'mocks', name),
    isPython(mock) ? fileOf(spec, 'mocks', mock) : refuse(spec, `mocks: ${mock} is not a .py file.`),
  ]);
  return {
    ...{ root, scratch },
    tool_files: [...sharedToolFiles, ...skills.flatMap(({ isDisabled, toolFiles }) => (isDisabled ? [] : toolFiles))],
    left_out: ['.rasa'],
    now: new Date(spec.now ?? DEFAULT_NOW).getTime() / 1000,
    mocks: Object.fromEntries(mocks),
    taps: Object.fromEntries(
      outletCalls(spec).map((call) => [call, moduleOf(spec, 'handoff.package.call', call.split('#')[0]!)]),
    ),
    env_file: ENV_FILE,
    max_nesting: LIMITS.nesting,
    max_values: LIMITS.values,
  };
}

/** The Python modules that the contract names, each export as a function. */
export function pythonExports(
  spec: Spec,
  call: (file: string, name: string, input: Json | undefined) => Promise<unknown>,
): Record<string, Namespace> {
  const modules: Record<string, Namespace> = {};
  for (const [where, { module, export: name = '' }] of exportsIn(spec)) {
    const parts = name.split('.');
    const owner = parts.slice(0, -1).reduce((at, part) => (at[part] ??= {}) as Namespace, (modules[module] ??= {}));
    owner[parts.at(-1)!] = (input?: Json) => call(fileOf(spec, where, module), name, input);
  }
  return modules;
}

export function locate(spec: Spec): Located {
  const { root } = spec.project as Project;
  const { agent, handoff } = spec;
  for (const field of ['module', 'export', 'store'] as const)
    if (agent[field]) refuse(spec, `agent.${field}: a Rasa project is named by agent.root alone.`);
  for (const [where, source] of exportsIn(spec)) {
    fileOf(spec, where, source.module);
    if (!source.export) refuse(spec, `${where}: Python has no default export. Name one in export.`);
  }
  // It throws for a mock or a function that the contract names wrongly.
  settingsOf(spec, '');
  const python = findPython(spec, root);
  const wording = Object.entries(spec.wording).filter(([, { source }]) => !isPythonExport(source));
  const screen = isPythonExport(handoff.screen) ? undefined : handoff.screen;
  return {
    spec: { ...spec, agent: { ...agent, python: python.path }, env: { PYTHONUSERBASE: python.userBase, ...spec.env } },
    bundled: {
      ...spec,
      mocks: {},
      wording: Object.fromEntries(wording),
      handoff: { tools: handoff.tools, outlets: [], screen },
    },
    files: pythonFiles(root, ['**/*.py', '!tests/**']),
  };
}
