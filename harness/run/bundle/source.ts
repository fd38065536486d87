import { dirname, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Loader, Plugin } from 'esbuild';
import { readText } from '../../value/files.js';

export const IMPORT_META = '__deskcheckMeta';

/** What tells a module where it is. In a bundle they would all be in one place. */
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

/** Reads the agent's modules, listing them in `files`. Each keeps its line numbers. */
export function sourcePlugin(files: string[]): Plugin {
  return {
    name: 'source',
    setup(bundler) {
      bundler.onLoad({ filter: /\.([cm]?[jt]s|[jt]sx)$/, namespace: 'file' }, ({ path }) => {
        files.push(path);
        const source = readText(path).replace(/^#!/, '//');
        const loader = extname(path).replace(/^\.[cm]?/, '') as Loader;
        return { contents: whereabouts(path, source) + source, loader: loader === 'js' ? 'jsx' : loader };
      });
      bundler.onLoad({ filter: /\.(json|md|txt|html|ya?ml|sql)$/, namespace: 'file' }, ({ path }) => ({
        contents: readText(path),
        loader: path.endsWith('.json') ? 'json' : 'text',
      }));
    },
  };
}
