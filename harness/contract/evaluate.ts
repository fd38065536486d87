import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { BuildFailure, Plugin } from 'esbuild';
import { CannotCheck } from '../model/error.js';
import { build } from '../system/esbuild.js';
import { readText, syntaxCause } from '../system/files.js';
import { messageOf } from '../text/messages.js';
import { escapeRegExp } from '../text/patterns.js';

/** `defineContract` only adds types, so a contract loads even where deskcheck itself cannot be resolved. */
const typesOnly: Plugin = {
  name: 'deskcheck',
  setup(bundler) {
    bundler.onResolve({ filter: /^deskcheck$/ }, ({ path }) => ({ path, namespace: 'deskcheck' }));
    bundler.onLoad({ filter: /.*/, namespace: 'deskcheck' }, () => ({
      contents: 'export const defineContract = (contract) => contract;',
    }));
    bundler.onLoad({ filter: /\.([cm]?[jt]s|json)$/ }, ({ path }) => ({ contents: readText(path), loader: 'default' }));
  },
};

/** What a contract threw, without the text of its own that the error quotes: a value in it may be a secret. */
function thrownCause(error: unknown, file: string): string {
  const message = messageOf(error);
  if (error instanceof SyntaxError && /\bJSON\b/.test(message)) return 'it parses text that is not valid JSON';
  const name = error instanceof ReferenceError ? /^(\S+) is not defined$/.exec(message)?.[1] : undefined;
  const value = name && new RegExp(`[:=]\\s*${escapeRegExp(name)}(?![\\w$.(])`);
  const line = value
    ? readText(file)
        .split('\n')
        .findIndex((text) => value.test(text)) + 1
    : 0;
  return line > 0 ? `a value on line ${line} is a name that is not defined. A text needs quotes` : message;
}

/** The default export of a contract file. */
export async function evaluateContract(file: string, shown: string, cwd: string): Promise<unknown> {
  try {
    const { outputFiles } = await build({
      entryPoints: [file],
      absWorkingDir: cwd,
      bundle: true,
      write: false,
      format: 'cjs',
      platform: 'node',
      logLevel: 'silent',
      // The second journey or question of one name would silently replace the first.
      logOverride: { 'duplicate-object-key': 'error' },
      define: {
        'import.meta.url': JSON.stringify(pathToFileURL(file).href),
        'import.meta.dirname': JSON.stringify(dirname(file)),
      },
      plugins: [typesOnly],
    });
    const module = { exports: {} as Record<string, unknown> };
    const parameters = ['module', 'exports', 'require', '__dirname', 'defineContract'];
    const load = compileFunction(outputFiles[0]!.text, parameters);
    load(module, module.exports, createRequire(file), dirname(file), (contract: unknown) => contract);
    const { exports } = module;
    const contract = exports.__esModule || 'default' in exports ? exports.default : exports;
    if (contract && (contract !== exports || Object.keys(exports).length > 0)) return contract;
    throw new Error('it has no default export. Write export default { agent: ... }');
  } catch (error) {
    const first = (error as Partial<BuildFailure> | null)?.errors?.[0];
    const place = first?.location ? ` (${first.location.file}:${first.location.line})` : '';
    const cause = (first ? syntaxCause(first) : thrownCause(error, file)).replace(
      /^Top-level await.*/,
      'a contract cannot use await',
    );
    throw new CannotCheck('contract-unreadable', `${shown} cannot be loaded: ${cause}${place}`);
  }
}
