import { promiseHooks } from 'node:v8';
import type { Place } from '../../../model/scan.js';

/** The hook's own frames, and those of what made the promise. */
const FRAMES = 6;

/**
 * A client writes to its socket some ticks after the agent called it, when no line of the agent is on the stack. So this
 * notes where the agent last began to wait, and gives a function that tells.
 */
export function watchWaits(running: (frames?: number) => Place[]): () => Place[] {
  let last: Place[] = [];
  let isNoted = false;
  promiseHooks.createHook({
    before: () => void (isNoted = false),
    init() {
      // The first wait of a job is the innermost, and has its callers on the stack.
      if (isNoted || running(FRAMES).length === 0) return;
      isNoted = true;
      last = running();
    },
  });
  return () => {
    const now = running();
    return now.length > 0 ? now : last;
  };
}
