import { syncBuiltinESMExports } from 'node:module';
import type { Socket } from 'node:net';
import type { Setup } from '../../protocol.js';
import { recordRow } from '../calls.js';
import { Fault, raise, takeFault } from '../fault.js';
import type { Ledger } from '../ledger.js';
import { allowCloning } from '../session.js';
import { guardAddons } from './addons.js';
import { fixClock, resetClock } from './clock.js';
import { guardConnections } from './connections.js';
import { guardFiles } from './files.js';
import { Globals } from './globals.js';
import { Overlay } from './overlay.js';
import { patch } from './patch.js';
import { catchPrinting } from './printing.js';
import { seedRandomness, setAsideRandomness } from './random.js';
import { stubRequests, type Responder } from './requests.js';
import { Sqlite } from './sqlite.js';

export interface Guards {
  overlay: Overlay;
  /**
   * Call this before importing a package, and call what it returns afterwards. The run that first imports it then
   * behaves like any other.
   */
  importing(): () => void;
  /** Undoes what the last run did outside its own modules. */
  reset(): void;
}

function guardProcess(): void {
  patch(process, 'exit', () => (code) => {
    throw raise(new Fault('tool-exited', `called process.exit(${code ?? ''})`));
  });
  process.on('uncaughtException', raise);
  process.on('unhandledRejection', raise);
}

/** Makes the process safe and repeatable for production code. Call it before any of that code is imported. */
export function installGuards(
  { spec, scratch }: Setup,
  responder: Responder,
  pipe: Socket,
  ledger: () => Ledger,
): Guards {
  const overlay = new Overlay(scratch, spec.root, spec.standIns !== undefined);
  guardProcess();
  guardConnections(spec.allow ?? []);
  stubRequests(responder);
  guardFiles(overlay);
  const sqlite = new Sqlite(overlay, (...row) => recordRow(ledger(), ...row));
  sqlite.guardBuiltIn();
  catchPrinting((text) => ledger().print(text));
  seedRandomness();
  fixClock(pipe, spec.now);
  allowCloning();
  // zod compiles a schema on first use, which never pays when each run builds its schemas afresh.
  Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
  syncBuiltinESMExports();
  const globals = new Globals();
  guardAddons(sqlite, () => globals.isImporting);
  return {
    overlay,
    importing() {
      const [keep, resume] = [globals.keep(), setAsideRandomness()];
      return () => {
        keep();
        resume();
      };
    },
    reset() {
      globals.reset();
      sqlite.closeAll();
      overlay.reset();
      resetClock();
      takeFault();
    },
  };
}
