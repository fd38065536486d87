import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BuildFailure, Plugin } from 'esbuild';
import type { Spec } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import { referencesOf } from '../../notation/reference.js';
import { build } from '../../system/esbuild.js';
import { shownPath, syntaxCause } from '../../system/files.js';
import { messageOf } from '../../text/messages.js';
import type { Bundle } from '../protocol.js';
import { link } from './link.js';
import { resolvePlugin } from './resolve.js';
import { IMPORT_META, sourcePlugin } from './source.js';

const TAP_MODULE = 'deskcheck-tap';
/** Assets that a web app's modules import. No tool needs their contents. */
const ASSETS = ['.css', '.module.css', '.scss', '.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp', '.mp3', '.wav'];

/** A contract may leave out the `./` of a file beside it. */
function specifierOf(spec: Spec, module: string): string {
  return !module.startsWith('.') && existsSync(resolve(spec.dir, module)) ? resolve(spec.dir, module) : module;
}

/** Imports each module that the contract names. The tap comes first, to be in place before anything copies it. */
function entryOf(spec: Spec, hasTap: boolean): string {
  const sources = [
    spec.agent,
    spec.handoff.screen,
    ...referencesOf(spec.agent),
    ...Object.values(spec.wording).map(({ source }) => source),
  ];
  const modules = sources.flatMap((source) => (source && 'module' in source && source.module ? [source.module] : []));
  return [
    hasTap ? `import "${TAP_MODULE}";` : '',
    ...modules.map((module, at) => `import * as m${at} from ${JSON.stringify(specifierOf(spec, module))};`),
    ...modules.map((module, at) => `__deskcheck.modules[${JSON.stringify(module)}] = m${at};`),
  ].join('\n');
}

function tapPlugin(spec: Spec, module: string, name: string): Plugin {
  const contents = `import { ${name} as target } from ${JSON.stringify(module)}; __deskcheck.tap(() => target);`;
  return {
    name: 'tap',
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^${TAP_MODULE}$`) }, () => ({
        path: 'handoff.package.call',
        namespace: 'tap',
      }));
      bundler.onLoad({ filter: /.*/, namespace: 'tap' }, () => ({ contents, resolveDir: spec.dir }));
    },
  };
}

function explain(spec: Spec, error: unknown, cwd: string): string {
  const first = (error as Partial<BuildFailure>).errors?.[0];
  if (!first) return messageOf(error);
  const { file, line } = first.location ?? {};
  if (file?.startsWith('tap:')) return `handoff.package.call: ${first.text}`;
  if (!file || first.pluginName || file === '<stdin>')
    return first.text.replace('Could not resolve', 'there is no module');
  return `${syntaxCause(first)} (${shownPath(cwd, resolve(spec.root, file))}:${line})`;
}

/** Compiles the agent's own modules, once. tsconfig `paths` and the contract's `mocks` apply. */
export async function bundleAgent(spec: Spec, cwd: string): Promise<Bundle> {
  const source = spec.handoff.package;
  const call = source && 'call' in source ? /^(.+)#([\w$]+)/.exec(source.call) : null;
  const tapped = call ? specifierOf(spec, call[1]!) : undefined;
  const bundle: Bundle = { code: '', map: '', externals: [], files: [] };
  try {
    const { outputFiles } = await build({
      stdin: { contents: entryOf(spec, call !== null), resolveDir: spec.dir },
      absWorkingDir: spec.root,
      outfile: 'agent.js',
      bundle: true,
      write: false,
      format: 'esm',
      platform: 'node',
      target: `node${process.versions.node}`,
      // Node's own choice of file, so that the agent and its packages share one copy of an SDK.
      mainFields: ['main'],
      conditions: [],
      keepNames: true,
      ignoreAnnotations: true,
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      define: { 'import.meta': IMPORT_META },
      loader: Object.fromEntries(ASSETS.map((extension) => [extension, 'empty'])),
      plugins: [
        ...(call ? [tapPlugin(spec, tapped!, call[2]!)] : []),
        resolvePlugin(spec, bundle.externals, (specifier) => {
          if (specifier === tapped) bundle.tappedPackage = specifier;
        }),
        sourcePlugin(
          bundle.files,
          spec.dir,
          referencesOf(spec.agent).map((reference) => ({
            ...reference,
            specifier: specifierOf(spec, reference.module),
          })),
          call ? { specifier: tapped!, name: call[2]! } : undefined,
        ),
      ],
    });
    const output = (suffix: string): string => outputFiles.find((file) => file.path.endsWith(suffix))!.text;
    return { ...bundle, files: bundle.files.sort(), code: link(output('.js')), map: output('.map') };
  } catch (error) {
    throw new CannotCheck(
      'agent-unloadable',
      `${spec.file}: the agent cannot be compiled: ${explain(spec, error, cwd)}`,
    );
  }
}
