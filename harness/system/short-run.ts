import { setFlagsFromString } from 'node:v8';

const SHORT_MS = 2000;

/**
 * Holds back V8's optimiser, which takes a core from the other process and only repays it in a long run. It is for a
 * process of deskcheck's own, and must be called before the clock is fixed.
 */
export function expectShortRun(): void {
  setFlagsFromString('--no-opt');
  // Most of what a run makes is dropped at once, so a young heap that grows faster is collected less often.
  setFlagsFromString('--semi-space-growth-factor=16');
  setTimeout(() => setFlagsFromString('--opt'), SHORT_MS).unref();
}
