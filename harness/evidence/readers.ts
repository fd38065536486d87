import { resolve } from 'node:path';
import { updatesARecord } from '../guess/effect.js';
import { isObject, leavesOf, unwrap } from '../json/values.js';
import type { Spec } from '../model/contract.js';
import type { Effect } from '../model/effect.js';
import type { Sending } from '../model/evidence.js';
import { addsARow, IN_MEMORY, isAtOutlet, mayBeOfATable, storeOf, tableOf, targetName } from '../notation/effects.js';
import { hasScreen } from '../notation/handoff.js';
import type { Outcome } from '../probe/outcome.js';
import { sendingOf } from '../probe/sending.js';
import { listSourceFiles } from '../scan/js/source/files.js';
import { readsCollection, readsFile, readsMember, readsTable } from '../scan/js/source/readers.js';
import { readText, repositoryOf } from '../system/files.js';

/** The table that an effect adds a row to. What is put in Redis is as often for another service. */
const tableFilled = (effect: Effect): string | undefined =>
  addsARow(effect) && !updatesARecord(effect) && storeOf(effect) !== 'redis' ? tableOf(effect) : undefined;

/** The records in a result that only a model is known to get. */
function membersLeft({ kind, isUnfollowed, isAnswer, payload }: Effect): string[] {
  const result = kind === 'result' && isUnfollowed && !isAnswer ? unwrap(payload) : null;
  return Object.entries(isObject(result) ? result : {}).flatMap(([key, value]) => (isObject(value) ? key : []));
}

function isRead(effect: Effect, sources: string[]): boolean {
  if (effect.kind === 'result') return membersLeft(effect).some((name) => readsMember(name, sources));
  if (mayBeOfATable(effect)) return readsTable(tableOf(effect)!.split('.').at(-1)!, sources);
  return (effect.kind === 'file' ? readsFile : readsCollection)(targetName(effect), sources);
}

/** The stores that a run's package ends in, unless some of it also leaves the process. */
function endsOf({ trace: { ledger } }: Outcome): Effect[] {
  const isInside = (effect: Effect): boolean =>
    effect.kind === 'file' ||
    effect.target.startsWith(IN_MEMORY) ||
    tableFilled(effect) !== undefined ||
    membersLeft(effect).length > 0;
  const ends = ledger.flatMap((effect, at): Effect[] => {
    const isFlag = effect.isUnfollowed && leavesOf(effect.payload).every(({ value }) => typeof value === 'boolean');
    if (!isAtOutlet(effect) || effect.refused || isFlag) return [];
    if (effect.kind !== 'call' || effect.standIn) return [effect];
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
  const ends = outcome.delivered && !hasScreen(spec) ? endsOf(outcome) : [];
  if (ends.length === 0) return undefined;
  const mocks = Object.values(spec.mocks ?? {}).map((mock) => resolve(spec.dir, mock));
  const files = listSourceFiles(ends.some(tableFilled) ? repositoryOf(spec.root) : spec.root).filter(
    (file) => !mocks.includes(file),
  );
  const sources = [...files.map(readText), ...(spec.agent.root === undefined ? [] : loaded)];
  const last = ends.at(-1)!;
  const found = last.kind === 'result' ? spec.found?.[last.target] : undefined;
  // What is no tool returns to its caller, and not to a model.
  const isFollowed = found?.isInferred || found?.followers.some(({ on }) => on === 'tool');
  if (isFollowed || ends.some((effect) => isRead(effect, sources))) return undefined;
  return last.kind === 'result' ? { to: 'its result' } : sendingOf(spec, outcome, last);
}
