import { existsSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/**
 * The project that the running test belongs to. Vitest stays in a workspace's root while it runs each package's tests,
 * so that is the test file's package if it has a `specs` folder, and otherwise the working directory.
 */
export function testHome(): string {
  const cwd = process.cwd();
  const { __vitest_worker__: worker } = globalThis as { __vitest_worker__?: { filepath?: string } };
  for (let dir = join(worker?.filepath ?? cwd, '..'); dir.startsWith(cwd + sep); dir = dirname(dir)) {
    if (existsSync(join(dir, 'package.json')) && existsSync(join(dir, 'specs'))) return dir;
  }
  return cwd;
}
