import type { Failure } from '../../model/run.js';

/** A failure that the harness itself recognised. Its message continues a sentence that begins with the tool's name. */
export class Fault extends Error {
  /** Its place in the agent's source, if its stack cannot say. */
  at?: Failure['at'];

  constructor(
    readonly code: string,
    message: string,
    readonly details: Pick<Failure, 'request' | 'isOutOfTurn'> = {},
  ) {
    super(message);
  }
}

let first: unknown;

/** Notes a fault where the agent cannot swallow it, and gives it back to be thrown. */
export function raise<T>(fault: T): T {
  first ??= fault;
  return fault;
}

/** The first fault since the last call. */
export function takeFault(): unknown {
  const fault = first;
  first = undefined;
  return fault;
}
