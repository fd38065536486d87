import { IN_MEMORY } from '../../notation/effects.js';
import type { Ledger } from './ledger.js';
import { toJsonIfSmall } from './to-json.js';

/** The lists, maps and sets at the top level of the agent's modules, each behind a getter. */
export type Variables = Record<string, () => unknown>;

function entriesOf(collection: unknown): unknown[] {
  return Array.isArray(collection) || collection instanceof Map || collection instanceof Set
    ? [...collection.values()]
    : [];
}

/** Call this before a step, and what it returns afterwards, to put in the ledger what the step added to a collection. */
export function watchCollections(variables: Variables, ledger: Ledger): () => void {
  const before = Object.entries(variables).map(([name, read]) => ({ name, read, held: new Set(entriesOf(read())) }));
  return () => {
    for (const { name, read, held } of before) {
      for (const entry of entriesOf(read()).filter((each) => !held.has(each)))
        ledger.add({ kind: 'row', target: IN_MEMORY + name, payload: toJsonIfSmall(entry) }, []);
    }
  };
}
