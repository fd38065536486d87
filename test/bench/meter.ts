// Measures whole processes.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPO = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(REPO, 'dist/cli/bin.js');

const TOP = realpathSync(mkdtempSync(join(tmpdir(), 'bench-')));
process.on('exit', () => rmSync(TOP, { recursive: true, force: true }));

// A peer passes its Node options on to its workers, which have no such pipe.
const METER = join(TOP, 'meter.cjs');
writeFileSync(
  METER,
  `if (!process.send && require('node:worker_threads').isMainThread)
    process.on('exit', () => require('node:fs').writeSync(3, JSON.stringify(process.resourceUsage())));`,
);

/** A user's project, with deskcheck, zod and Vitest installed. */
export function folderOf(files: Record<string, string>): string {
  const dir = mkdtempSync(join(TOP, 'project-'));
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(REPO, join(dir, 'node_modules/deskcheck'));
  for (const name of ['vitest', 'zod']) symlinkSync(join(REPO, 'node_modules', name), join(dir, 'node_modules', name));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

/** `memory` is the peak, in MB, of the process and its threads. `cpu` leaves out its children too. */
export function measure(cwd: string, args: string[]) {
  const started = performance.now();
  const { output, status } = spawnSync(process.execPath, ['--require', METER, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  const seconds = (performance.now() - started) / 1000;
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]!);
  return { seconds, cpu: (userCPUTime + systemCPUTime) / 1e6, memory: maxRSS / 1024, stdout: output[1]!, status };
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The peak, in MB, of the largest process of a check, which with a database is the child. It needs GNU time. */
export function childMemory(cwd: string): number {
  const { stderr } = spawnSync('time', ['-f', '%M', process.execPath, CLI, 'check'], { cwd, encoding: 'utf8' });
  return Number(stderr.trim().split('\n').at(-1)) / 1024;
}
