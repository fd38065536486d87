// Tells watch mode of what a check depends on. A channel is used because each bundle has its own copy of this module.
import { channel } from 'node:diagnostics_channel';
import type { GlobOptions } from 'tinyglobby';

/** A search for files by name, and what it found. */
export interface Listing {
  patterns: string | string[];
  options: GlobOptions & { cwd: string };
  found: string[];
}

export type Input =
  /** A path that was read or looked for, whether or not it is there. */
  | { kind: 'read'; path: string }
  /** A path that the check itself has changed. */
  | { kind: 'written'; path: string }
  | { kind: 'listed'; listing: Listing }
  /** Something is known to have changed since it was read. */
  | { kind: 'outdated' };

const inputs = channel('deskcheck:inputs');

/** Whether anyone is listening, for a caller whose note takes work to make. */
export function areInputsWanted(): boolean {
  return inputs.hasSubscribers;
}

/** For what `watch/file-calls.ts` cannot see, such as the work of another thread or process. */
export function noteInput(input: Input): void {
  inputs.publish(input);
}

/** Gives the function that stops listening. */
export function onInput(listener: (input: Input) => void): () => void {
  const receive = (message: unknown): void => listener(message as Input);
  inputs.subscribe(receive);
  return () => void inputs.unsubscribe(receive);
}
