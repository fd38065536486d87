import { isBuiltin } from 'node:module';
import { isAbsolute, resolve } from 'node:path';
import type { OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from 'esbuild';
import type { Spec } from '../../model/contract.js';
import type { External } from '../protocol.js';

export const EXTERNAL = 'deskcheck-external:';
const PLAIN = Symbol('resolve as esbuild would');

function isRelative(specifier: string): boolean {
  return specifier.startsWith('.') || isAbsolute(specifier);
}

async function locate(bundler: PluginBuild, path: string, from: Partial<OnResolveArgs>): Promise<string | undefined> {
  const { resolveDir, importer, kind = 'import-statement' } = from;
  const found = await bundler.resolve(path, { resolveDir, importer, kind, pluginData: PLAIN });
  return found.errors.length > 0 ? undefined : found.path;
}

/** The path of a file that `mocks` names. */
export async function mockFile(bundler: PluginBuild, spec: Spec, name: string): Promise<string> {
  const found = await locate(bundler, isRelative(name) ? name : `./${name}`, { resolveDir: spec.dir });
  if (!found) throw new Error(`mocks: there is no module ${name}`);
  return found;
}

/** What each mocked file or package is swapped for. */
async function findMocks(bundler: PluginBuild, spec: Spec): Promise<Map<string, string>> {
  const mocks = new Map<string, string>();
  for (const [real, fake] of Object.entries(spec.mocks ?? {})) {
    const mock = await mockFile(bundler, spec, fake);
    if (!isRelative(real)) mocks.set(real.replace(/^node:/, ''), mock);
    // An alias means its file, however another module spells it.
    const path = isRelative(real)
      ? await mockFile(bundler, spec, real)
      : ((await locate(bundler, real, { resolveDir: spec.dir })) ?? resolve(spec.dir, real));
    mocks.set(path, mock);
  }
  return mocks;
}

/** Swaps mocks in, and keeps packages out of the bundle, listing them in `externals`. */
export function resolvePlugin(spec: Spec, externals: External[], onEntryImport: (specifier: string) => void): Plugin {
  return {
    name: 'resolve',
    setup(bundler) {
      let mocks: Promise<Map<string, string>> | undefined;
      const external = (args: OnResolveArgs, path: string | undefined): OnResolveResult => {
        let index = externals.findIndex((known) => known.specifier === args.path && known.path === path);
        if (index < 0) index = externals.push({ specifier: args.path, path, eager: false }) - 1;
        if (args.kind === 'import-statement') externals[index]!.eager = true;
        if (args.namespace !== 'file') onEntryImport(args.path);
        return { path: EXTERNAL + index, external: true };
      };
      bundler.onResolve({ filter: /.*/ }, async (args) => {
        if (args.pluginData === PLAIN) return undefined;
        const swaps = await (mocks ??= findMocks(bundler, spec));
        const path = isBuiltin(args.path) ? args.path : await locate(bundler, args.path, args);
        const mock = swaps.get(args.path.replace(/^node:/, '')) ?? swaps.get(path ?? '');
        // A mock may import the module that it stands in for.
        if (mock && mock !== args.importer) return { path: mock };
        // A module that the contract itself names must exist.
        const mayBeAbsent = !isRelative(args.path) && args.namespace === 'file';
        if (path === undefined) return mayBeAbsent ? external(args, undefined) : undefined;
        const isPackage = /[\\/]node_modules[\\/].*\.([cm]?js|node)$/.test(path) && !isRelative(args.path);
        // esbuild applies a file's tsconfig only if it resolves the file itself.
        return isBuiltin(path) || isPackage || path.endsWith('.node') ? external(args, path) : undefined;
      });
    },
  };
}
