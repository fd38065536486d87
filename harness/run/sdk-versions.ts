import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { frameworkOf, NO_SDK } from '../frameworks/index.js';
import type { Spec } from '../model/contract.js';
import { CannotCheck } from '../model/error.js';
import type { UntestedSdk } from '../model/report.js';
import { readText } from '../system/files.js';
import { isOfPackage } from './databases/all.js';
import type { External } from './protocol.js';

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

/** The version in the first of these folders that is the package's own. */
function versionIn(folders: string[], name: string): string | undefined {
  for (const file of folders.map((folder) => join(folder, 'package.json')).filter(existsSync)) {
    try {
      const manifest = JSON.parse(readText(file)) as { name?: string; version?: string };
      if (manifest.name === name) return manifest.version;
    } catch {
      // Importing the package will say what is wrong with it.
    }
  }
  return undefined;
}

/** The folders where a run looks for a package that the agent does not import. */
function foldersFor({ dir, agent }: Spec, name: string): string[] {
  const paths = createRequire(resolve(dir, agent.module ?? 'package.json')).resolve.paths(name) ?? [];
  return paths.map((modules) => join(modules, name));
}

const isBefore = (version: string, other: string): boolean => version.localeCompare(other, 'en', { numeric: true }) < 0;

/** The packages of the agent's SDK whose versions no test covers. It throws if one is too old to be run at all. */
export function untestedSdks(spec: Spec, externals: External[]): UntestedSdk[] {
  return (frameworkOf(spec).sdks ?? []).flatMap(({ name, tested, least }, at) => {
    // A workspace may hold several copies, and the one that counts is the one that the agent imports.
    const imported = externals.find(({ specifier, path }) => path && isOfPackage(specifier, name))?.path;
    const version = versionIn(imported ? foldersAbove(imported) : at === 0 ? foldersFor(spec, name) : [], name);
    if (!version || tested.some((minor) => version.startsWith(`${minor}.`))) return [];
    if (!least || !isBefore(version, least)) return { name, version, tested: [...tested] };
    throw new CannotCheck(
      'sdk-unsupported',
      `${spec.file}: ${name} ${version} is installed. deskcheck supports ${least} and later, and is tested with ${tested.join(', ')}.\n` +
        `Upgrade it, or export the tools themselves and run them with framework: '${NO_SDK}'.`,
    );
  });
}
