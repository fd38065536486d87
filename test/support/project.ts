import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inject, onTestFinished } from 'vitest';

declare module 'vitest' {
  interface ProvidedContext {
    isIntegration?: boolean;
  }
}

export const REPO = fileURLToPath(new URL('../..', import.meta.url));
export const PACKAGES = join(REPO, 'test/packages/node_modules');
export const OLDER = join(REPO, 'test/older/node_modules');

/** With the zod that they import, since a user's agent and its SDK would share one. */
const SDKS = ['zod', '@openai', '@livekit', '@langchain', 'langchain', '@google', '@mastra', 'ai'];
const CODE_CACHE = `--require ${JSON.stringify(join(REPO, 'test/support/code-cache.cjs'))}`;
const AS_INSTALLED = ['--config', join(REPO, 'test/support/as-installed.js'), '--configLoader', 'native'];

/**
 * A user's project in a temporary folder, with deskcheck, Vitest and zod installed, and for an integration test the
 * SDKs too, from the folder `sdks`. It is removed after the test.
 */
export function project(files: Record<string, string | Buffer> = {}, sdks = PACKAGES) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'project-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(REPO, join(dir, 'node_modules/deskcheck'));
  const link = (from: string, name: string) => symlinkSync(join(from, name), join(dir, 'node_modules', name));
  link(join(REPO, 'node_modules'), 'vitest');
  if (inject('isIntegration')) for (const name of SDKS.filter((name) => existsSync(join(sdks, name)))) link(sdks, name);
  else link(join(REPO, 'node_modules'), 'zod');

  const write = (more: Record<string, string | Buffer>) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(join(dir, name)), { recursive: true });
      writeFileSync(join(dir, name), content);
    }
  };
  const node = (args: string[], env = {}) => {
    const { PATH, HOME } = process.env;
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: dir,
      env: { PATH, HOME, NO_COLOR: '1', NODE_OPTIONS: CODE_CACHE, ...env },
      encoding: 'utf8',
    });
    return { status, stdout, stderr };
  };
  const list = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => name !== 'node_modules')
      .flatMap((entry) =>
        entry.isDirectory() ? list(join(folder, entry.name)) : [relative(dir, join(folder, entry.name))],
      );
  write(files);
  return {
    dir,
    write,
    read: (name: string) => readFileSync(join(dir, name), 'utf8'),
    /** Every file outside node_modules. */
    files: () => list(dir).sort(),
    /** Runs the real command line. `CI` is unset unless `env` sets it. */
    cli: (args: string[], env = {}) => node([join(REPO, 'dist/cli/bin.js'), ...args], env),
    /** Runs the project's own Vitest, as `npm test` would. */
    vitest: (args: string[] = [], env = {}) =>
      node([join(REPO, 'node_modules/vitest/vitest.mjs'), 'run', ...AS_INSTALLED, ...args], env),
  };
}
