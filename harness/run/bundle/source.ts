import { basename, dirname, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Loader, Plugin, PluginBuild } from 'esbuild';
import type { Reference } from '../../notation/reference.js';
import { fileCause, readText } from '../../system/files.js';
import { withComputedImports } from './computed.js';
import type { Tapped } from './taps.js';
import { openedToTap } from './unexported.js';

export const IMPORT_META = '__deskcheckMeta';

/** Code that tells a module its own location. Without it, every module would see the bundle's. */
function whereabouts(path: string, source: string): string {
  const lines: string[] = [];
  const place = { url: pathToFileURL(path).href, dirname: dirname(path), filename: path };
  if (source.includes('import.meta'))
    lines.push(`var ${IMPORT_META} = { ...${JSON.stringify(place)}, env: process.env };`);
  for (const name of ['dirname', 'filename'] as const) {
    const declares = new RegExp(
      `(?<!declare\\s+)\\b(const|let|var|import)\\s+(\\{[^}]*)?__${name}\\b|,\\s*__${name}\\s*=[^=]`,
    ).test(source);
    if (source.includes(`__${name}`) && !declares) lines.push(`var __${name} = ${JSON.stringify(place[name])};`);
  }
  return lines.join('');
}

/** A name from the contract, with its module as the bundle's entry imports it. */
type Wanted = Reference & { specifier: string };

const KEYWORD = /^(default|class|function|new|this|import|export|switch|case|do|in|static|package|interface|await)$/;

/**
 * For each file, the code to append so that a run can reach the variables which the contract names, exported or not.
 */
async function openings(bundler: PluginBuild, resolveDir: string, wanted: Wanted[]): Promise<Map<string, string>> {
  const added = new Map<string, string>();
  for (const { specifier, module, name } of wanted.filter((reference) => !KEYWORD.test(reference.name))) {
    const { path } = await bundler.resolve(specifier, { resolveDir, kind: 'import-statement' });
    const line = `\n;__deskcheck.variables[${JSON.stringify(`${module}#${name}`)}] = () => ${name};`;
    added.set(path, (added.get(path) ?? '') + line);
  }
  return added;
}

function readModule(path: string): string {
  try {
    return readText(path);
  } catch (error) {
    throw new Error(`${basename(path)} cannot be read: ${fileCause(error)}`, { cause: error });
  }
}

export type Instrument = (bundler: PluginBuild, path: string, source: string) => Promise<string>;

/** Reads the agent's modules, listing them in `files`. Each keeps its line numbers. */
export function sourcePlugin(
  files: string[],
  dir: string,
  wanted: Wanted[],
  taps: Tapped[],
  instrument?: Instrument,
): Plugin {
  return {
    name: 'source',
    setup(bundler) {
      let added: Promise<Map<string, string>> | undefined;
      let tapped: Promise<{ path: string }[]> | undefined;
      bundler.onLoad({ filter: /\.([cm]?[jt]s|[jt]sx)$/, namespace: 'file' }, async ({ path }) => {
        files.push(path);
        const ending = (await (added ??= openings(bundler, dir, wanted))).get(path) ?? '';
        const written = readModule(path).replace(/^#!/, '//');
        let source = withComputedImports(path, (await instrument?.(bundler, path, written)) ?? written);
        tapped ??= Promise.all(
          taps.map(({ specifier }) => bundler.resolve(specifier, { resolveDir: dir, kind: 'import-statement' })),
        );
        for (const [at, found] of (await tapped).entries())
          if (found.path === path) source = openedToTap(source, taps[at]!);
        const loader = extname(path).replace(/^\.[cm]?/, '') as Loader;
        return { contents: whereabouts(path, source) + source + ending, loader: loader === 'js' ? 'jsx' : loader };
      });
      bundler.onLoad({ filter: /\.(json|md|txt|html|ya?ml|sql)$/, namespace: 'file' }, ({ path }) => {
        files.push(path);
        return { contents: readModule(path), loader: path.endsWith('.json') ? 'json' : 'text' };
      });
    },
  };
}
