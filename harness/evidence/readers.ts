import { resolve } from 'node:path';
import type { Spec } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { Sending } from '../model/evidence.js';
import { IN_MEMORY, isAtOutlet, targetName } from '../notation/effects.js';
import type { Outcome } from '../probe/outcome.js';
import { sendingOf } from '../probe/sending.js';
import { listSourceFiles } from '../scan/js/source/files.js';
import { readsCollection, readsFile } from '../scan/js/source/readers.js';
import { readText } from '../system/files.js';

/** The files and variables that a run's package ends in, unless some of it also leaves the process. */
function endsOf({ trace: { ledger } }: Outcome): Effect[] {
  const isInside = ({ kind, target }: Effect): boolean => kind === 'file' || target.startsWith(IN_MEMORY);
  const ends = ledger.flatMap((effect, at): Effect[] => {
    if (!isAtOutlet(effect) || effect.refused) return [];
    if (effect.kind !== 'call') return [effect];
    const inner = ledger.filter((other) => other.within === at && other.entry !== undefined);
    const rows = ledger.filter((other) => other.step === effect.step && other.target.startsWith(IN_MEMORY));
    const own = [...inner, ...rows.map((row) => ({ ...row, at: effect.at }))];
    return own.length > 0 ? own : [effect];
  });
  return ends.every(isInside) ? ends : [];
}

/**
 * Where a path's package lies unread, if it goes only to files or variables that no code of the project reads. `loaded`
 * is the text of the agent's own modules. The reader may be in none of those, so the project's other files are read too.
 */
export function unreadStore(spec: Spec, outcome: Outcome, loaded: string[]): Sending | undefined {
  const ends = outcome.delivered && !spec.handoff.screen ? endsOf(outcome) : [];
  if (ends.length === 0) return undefined;
  const mocks = Object.values(spec.mocks ?? {}).map((mock) => resolve(spec.dir, mock));
  const files = listSourceFiles(spec.root).filter((file) => !mocks.includes(file));
  const sources = [...files.map(readText), ...(spec.agent.root === undefined ? [] : loaded)];
  const isRead = (effect: Effect): boolean =>
    (effect.kind === 'file' ? readsFile : readsCollection)(targetName(effect), sources);
  return ends.some(isRead) ? undefined : sendingOf(spec, outcome, ends.at(-1)!);
}
