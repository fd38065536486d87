import type { Socket } from 'node:net';
import { same } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import { ChildWorkdir } from './child-workdir.js';
import { mayExec } from './environment.js';
import { permissionsFor } from './permissions.js';
import { PIPE } from './protocol.js';

/** The variables that Node or the system reads only as a process starts. */
const READ_AT_START = /^(NODE_(?!ENV$)|UV_|V8_|ICU_|LD_|DYLD_|OPENSSL_|SSL_|LC_|(TZ|LANG)$)/;

let spare: ChildWorkdir | undefined;

/** Starts a child before its contract is known, so that Node gets going while the contract is loaded and compiled. */
export function expectRun(): void {
  if (spare) return;
  try {
    spare = new ChildWorkdir();
    const child = spare.start();
    child.on('error', () => {}).unref();
    (child.stdio[PIPE] as Socket).on('error', () => {}).unref();
  } catch {
    // Whatever stopped it will stop the contract's own child too, and is reported then.
    dismissSpare();
  }
}

export function dismissSpare(): void {
  spare?.remove();
  spare = undefined;
}

/** A scratch folder, with its child already started if the spare one will do. */
export function workdirFor(spec: Spec): ChildWorkdir {
  const workdir = spare ?? new ChildWorkdir();
  spare = undefined;
  const { child } = workdir;
  const isAlive = child?.pid && child.exitCode === null && child.signalCode === null;
  const startsAlike =
    !mayExec(spec) &&
    same(permissionsFor(spec, ''), permissionsFor({}, '')) &&
    !Object.keys(spec.env ?? {}).some((name) => READ_AT_START.test(name));
  if (!isAlive || !startsAlike) workdir.stop();
  return workdir;
}
