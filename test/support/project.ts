import { spawnSync } from 'node:child_process';
import {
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
import { onTestFinished } from 'vitest';

export const REPO = fileURLToPath(new URL('../..', import.meta.url));

/** A user's project in a temporary folder, with deskcheck and its dev dependencies installed. It is removed after the test. */
export function project(files: Record<string, string | Buffer> = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'project-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(REPO, join(dir, 'node_modules/deskcheck'));
  for (const name of ['vitest', 'zod', '@openai', '@livekit', '@langchain', 'langchain', '@google', '@mastra', 'ai'])
    symlinkSync(join(REPO, 'node_modules', name), join(dir, 'node_modules', name));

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
      env: { PATH, HOME, NO_COLOR: '1', ...env },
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
      node([join(REPO, 'node_modules/vitest/vitest.mjs'), 'run', ...args], env),
  };
}
