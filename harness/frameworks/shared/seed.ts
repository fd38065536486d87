import type { State } from './suppose.js';

const MAX_PARTS = 2000;

/** A client or a stream leads to far more objects than any fact does. */
function isService(value: unknown): boolean {
  const parts = new Set([value]);
  for (const part of parts) {
    if (parts.size > MAX_PARTS) return true;
    if (typeof part !== 'object' || part === null) continue;
    if ('_events' in part || 'getReader' in part) return true;
    for (const inner of Object.values(part)) if (typeof inner === 'object') parts.add(inner);
  }
  return false;
}

/** Adds what the app itself starts a session with. The contract's `start` wins, and a service stays out of the record. */
export function seed(state: State, key: string, value: unknown): void {
  if (Object.hasOwn(state, key)) return;
  if (isService(value)) Object.defineProperty(state, key, { value, writable: true, configurable: true });
  else state[key] = value;
}
