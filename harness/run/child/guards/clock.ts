import crypto from 'node:crypto';
import type { Socket } from 'node:net';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { install, type Clock } from '@sinonjs/fake-timers';
import { DEFAULT_NOW } from '../../../model/run.js';
import { Fault } from '../fault.js';
import { patch } from './patch.js';

/** A step that is still waiting after this much virtual time never ends. */
const PATIENCE_MS = 3_600_000;
const MAX_TIMERS = 10_000;
const MAX_UNAWAITED = 100;
/** Work that yields with `setImmediate` for longer than this is polling, and the clock moves on. */
const MAX_TURNS = 100;
const REAL_WORK = /^(FSReq|FileHandleCloseReq|CloseReq|GetAddrInfo|ConnectWrap|ProcessWrap)/;

const { setImmediate: nextTurn, setTimeout: realTimeout, clearTimeout: realClearTimeout } = globalThis;
let clock: Clock;
/** The pipe that orders come on. It keeps the process alive, and no tool is waiting for it. */
let orders: Socket | undefined;
const busy = new Set<Promise<unknown>>();

let comingTurn: Promise<void> | undefined;

/** The event loop's next turn. Most waits for it end sooner, so they share one. */
const turn = (): Promise<void> =>
  (comingTurn ??= new Promise((resolve) => nextTurn(() => resolve((comingTurn = undefined)))));
const pause = (): Promise<void> => new Promise((resolve) => realTimeout(resolve, 1));

/** Holds the virtual clock until real work ends, so that a timeout cannot win a race that it would really lose. */
export function whileBusy<T>(work: Promise<T>): Promise<T> {
  const held = work.finally(() => busy.delete(held));
  busy.add(held);
  return held;
}

function watchWebCrypto(): void {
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
}

/** Node does not list the work that these give to its thread pool. */
function watchCallbacks(owner: object, names: string): void {
  for (const name of names.split(' ')) {
    patch(owner, name, (original) => (...args) => {
      const done = args.pop() as (error: unknown, value?: unknown) => void;
      const work = promisify(original) as (...given: unknown[]) => Promise<unknown>;
      void whileBusy(work(...args)).then((value) => done(null, value), done);
    });
  }
}

export function fixClock(pipe: Socket, now = DEFAULT_NOW): void {
  orders = pipe;
  watchWebCrypto();
  watchCallbacks(crypto, 'pbkdf2 scrypt hkdf');
  watchCallbacks(zlib, 'gzip gunzip deflate inflate deflateRaw inflateRaw unzip brotliCompress brotliDecompress');
  clock = install({
    now: new Date(now),
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance', 'hrtime', 'Intl'],
    shouldClearNativeTimers: true,
  });
  // Node's own version uses an internal timer, which the fixed clock cannot replace.
  patch(AbortSignal, 'timeout', () => (ms) => {
    const controller = new AbortController();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    clock.setTimeout(() => controller.abort(reason), ms as number);
    return controller.signal;
  });
}

/** Puts the clock forward. No timer comes nearer to its time. */
export function moveClock(ms: number): void {
  clock.setSystemTime(clock.now + ms);
}

export function resetClock(): void {
  clock.reset();
}

/** Waits until nothing can happen without the clock, or until `isDone`. */
async function quiet(isDone = (): boolean => false, ended?: Promise<void>): Promise<void> {
  for (let turns = 0; !isDone();) {
    if (busy.size > 0) {
      await Promise.race([Promise.allSettled(busy).then(turn), ...(ended ? [ended] : [])]);
      continue;
    }
    const active = process.getActiveResourcesInfo();
    if (active.some((resource) => REAL_WORK.test(resource))) await pause();
    else if (active.includes('Immediate') && turns++ < MAX_TURNS) await turn();
    else return;
  }
}

/**
 * Pauses, and says whether the process had nothing at all left to wait for. Node knows of all real work, so this tells
 * a tool that hangs from a slow one without a time limit.
 */
function hasNothingLeft(): Promise<boolean> {
  return new Promise((resolve) => {
    const end = (isIdle: boolean): void => {
      realClearTimeout(timer);
      process.off('beforeExit', onIdle);
      orders?.ref();
      resolve(isIdle);
    };
    const onIdle = (): void => end(true);
    const timer = realTimeout(end, 1, false).unref();
    process.on('beforeExit', onIdle);
    orders?.unref();
  });
}

/** Lets work that nothing awaited run until it needs time to pass. */
export async function drain(): Promise<void> {
  await turn();
  await quiet();
  if (clock.countTimers() === 0) return;
  clock.tick(0);
  await turn();
  await quiet();
}

/** Lets virtual time pass. */
export async function wait(ms: number): Promise<void> {
  if (ms > 0) await settle(new Promise((resolve) => clock.setTimeout(resolve, ms)), ms);
  await drain();
}

/** Fires the timers that fall due within this time, but only so many, since an interval has no end. */
export async function fireTimers(ms: number): Promise<void> {
  if (clock.countTimers() === 0) return;
  let isOver = false;
  const end = clock.setTimeout(() => (isOver = true), ms);
  for (let timers = 0; !isOver && clock.countTimers() > 1 && timers < MAX_UNAWAITED; timers++) {
    try {
      clock.next();
    } catch {
      // The others still fire.
    }
    await drain();
  }
  clock.clearTimeout(end);
}

/** Waits for the agent's work, jumping the clock to each timer that it waits for. */
export async function settle<T>(work: T | Promise<T>, patience = PATIENCE_MS): Promise<T> {
  if (!(work instanceof Object && 'then' in work)) return work;
  let done = false;
  const result = Promise.resolve(work).finally(() => (done = true));
  const ended = result.then(
    () => {},
    () => {},
  );
  const started = clock.now;
  for (let timers = 0; ;) {
    await Promise.race([ended, turn()]);
    if (!done) await quiet(() => done, ended);
    if (done) return result;
    if (clock.countTimers() === 0) {
      // The last of its work may have just ended, or set a timer.
      if ((await hasNothingLeft()) && !done && clock.countTimers() === 0)
        throw new Fault('tool-hung', 'never finished: it waits for something that never comes');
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
