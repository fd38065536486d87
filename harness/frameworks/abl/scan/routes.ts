import type { History, Routes } from '../../../model/contract.js';
import type { Route } from '../../../model/route.js';
import type { Entry } from '../project/types.js';

/** The entry's own strategy if the platform understands it, or else the project's default, or else everything. */
export function historyOf({ kind, history }: Entry, { defaultHistory = 'all' }: Routes = {}): History | 'auto' {
  return kind === 'delegate' ? 'none' : (history?.strategy ?? defaultHistory);
}

export function routeOf(entry: Entry, routes?: Routes): Route {
  const { kind, from, to, file, line, passes, returns } = entry;
  return {
    ...{ from, to: to.text, file, line },
    ...(kind === 'delegate' ? { kind } : { tool: to.text }),
    passes: passes.map(({ text }) => text),
    history: historyOf(entry, routes),
    returns,
    ...(entry.isRemote && { isRemote: true }),
  };
}
