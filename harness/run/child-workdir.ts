import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Spec } from '../model/contract.js';
import { ownFile } from '../system/home.js';
import { Scratch } from '../system/scratch.js';
import { environmentFor, mayExec } from './environment.js';
import { permissionsFor } from './permissions.js';
import { PROGRESS } from './protocol.js';

const MAIN = ownFile('dist/run/child/main.js');
/**
 * This flag lets the child resolve an SDK from the user's project. No V8 flag is added, as any would stop Node from
 * using its precompiled modules.
 */
const FLAGS = ['--experimental-import-meta-resolve'];

/** A temporary folder, and the child that works in it. */
export class ChildWorkdir extends Scratch {
  child: ChildProcess | undefined;
  private leadsGroup = false;

  constructor() {
    super();
    for (const name of ['home', 'tmp']) mkdirSync(join(this.folder, name));
  }

  override remove(): void {
    this.stop();
    super.remove();
  }

  /** A child that may start programs leads its own process group, so that they end with it. */
  start(spec: Partial<Spec> = {}): ChildProcess {
    this.leadsGroup = mayExec(spec) && process.platform !== 'win32';
    writeFileSync(join(this.folder, PROGRESS), '');
    const child = spawn(process.execPath, [...FLAGS, ...permissionsFor(spec, this.folder), MAIN], {
      cwd: this.folder,
      env: environmentFor(spec, this.folder),
      detached: this.leadsGroup,
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    });
    this.sweepAlso(child.pid && this.leadsGroup ? -child.pid : child.pid);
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
    if (child) this.sweepAlso(undefined);
    return child;
  }
}
