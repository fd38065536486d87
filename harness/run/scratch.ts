import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { ownFile } from '../value/home.js';
import { makeScratch } from '../value/scratch.js';
import { PROGRESS } from './protocol.js';

const MAIN = ownFile('dist/run/child/main.js');
/** The first resolves an SDK from the user's project. The others suit runs that each make a program's worth of garbage. */
const FLAGS = ['--experimental-import-meta-resolve', '--min-semi-space-size=16', '--max-semi-space-size=64'];

/**
 * A process that is killed runs no handler, and a child in an endless loop never sees its pipe close. This is told each
 * child's id, and clears up when its own input ends. Windows ends a dead process's children by itself.
 */
const SWEEPER =
  'while read id; do last=$id; done; [ -z "$last" ] || kill -9 "$last"; rm -rf "$0" || { sleep 1; rm -rf "$0"; }';

/** A temporary folder, and the child that works in it. Neither outlives this process, however that ends. */
export class Scratch {
  readonly folder = makeScratch();
  child: ChildProcess | undefined;
  private leadsGroup = false;
  private readonly sweeper: ChildProcess | undefined;

  readonly remove = (): void => {
    this.stop();
    process.off('exit', this.remove);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    this.sweeper?.kill('SIGKILL');
  };

  constructor() {
    process.on('exit', this.remove);
    for (const name of ['home', 'tmp']) mkdirSync(join(this.folder, name));
    if (process.platform === 'win32') return;
    this.sweeper = spawn('/bin/sh', ['-c', SWEEPER, this.folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.sweeper.on('error', () => {}).unref();
    (this.sweeper.stdin as Socket | null)?.on('error', () => {}).unref();
  }

  /** A child that may start programs leads its own process group, so that they end with it. */
  start(env: Record<string, string>, startsPrograms: boolean): ChildProcess {
    this.leadsGroup = startsPrograms && process.platform !== 'win32';
    writeFileSync(join(this.folder, PROGRESS), '');
    const child = spawn(process.execPath, [...FLAGS, MAIN], {
      cwd: this.folder,
      env,
      detached: this.leadsGroup,
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    });
    if (child.pid) this.sweeper?.stdin?.write(`${this.leadsGroup ? -child.pid : child.pid}\n`);
    return (this.child = child);
  }

  stop(): ChildProcess | undefined {
    const { child } = this;
    this.child = undefined;
    try {
      if (child?.pid && this.leadsGroup) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The whole group has ended already.
    }
    child?.kill('SIGKILL');
    if (child) this.sweeper?.stdin?.write('\n');
    return child;
  }
}
