import crypto from 'node:crypto';
import { promisify } from 'node:util';
import { install, type Clock } from '@sinonjs/fake-timers';
import { Fault } from '../fault.js';
import { patch } from './patch.js';

const DEFAULT_NOW = '2026-01-15T10:00:00Z';
/** A step that is still waiting after this much virtual time never ends. */
const PATIENCE_MS = 3_600_000;
const MAX_TIMERS = 10_000;
const REAL_WORK = /^(FSReq|FileHandleCloseReq|CloseReq|GetAddrInfo|ConnectWrap|ProcessWrap)/;

const { setImmediate: nextTurn, setTimeout: realTimeout } = globalThis;
let clock: Clock;
let busy = 0;

const turn = (): Promise<void> => new Promise((resolve) => nextTurn(resolve));
const pause = (): Promise<void> => new Promise((resolve) => realTimeout(resolve, 1));

/** Holds the virtual clock until real work ends, so that a timeout cannot win a race that it would really lose. */
export function whileBusy<T>(work: Promise<T>): Promise<T> {
  busy++;
  return work.finally(() => busy--);
}

function watchCrypto(): void {
  const subtle = Object.getPrototypeOf(crypto.subtle) as object;
  for (const name of Object.getOwnPropertyNames(subtle).filter((key) => key !== 'constructor')) {
    patch(
      subtle,
      name,
      (original) =>
        function (...args) {
          return whileBusy(original.apply(this, args) as Promise<unknown>);
        },
    );
  }
  for (const name of ['pbkdf2', 'scrypt', 'hkdf']) {
    patch(crypto, name, (original) => (...args) => {
      const done = args.pop() as (error: unknown, key?: unknown) => void;
      const derive = promisify(original) as (...given: unknown[]) => Promise<unknown>;
      void whileBusy(derive(...args)).then((key) => done(null, key), done);
    });
  }
}

export function fixClock(now = DEFAULT_NOW): void {
  watchCrypto();
  clock = install({
    now: new Date(now),
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance', 'hrtime', 'Intl'],
    shouldClearNativeTimers: true,
  });
}

export function resetClock(): void {
  clock.reset();
}

function isWorking(): boolean {
  return busy > 0 || process.getActiveResourcesInfo().some((resource) => REAL_WORK.test(resource));
}

/** Lets work that nothing awaited run until it needs the clock. */
export async function drain(): Promise<void> {
  await turn();
  while (isWorking()) await pause();
}

/** Lets virtual time pass. */
export async function wait(ms: number): Promise<void> {
  if (ms > 0) await settle(new Promise((resolve) => clock.setTimeout(resolve, ms)), ms);
  await drain();
}

/** Waits for the agent's work, jumping the clock to each timer that it waits for. */
export async function settle<T>(work: T | Promise<T>, patience = PATIENCE_MS): Promise<T> {
  let done = false;
  const result = Promise.resolve(work).finally(() => (done = true));
  const ended = result.then(
    () => {},
    () => {},
  );
  const started = clock.now;
  for (let timers = 0; ;) {
    await Promise.race([ended, turn()]);
    if (done) return result;
    if (isWorking() || clock.countTimers() === 0) {
      await pause();
    } else if (process.getActiveResourcesInfo().includes('TCPSocketWrap')) {
      // An allowed server answers in real time.
      await pause();
      if (!done) clock.tick(1);
    } else if (clock.now - started > patience || timers++ > MAX_TIMERS) {
      throw new Fault('tool-hung', 'never finished: it keeps waiting on timers');
    } else {
      clock.next();
    }
  }
}
