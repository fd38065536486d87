import type { Spec } from './contract.js';
import type { Json } from './json.js';
import type { Failure } from './run.js';

/** A project whose tools are not JavaScript, and so cannot be bundled. */
export interface Located {
  /** The contract, with what only the user's own environment can say filled in. */
  spec: Spec;
  /** The contract, with only the modules that are JavaScript or TypeScript. */
  bundled: Spec;
  /** The absolute paths of the project's own modules. */
  files: string[];
}

/** What the child gives a framework whose tools run in a further process. It holds the same guards and the same desk. */
export interface WorkerHost {
  spec: Spec;
  scratch: string;
  /** An error that fails the run with this code, message and place. */
  fault(failure: Failure): Error;
  /** Ends the child, since the further process has ended in this way. */
  lose(cause: string): void;
  /** Holds the child's virtual clock until the further process has answered. */
  whileBusy<T>(work: Promise<T>): Promise<T>;
  /** Lets go what is refused until the result is called, as while a module is imported. */
  importing(): () => void;
  /** These three throw what the agent is to be told, and note the fault where it cannot be swallowed. */
  connect(address: string): void;
  exec(program: string): void;
  reply(request: { method: string; url: URL; headers: Record<string, string>; body: string }): Json;
  passes(method: string, url: URL): boolean;
  /** The line of the project that the further process is now running, which is the place of what it does next. */
  runningAt(place: Failure['at']): void;
  /** A function that an outlet names was called. */
  onCall(target: string, args: Json[], proceed: () => Promise<Json>): unknown;
  onPrint(text: string): void;
  /** A file is opened for writing, at the path that it would have in the user's tree. Says whether that is to fail. */
  onOpen(path: string): boolean;
  /** What such a file now holds. */
  onFile(path: string, text: string): void;
  /** A file was read or imported. */
  onRead(path: string): void;
  /** The files that are to have another text in this run. */
  edited(): Record<string, string>;
}
