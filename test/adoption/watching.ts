import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { REPO } from '../support/project.js';
import { folder, MANIFEST, SPEC } from './support.js';

export const PATIENCE = { timeout: 60_000 };
const ENDING = /(?:Waiting|Watching) for file changes/;

export interface Setup {
  /** The folder of the Vitest package. */
  vitest?: string;
  node?: string;
  args?: string[];
}

/** A project with deskcheck installed and no Vitest configuration, in a folder that also has its temporary files. */
export function watchedProject(files: Record<string, string | object>, setup: Setup = {}) {
  const { vitest = join(REPO, 'node_modules/vitest'), node = process.execPath, args = [] } = setup;
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'watched-')));
  const [dir, temporary] = [join(top, 'app'), join(top, 'tmp')];
  onTestFinished(() => rmSync(top, { recursive: true, force: true, maxRetries: 3 }));
  mkdirSync(temporary);
  const app = folder(dir).write({ 'package.json': { type: 'module' }, 'specs/handoff.spec.ts': SPEC, ...files });
  // A copy, since Vite treats a linked package as the project's own source.
  for (const name of ['package.json', 'dist', 'python'])
    cpSync(join(REPO, name), join(dir, 'node_modules/deskcheck', name), { recursive: true });
  for (const name of Object.keys(MANIFEST.dependencies)) {
    mkdirSync(join(dir, 'node_modules', name, '..'), { recursive: true });
    symlinkSync(join(REPO, 'node_modules', name), join(dir, 'node_modules', name));
  }
  symlinkSync(vitest, join(dir, 'node_modules/vitest'));

  function start(mode = '--watch') {
    const { PATH, HOME } = process.env;
    const env = { PATH, HOME, NO_COLOR: '1', TMPDIR: temporary };
    const child = spawn(node, [join(vitest, 'vitest.mjs'), mode, '--reporter=verbose', ...args], { cwd: dir, env });
    const exited = once(child, 'exit');
    const stop = () => (child.kill(), exited);
    onTestFinished(async () => void (await stop()));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    /** Waits for the next run to end, and gives what it printed. */
    async function nextRun(): Promise<string> {
      await expect.poll(() => output, PATIENCE).toMatch(ENDING);
      const { index, 0: ending } = ENDING.exec(output)!;
      const run = output.slice(0, index + ending.length);
      output = output.slice(run.length);
      return run;
    }
    return { nextRun, stop, exited };
  }

  return {
    ...app,
    start,
    edit: (name: string, from: string, to: string) => app.write({ [name]: app.read(name).replace(from, to) }),
    remove: (name: string) => rmSync(join(dir, name)),
    cli: (...words: string[]) => app.run(process.execPath, 'node_modules/deskcheck/dist/cli/bin.js', ...words),
    /** Each watching process has one such file, and removes it as it ends. */
    watchers: () => readdirSync(temporary).filter((name) => name.startsWith('deskcheck-watch-')),
  };
}
