import type { Plugin, PluginBuild } from 'esbuild';
import type { Spec } from '../../model/contract.js';
import { build } from '../../system/esbuild.js';
import { mockFile } from './resolve.js';

export const TAP_MODULE = 'deskcheck-tap';

/** An export that a run is to watch. */
export interface Tapped {
  specifier: string;
  name: string;
  /** As the ledger names it: `module#name`. */
  call: string;
}

/** What the ES modules among the mocks export, each under the name of the module that it stands in for. */
async function mockedExports(bundler: PluginBuild, spec: Spec): Promise<Tapped[]> {
  const found = Object.entries(spec.mocks ?? {}).map(async ([real, fake]): Promise<Tapped[]> => {
    const specifier = await mockFile(bundler, spec, fake);
    // A mock that cannot be compiled is reported by the bundle itself.
    const { metafile } = await build({
      ...{ entryPoints: [specifier], format: 'esm', loader: { '.js': 'jsx' } },
      ...{ metafile: true, write: false, logLevel: 'silent' },
    }).catch(() => ({ metafile: undefined }));
    if (Object.values(metafile?.inputs ?? {})[0]?.format !== 'esm') return [];
    return Object.values(metafile!.outputs)[0]!.exports.map((name) => ({ specifier, name, call: `${real}#${name}` }));
  });
  return (await Promise.all(found)).flat();
}

/** Gives the bundle a module that puts a tap on each function that an outlet names, and then on each export of a mock. */
export function tapPlugin(spec: Spec, taps: Tapped[]): Plugin {
  const lines = (method: string, all: Tapped[]): string[] =>
    all.map(
      ({ specifier, name, call }, at) =>
        `import { ${name} as ${method}${at} } from ${JSON.stringify(specifier)};` +
        `__deskcheck.${method}(() => ${method}${at}, "${encodeURIComponent(call)}");`,
    );
  return {
    name: 'tap',
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^${TAP_MODULE}$`) }, () => ({
        path: 'handoff.package.call',
        namespace: 'tap',
      }));
      bundler.onLoad({ filter: /.*/, namespace: 'tap' }, async () => ({
        contents: [...lines('tap', taps), ...lines('tapMock', await mockedExports(bundler, spec))].join('\n'),
        resolveDir: spec.dir,
      }));
    },
  };
}
