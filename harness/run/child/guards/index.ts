import { syncBuiltinESMExports } from 'node:module';
import type { Setup } from '../../protocol.js';
import { Fault, raise, takeFault } from '../fault.js';
import { allowCloning } from '../session.js';
import { fixClock, resetClock } from './clock.js';
import { guardConnections } from './connections.js';
import { guardFiles } from './files.js';
import { Overlay } from './overlay.js';
import { patch } from './patch.js';
import { seedRandomness } from './random.js';
import { stubRequests, type Responder } from './requests.js';

export interface Guards {
  overlay: Overlay;
  /** Undoes what the last run did outside its own modules. */
  reset(): void;
}

function guardProcess(): void {
  patch(process, 'exit', () => (code) => {
    throw raise(new Fault('tool-exited', `called process.exit(${code ?? ''})`));
  });
  process.on('uncaughtException', raise);
  process.on('unhandledRejection', raise);
  // Each run evaluates the agent again, and with it any listener that the agent adds.
  process.setMaxListeners(0);
}

/** Makes the process safe and repeatable for production code. Call it before any of that code is imported. */
export function installGuards({ spec, scratch }: Setup, responder: Responder): Guards {
  const overlay = new Overlay(scratch, spec.root);
  guardProcess();
  guardConnections(spec.allow ?? []);
  stubRequests(responder);
  guardFiles(overlay);
  seedRandomness();
  fixClock(spec.now);
  allowCloning();
  syncBuiltinESMExports();
  let env: NodeJS.ProcessEnv | undefined;
  let globals: Set<PropertyKey> | undefined;
  return {
    overlay,
    reset() {
      // The first call comes after the packages are imported, and what they set up must stay.
      env ??= { ...process.env };
      globals ??= new Set(Object.keys(globalThis));
      for (const key of Object.keys(process.env)) if (!(key in env)) delete process.env[key];
      for (const [key, value] of Object.entries(env)) if (process.env[key] !== value) process.env[key] = value;
      for (const key of Object.keys(globalThis)) if (!globals.has(key)) Reflect.deleteProperty(globalThis, key);
      overlay.reset();
      resetClock();
      takeFault();
    },
  };
}
