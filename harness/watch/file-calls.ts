import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { noteInput } from '../system/inputs.js';

type Call = (...args: unknown[]) => unknown;

// A check uses only the synchronous calls, and a contract cannot wait for any other.
const READS = ['readFileSync', 'existsSync', 'statSync'];
const WRITES = ['writeFileSync', 'appendFileSync', 'mkdirSync', 'rmSync', 'unlinkSync'];
const MOVES = ['renameSync', 'copyFileSync'];

function note(kind: 'read' | 'written', path: unknown): void {
  if (typeof path === 'string') noteInput({ kind, path: resolve(path) });
  else if (path instanceof URL && path.protocol === 'file:') noteInput({ kind, path: fileURLToPath(path) });
}

function noting(name: string, original: Call): Call {
  return (...args) => {
    // A file is noted before it is read, so that an edit between the two counts as a change.
    if (READS.includes(name)) note('read', args[0]);
    const result = original(...args);
    if (WRITES.includes(name)) note('written', args[0]);
    if (MOVES.includes(name)) for (const path of args.slice(0, 2)) note('written', path);
    return result;
  };
}

/** Notes each path that this thread reads or writes, a contract's own code included. Gives the function that stops it. */
export function noteFileCalls(): () => void {
  const calls = fs as unknown as Record<string, Call>;
  const originals = [...READS, ...WRITES, ...MOVES].map((name) => [name, calls[name]!] as const);
  for (const [name, original] of originals) calls[name] = noting(name, original);
  syncBuiltinESMExports();
  return () => {
    for (const [name, original] of originals) calls[name] = original;
    syncBuiltinESMExports();
  };
}
