import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { readText } from '../../system/files.js';

const CONFIGS = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `${tool}.config.${extension}`),
);
/** The `include` of `test` itself, and not that of `coverage` or another group inside it. */
const INCLUDE = /\btest\s*:\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?\binclude\s*:\s*\[([^\]]*)\]/;

function hasVitest(cwd: string): boolean {
  try {
    return Boolean(createRequire(resolve(cwd, 'package.json')).resolve('vitest/package.json'));
  } catch {
    return false;
  }
}

function testScript(cwd: string): string | undefined {
  try {
    const script: unknown = JSON.parse(readText(resolve(cwd, 'package.json'))).scripts.test;
    return typeof script === 'string' && !script.includes('no test specified') ? script : undefined;
  } catch {
    return undefined;
  }
}

/** The Vitest configuration, if it lists the files to run and certainly leaves out a spec file in `specs/`. */
function excludingConfig(cwd: string): string | undefined {
  const file = CONFIGS.find((name) => existsSync(resolve(cwd, name)));
  const list = file && INCLUDE.exec(readText(resolve(cwd, file)))?.[1];
  if (!list || list.includes('...')) return undefined;
  const patterns = [...list.matchAll(/['"`](?:\.\/)?([^'"`]+)/g)].map((match) => match[1]!);
  const mayMatch = (pattern: string): boolean =>
    /^(\*|specs\/|\{[^}]*\bspecs\b)/.test(pattern) && !/\.test\.[^/]*$/.test(pattern);
  return patterns.length > 0 && !patterns.some(mayMatch) ? file : undefined;
}

/** What is left to do before `npm test` runs the spec file. A suite that leaves it out would pass with nothing checked. */
export function stepToNpmTest(specFile: string, cwd: string): string {
  const script = testScript(cwd);
  // A script that calls another may reach Vitest through it.
  if (script && !/\b(vitest|deskcheck|npm|pnpm|yarn|turbo|nx|run-[sp])\b/.test(script))
    return '`npm test` does not run Vitest, so add `&& deskcheck check` to the `test` script in package.json.';
  if (!hasVitest(cwd))
    return `Install Vitest with \`npm install --save-dev vitest\`, and make sure that \`npm test\` runs ${specFile}.`;
  const config = excludingConfig(cwd);
  return config
    ? `Add '${specFile}' to \`test.include\` in ${config}, or \`npm test\` will pass without running it.`
    : `Make sure that \`npm test\` runs ${specFile}.`;
}
