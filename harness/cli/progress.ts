import { printable } from '../report/printable.js';

/** A run that ends sooner than this shows nothing. */
const QUIET_MS = 1500;
const EVERY_MS = 100;
const ERASE_LINE = '\r\u001b[K';

/** One line that is rewritten as a long run goes on. It is shown only on a terminal, and is gone when the report comes. */
export function showProgress(
  stream: { isTTY?: boolean; write(text: string): unknown },
  now: () => number = Date.now,
): { update(text: string): void; clear(): void } {
  let next = now() + QUIET_MS;
  let isShown = false;
  return {
    update(text) {
      if (!stream.isTTY || now() < next) return;
      next = now() + EVERY_MS;
      isShown = true;
      stream.write(ERASE_LINE + printable(text));
    },
    clear() {
      if (isShown) stream.write(ERASE_LINE);
    },
  };
}
