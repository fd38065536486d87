import { devNull } from 'node:os';
import { join } from 'node:path';
import type { Spec } from '../model/contract.js';
import { mayExec } from './environment.js';

const has = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);

/**
 * The flags that put Node's permission model behind the guards, so that a way of writing a file or starting a program
 * which they miss fails. Programs and threads that the contract allows would inherit it, so then it is left off.
 */
export function permissionsFor(spec: Partial<Pick<Spec, 'allow' | 'agent'>>, scratch: string): string[] {
  if (mayExec(spec) || spec.allow?.includes('worker') || !has('--allow-addons')) return [];
  return [
    has('--permission') ? '--permission' : '--experimental-permission',
    '--allow-fs-read=*',
    `--allow-fs-write=${join(scratch, '*')}`,
    `--allow-fs-write=${devNull}`,
    // The guards refuse these case by case, where the model could only refuse them all.
    ...['--allow-addons', '--allow-worker', '--allow-net', '--allow-inspector'].filter(has),
    ...(spec.agent?.python ? ['--allow-child-process'] : []),
  ];
}
