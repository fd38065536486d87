import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CannotCheck } from '../model/error.js';
import { fileCause } from './files.js';

export function noScratch(error: unknown): CannotCheck {
  const fix = 'Make room there, or name another in TMPDIR.';
  return new CannotCheck(
    'write-failed',
    `The temporary folder ${tmpdir()} cannot be written: ${fileCause(error)}. ${fix}`,
  );
}

/**
 * A process that is killed runs no handler, and a child in an endless loop never sees its pipe close. This shell is told
 * the child's id, and clears up when its own input ends. Windows ends a dead process's children by itself.
 */
const SWEEPER =
  'while read id; do last=$id; done; [ -z "$last" ] || kill -9 "$last"; rm -rf "$0" || { sleep 1; rm -rf "$0"; }';

/** A temporary folder that does not outlive this process, however that ends. */
export class Scratch {
  readonly folder: string;
  private readonly sweeper: ChildProcess | undefined;
  private readonly onExit = (): void => this.remove();

  constructor() {
    try {
      this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'deskcheck-')));
    } catch (error) {
      throw noScratch(error);
    }
    try {
      // A full disk is found now, or the first tool to run would be blamed for it.
      writeFileSync(join(this.folder, 'room'), ' ');
    } catch (error) {
      rmSync(this.folder, { recursive: true, force: true });
      throw noScratch(error);
    }
    process.on('exit', this.onExit);
    if (process.platform === 'win32') return;
    this.sweeper = spawn('/bin/sh', ['-c', SWEEPER, this.folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.sweeper.on('error', () => {}).unref();
    (this.sweeper.stdin as Socket | null)?.on('error', () => {}).unref();
  }

  remove(): void {
    process.off('exit', this.onExit);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    this.sweeper?.kill('SIGKILL');
  }

  /** Names the process that is to end with this one, if any. A negative id is a group's. */
  protected sweepAlso(id: number | undefined): void {
    this.sweeper?.stdin?.write(`${id ?? ''}\n`);
  }
}
