import type { Reply } from '../../model/contract.js';
import type { Json } from '../../model/json.js';
import type { WorkerHost } from '../../model/worker-host.js';
import type { Setup } from '../protocol.js';
import type { Runtime } from './agent-run.js';
import { Fault, raise, takeFault } from './fault.js';
import { whileBusy } from './guards/clock.js';
import { checkAddress, checkProgram } from './guards/connections.js';
import { payloadOf } from './guards/requests.js';

/** `runtime` is a getter, since the runtime does not exist until the first run. */
export function workerHostOf({ spec, scratch }: Setup, runtime: () => Runtime, lose: WorkerHost['lose']): WorkerHost {
  return {
    ...{ spec, scratch, lose, whileBusy },
    fault: ({ code, message, at }) => Object.assign(new Fault(code, message), { at }),
    importing() {
      const earlier = takeFault();
      return () => {
        takeFault();
        raise(earlier);
      };
    },
    connect: checkAddress,
    exec: checkProgram,
    // Only a database answers later, and a worker's contract has none.
    reply: (request) => payloadOf(runtime().backend.reply(request) as Reply) as Json,
    passes: (method, url) => runtime().backend.passes(method, url),
    runningAt: (place) => void (runtime().recorder.elsewhere = place),
    onCall: (target, args, proceed) => runtime().recorder.outlet(target, args, proceed),
    onPrint: (text) => runtime().recorder.ledger.print(text),
    onOpen: (path) => runtime().guards.overlay.onOpen(path),
    onFile: (path, text) => runtime().guards.overlay.give(path, text),
    onRead: (path) => runtime().guards.overlay.noteRead(path),
    edited: () => Object.fromEntries(runtime().guards.overlay.edited),
  };
}
