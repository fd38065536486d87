import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { loadFixture } from '../../harness/fixtures.js';
import { check, type Report } from '../../harness/index.js';
import { mantleProject, returns, toolsOf } from '../rasa/run-support.js';
import { listed, tool, type Agent } from '../support/agent.js';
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

export async function sessionOf({ dir: cwd }: { dir: string }) {
  expect(listed(await check({ cwd, update: true }))).toEqual([]);
  return loadFixture('desk', 'call', { cwd }).session;
}

export const NESTING = 'is nested past the limit of 200 levels';
export const VALUES = 'is past the limit of 100,000 values';
export const CHARACTERS = 'is past the limit of 8,000,000 characters';
export const FLOOD = 'says too much: what it sends in one step is past the limit of 10,000 messages';
export const refusal = (cause: string) => [
  expect.stringMatching(`^specs/desk.contract.ts: journey "call", step 1: load .*${cause}`),
];

export const rasa = () =>
  mantleProject(toolsOf({ transfer: [returns('{"package": {"queue": "cards"}}')] }), {
    journeys: { call: ['transfer'] },
    handoff: { tool: 'transfer', package: { result: 'package' } },
    explore: { runs: 0 },
  });
