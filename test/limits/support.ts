import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Report } from '../../harness/index.js';
import { tool, type Agent } from '../support/agent.js';
import { REPO } from '../support/project.js';

export const BIN = join(REPO, 'dist/cli/bin.js');

export const conflict = (ours: string, theirs = ours) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> main\n`;

export const messages = ({ errors }: Report) => errors.map(({ message }) => message);

/** A sound agent whose first tool also runs `body`. What it keeps under `extra` is declared internal. */
export function keeping(body: string, more: Partial<Agent> = {}): Agent {
  return {
    tools:
      tool('load', `state.name = args.name; ${body}`) + tool('transfer', 'return { package: { name: state.name } }'),
    journeys: { call: [{ tool: 'load', args: { name: 'Ada Obi' } }, 'transfer'] },
    questions: { name: { ask: 'Can I take your name?', fact: 'name' } },
    internal: { extra: 'It is a cache.' },
    ...more,
  };
}

export function link(dir: string, links: Record<string, string>) {
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    symlinkSync(target, join(dir, name));
  }
}

export const pipes = (dir: string, ...names: string[]) => execFileSync('mkfifo', names, { cwd: dir });

/** Runs the command line where no file may grow past some blocks of 512 bytes, as on a disk that is nearly full. */
export function withRoomFor(blocks: number, dir: string, args: string[]) {
  const command = [`ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, BIN, ...args];
  const { status, stderr } = spawnSync('sh', ['-c', ...command], {
    cwd: dir,
    env: { PATH: process.env.PATH, NO_COLOR: '1' },
    encoding: 'utf8',
  });
  return { status, stderr };
}
