import type { Socket } from 'node:net';
import { same } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import { mayExec } from './environment.js';
import { permissionsFor } from './permissions.js';
import { PIPE } from './protocol.js';
import { Workplace } from './workplace.js';

/** The variables that Node or the system reads only as a process starts. */
const READ_AT_START = /^(NODE_(?!ENV$)|UV_|V8_|ICU_|LD_|DYLD_|OPENSSL_|SSL_|LC_|(TZ|LANG)$)/;

let spare: Workplace | undefined;

/** Starts a child before its contract is known, so that Node gets going while the contract is loaded and compiled. */
export function expectRun(): void {
  if (spare) return;
  try {
    spare = new Workplace();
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
export function workplaceFor(spec: Spec): Workplace {
  const workplace = spare ?? new Workplace();
  spare = undefined;
  const { child } = workplace;
  const isAlive = child?.pid && child.exitCode === null && child.signalCode === null;
  const startsAlike =
    !mayExec(spec) &&
    same(permissionsFor(spec, ''), permissionsFor({}, '')) &&
    !Object.keys(spec.env ?? {}).some((name) => READ_AT_START.test(name));
  if (!isAlive || !startsAlike) workplace.stop();
  return workplace;
}
