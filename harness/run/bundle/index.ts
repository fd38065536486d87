import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BuildFailure } from 'esbuild';
import type { Spec } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';
import { outletCalls } from '../../notation/handoff.js';
import { handlersOf, referencesOf } from '../../notation/reference.js';
import { build } from '../../system/esbuild.js';
import { shownPath, syntaxCause } from '../../system/files.js';
import { messageOf } from '../../text/messages.js';
import type { Bundle } from '../protocol.js';
import { link } from './link.js';
import { moduleFile, resolvePlugin } from './resolve.js';
import { IMPORT_META, sourcePlugin, type Instrument } from './source.js';
import { TAP_MODULE, tapPlugin, type Tapped } from './taps.js';

/** Assets that a web app's modules import. No tool needs their contents. */
const ASSETS = ['.css', '.module.css', '.scss', '.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp', '.mp3', '.wav'];

/** A contract may leave out the `./` of a file beside it. */
function specifierOf(spec: Spec, module: string): string {
  return !module.startsWith('.') && existsSync(resolve(spec.dir, module)) ? resolve(spec.dir, module) : module;
}

/** What a run may enter. A link goes by its place in the list, as an event may have several. */
function sitesOf({ agent, links = [] }: Spec): ReturnType<typeof handlersOf> {
  return [...handlersOf(agent), ...links.map(({ file, label }, at) => ({ tool: `link ${at}`, module: file, label }))];
}

/** Imports each module that the contract names. The tap comes first, to be in place before anything copies it. */
function entryOf(spec: Spec, hasTap: boolean): string {
  const sources = [
    spec.agent,
    spec.handoff.screen,
    ...referencesOf(spec.agent),
    ...sitesOf(spec),
    ...Object.values(spec.wording).map(({ source }) => source),
  ];
  const modules = sources.flatMap((source) => (source && 'module' in source && source.module ? [source.module] : []));
  return [
    hasTap ? `import "${TAP_MODULE}";` : '',
    ...modules.map((module, at) => `import * as m${at} from ${JSON.stringify(specifierOf(spec, module))};`),
    ...modules.map((module, at) => `__deskcheck.modules[${JSON.stringify(module)}] = m${at};`),
  ].join('\n');
}

/** The parser is loaded only for a contract that has stand-ins. */
async function instrumenter(spec: Spec, bundle: Bundle): Promise<Instrument> {
  const { instrumented } = await import('./instrument/index.js');
  return async (bundler, path, source) => {
    const labels: [string, string][] = [];
    for (const { tool, module, label } of sitesOf(spec))
      if ((await moduleFile(bundler, spec, module)) === path) labels.push([tool, label]);
    return instrumented(
      path,
      source,
      labels,
      bundle,
      labels.length > 0 || spec.agent.handlers !== undefined || spec.databases !== undefined,
    );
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
  const taps = outletCalls(spec).map((call): Tapped => {
    const [, module, name] = /^(.+)#([\w$]+)/.exec(call)!;
    return { specifier: specifierOf(spec, module!), name: name!, call };
  });
  const hasTap = taps.length > 0 || Object.keys(spec.mocks ?? {}).length > 0;
  const bundle: Bundle = { code: '', map: '', externals: [], files: [], tappedPackages: [], conditions: {}, ways: {} };
  try {
    const { outputFiles } = await build({
      stdin: { contents: entryOf(spec, hasTap), resolveDir: spec.dir },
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
        tapPlugin(spec, taps),
        resolvePlugin(spec, bundle.externals, (specifier) => bundle.tappedPackages.push(specifier)),
        sourcePlugin(
          bundle.files,
          spec.dir,
          referencesOf(spec.agent).map((reference) => ({
            ...reference,
            specifier: specifierOf(spec, reference.module),
          })),
          taps,
          spec.standIns && (await instrumenter(spec, bundle)),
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
