import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Spec } from '../../model/contract.js';
import { CannotCheck } from '../../model/error.js';

const LEAST_MINOR = 10;
const PROBE =
  'import sys, site; print("%s\\n%d\\n%d\\n%s" % ((sys.executable,) + sys.version_info[:2] + (site.getuserbase(),)))';
const FIX = `Install Python 3.${LEAST_MINOR} or later, make a .venv in the project, or name one in agent.python.`;

/** The Python of a virtual environment in the folder, or in one above it in the same repository. */
function environmentPython(folder: string): string | undefined {
  const own = ['.venv', 'venv']
    .flatMap((name) => [join(folder, name, 'bin', 'python'), join(folder, name, 'Scripts', 'python.exe')])
    .find(existsSync);
  const isTop = existsSync(join(folder, '.git')) || dirname(folder) === folder;
  return own ?? (isTop ? undefined : environmentPython(dirname(folder)));
}

function candidates({ agent: { python }, dir }: Spec, root: string): string[] {
  if (python) return [/[/\\]/.test(python) ? resolve(dir, python) : python];
  const own = environmentPython(root);
  return own ? [own] : ['python3', 'python'];
}

/** Asks Python itself, in the user's environment, since a version manager's shim will not work in a clean one. */
export function findPython(spec: Spec, root: string): { path: string; userBase: string } {
  const commands = candidates(spec, root);
  let cause = `${spec.agent.python ?? commands[0]} cannot be started`;
  for (const command of commands) {
    const { stdout, status } = spawnSync(command, ['-B', '-c', PROBE], {
      cwd: root,
      encoding: 'utf8',
      timeout: 30_000,
    });
    const [path, major, minor, userBase] = status === 0 ? stdout.trim().split(/\r?\n/).slice(-4) : [];
    if (!path || !userBase) continue;
    if (major === '3' && Number(minor) >= LEAST_MINOR) return { path, userBase };
    cause = `${spec.agent.python ?? command} is Python ${major}.${minor}`;
    break;
  }
  throw new CannotCheck('python-missing', `${spec.file}: the tools need Python, and ${cause}. ${FIX}`);
}
