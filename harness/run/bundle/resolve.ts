import { isBuiltin } from 'node:module';
import { isAbsolute, resolve } from 'node:path';
import type { OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from 'esbuild';
import { frameworkOf } from '../../frameworks/index.js';
import type { Spec } from '../../model/contract.js';
import { clientsOf, isOfPackage, suppliedFor } from '../databases/all.js';
import type { External } from '../protocol.js';
import { isPure } from './pure.js';

export const EXTERNAL = 'deskcheck-external:';
const LOADABLE = /\.([cm]?[jt]sx?|json|md|txt|html|ya?ml|sql|node)$/;
const PLAIN = Symbol('resolve as esbuild would');

function isRelative(specifier: string): boolean {
  return specifier.startsWith('.') || isAbsolute(specifier);
}

async function locate(bundler: PluginBuild, path: string, from: Partial<OnResolveArgs>): Promise<string | undefined> {
  const { resolveDir, importer, kind = 'import-statement' } = from;
  const found = await bundler.resolve(path, { resolveDir, importer, kind, pluginData: PLAIN });
  return found.errors.length > 0 ? undefined : found.path;
}

/** The path of a file that the contract names. */
export function moduleFile(bundler: PluginBuild, spec: Spec, name: string): Promise<string | undefined> {
  return locate(bundler, isRelative(name) ? name : `./${name}`, { resolveDir: spec.dir });
}

export async function mockFile(bundler: PluginBuild, spec: Spec, name: string): Promise<string> {
  const found = await moduleFile(bundler, spec, name);
  if (!found) throw new Error(`mocks: there is no module ${name}`);
  return found;
}

/** One name for a file that is not there, such as one that git ignores, however its ending is spelt. */
const absentFile = (dir: string, specifier: string): string => resolve(dir, specifier).replace(/\.[cm]?[jt]sx?$/, '');

/** With stand-ins, an installed package runs only if it is pure, is the contract's SDK or a client of its databases, or is excepted. */
async function standsIn(spec: Spec, specifier: string, path: string | undefined): Promise<boolean> {
  const { standIns, agent } = spec;
  if (!standIns || isBuiltin(specifier)) return false;
  const real = [...standIns.except, ...(frameworkOf({ agent }).source?.packages ?? [])];
  if (real.some((name) => isOfPackage(specifier, name))) return false;
  return path === undefined || !(clientsOf(spec).some((name) => isOfPackage(specifier, name)) || (await isPure(path)));
}

/** What each mocked file or package is swapped for. */
async function findMocks(bundler: PluginBuild, spec: Spec): Promise<Map<string, string>> {
  const mocks = new Map<string, string>();
  for (const [real, fake] of Object.entries(spec.mocks ?? {})) {
    const mock = await mockFile(bundler, spec, fake);
    if (!isRelative(real)) mocks.set(real.replace(/^node:/, ''), mock);
    // An alias means its file, however another module spells it.
    mocks.set((await locate(bundler, real, { resolveDir: spec.dir })) ?? absentFile(spec.dir, real), mock);
  }
  return mocks;
}

/** Swaps mocks in, and keeps packages out of the bundle, listing them in `externals`. */
export function resolvePlugin(spec: Spec, externals: External[], onEntryImport: (specifier: string) => void): Plugin {
  return {
    name: 'resolve',
    setup(bundler) {
      let mocks: Promise<Map<string, string>> | undefined;
      const external = async (
        args: OnResolveArgs,
        path: string | undefined,
        isSupplied = false,
      ): Promise<OnResolveResult> => {
        const entry = {
          specifier: args.path,
          path,
          eager: false,
          isSupplied,
          standsIn: !isSupplied && (await standsIn(spec, args.path, path)),
        };
        let index = externals.findIndex((known) => known.specifier === args.path && known.path === path);
        if (index < 0) index = externals.push(entry) - 1;
        if (args.kind === 'import-statement') externals[index]!.eager = true;
        if (args.namespace !== 'file') onEntryImport(args.path);
        return { path: EXTERNAL + index, external: true };
      };
      bundler.onResolve({ filter: /.*/ }, async (args) => {
        if (args.pluginData === PLAIN) return undefined;
        const swaps = await (mocks ??= findMocks(bundler, spec));
        const path = isBuiltin(args.path) ? args.path : await locate(bundler, args.path, args);
        const mock =
          swaps.get(args.path.replace(/^node:/, '')) ?? swaps.get(path ?? absentFile(args.resolveDir, args.path));
        // A mock may import the module that it stands in for.
        if (mock && mock !== args.importer) return { path: mock };
        const supplied = suppliedFor(spec, args.path, args.resolveDir, path);
        if (supplied) return external({ ...args, path: supplied }, undefined, true);
        // A module that the contract itself names must exist, and so must a file that is imported whatever runs.
        const isNeeded = isRelative(args.path) && args.kind === 'import-statement' && !spec.standIns;
        if (path === undefined) return args.namespace === 'file' && !isNeeded ? external(args, undefined) : undefined;
        const isLoadable = isBuiltin(path) || (isAbsolute(path) && LOADABLE.test(path));
        if (spec.standIns && !isLoadable) return external(args, undefined);
        const isPackage = /[\\/]node_modules[\\/].*\.([cm]?js|node)$/.test(path) && !isRelative(args.path);
        // esbuild applies a file's tsconfig only if it resolves the file itself.
        return isBuiltin(path) || isPackage || path.endsWith('.node') ? external(args, path) : undefined;
      });
    },
  };
}
