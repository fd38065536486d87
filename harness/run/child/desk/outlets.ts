import { resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { tableKey } from '../../../guess/columns.js';
import { asideOf, isWrite, mayBeForADesk, usesACredential } from '../../../guess/effect.js';
import { mayBeAPackage } from '../../../guess/outcome.js';
import { packageAt, packageInRequest } from '../../../json/embedded.js';
import type { Outlet, Spec } from '../../../model/contract.js';
import type { Effect } from '../../../model/effect.js';
import type { Json } from '../../../model/json.js';
import { contentOf, IN_MEMORY, isSameRecord, methodOf, tableOf } from '../../../notation/effects.js';
import { matchesTarget } from '../../../notation/target.js';

/** An effect that went to the desk. */
export interface Offer {
  effect: Effect;
  /** Absent if the contract names none. */
  outlet?: Outlet;
  /** The part of the payload that the outlet picks. */
  content: Json;
}

/** The steps of a run that call a transfer. */
export type Handoffs = ReadonlySet<number>;

function isFileOf({ dir, root, agent }: Spec, pattern: string, path: string): boolean {
  const slashed = (text: string): string => text.split(sep).join('/');
  const { base, glob } = picomatch.scan(pattern);
  const file = slashed(resolve(root, path));
  // A tool's own relative paths start at the project, and people write either.
  return [dir, root, resolve(dir, agent.root ?? '.')]
    .map((from) => slashed(resolve(from, base)))
    .some((folder) =>
      glob
        ? file.startsWith(`${folder}/`) && picomatch.isMatch(file.slice(folder.length + 1), glob, { dot: true })
        : file === folder,
    );
}

/** The short texts that a call is given beside the package, such as an event's name. They say where it goes. */
export function channelOf({ effect, outlet }: Pick<Offer, 'effect' | 'outlet'>): string {
  const picked = outlet && 'call' in outlet ? (outlet.arg ?? 0) : 0;
  const before = effect.kind === 'call' ? (effect.payload as Json[]).slice(0, picked) : [];
  return before.filter((arg) => typeof arg === 'string').join(' ');
}

/** A stand-in knows a table only by its model's name. */
const isSameTable = (name: string | undefined, table: string): boolean =>
  name !== undefined && tableKey(name) === tableKey(table);

function contentAt(spec: Spec, outlet: Outlet, effect: Effect, handoffs: Handoffs): Json | undefined {
  const { kind, target, payload, step } = effect;
  if ('result' in outlet)
    return kind === 'result' && handoffs.has(step) ? packageAt(payload, outlet.result) : undefined;
  if ('receiver' in outlet) return kind === 'route' && step >= Math.min(...handoffs) ? payload : undefined;
  if ('file' in outlet) return kind === 'file' && isFileOf(spec, outlet.file, target) ? payload : undefined;
  if ('table' in outlet)
    return isSameTable(tableOf(effect), outlet.table) && isWrite(effect) ? contentOf(effect) : undefined;
  if ('standIn' in outlet) return effect.standIn && target === outlet.standIn ? contentOf(effect) : undefined;
  if ('call' in outlet)
    return kind === 'call' && target === outlet.call && !asideOf(effect, outlet.call)
      ? packageAt((payload as Json[])[outlet.arg ?? 0], outlet.path)
      : undefined;
  if (kind !== 'request' || !matchesTarget(outlet.request, target)) return undefined;
  // A pattern with a wildcard, or a GraphQL address, also fits the agent's lookups and checks.
  const isRead = methodOf(effect) === 'GET' ? outlet.request.startsWith('*') : !isWrite(effect, outlet.request);
  const isOwnBusiness =
    !handoffs.has(step) && (asideOf(effect, outlet.request) ?? usesACredential(effect, outlet.request));
  return isRead || isOwnBusiness ? undefined : packageInRequest(target, payload, outlet.path);
}

function atNamedOutlets(spec: Spec, effects: Effect[], handoffs: Handoffs): Offer[] {
  const offers = effects.flatMap((effect): Offer[] => {
    for (const outlet of spec.handoff.outlets) {
      const content = contentAt(spec, outlet, effect, handoffs) ?? '';
      if (content !== '') return [{ effect, outlet, content }];
    }
    return [];
  });
  // A function such as `emit` serves the whole conversation, so an earlier call counts only on a channel of the transfer.
  const isOfTransfer = ({ effect }: Offer): boolean => effect.step >= Math.min(...handoffs);
  const channels = new Set(['', ...offers.filter(isOfTransfer).map(channelOf)]);
  return offers.filter((offer) => channels.has(channelOf(offer)));
}

/** With nothing sent, all that the desk could get is what the transfer left for code that did not run. */
function leftForOthers(effects: Effect[]): Offer[] {
  for (const effect of effects)
    if (effect.kind === 'result' && mayBeAPackage(effect.payload)) effect.isUnfollowed = true;
  return effects
    .filter(({ isUnfollowed, isEarlier }) => isUnfollowed && !isEarlier)
    .map((effect) => ({ effect, content: contentOf(effect) ?? {} }));
}

/** What the transfer sends to, and what earlier steps wrote to the same place or record. */
function atFoundOutlets({ receipts = [] }: Spec, effects: Effect[], handoffs: Handoffs): Offer[] {
  const isSpeech = ({ target }: Effect): boolean => receipts.some(({ via }) => via && matchesTarget(via, target));
  const writes = effects.filter((effect) => mayBeForADesk(effect) && !isSpeech(effect));
  const sent = writes.filter(
    ({ step, late, isEarlier }) => (handoffs.has(step) && !isEarlier) || (late && handoffs.size > 0),
  );
  // Beside a request or a file, what the agent keeps in a variable is its own bookkeeping.
  const outward = sent.filter(({ target }) => !target.startsWith(IN_MEMORY));
  const own = outward.length > 0 ? outward : sent;
  if (own.length === 0) return leftForOthers(effects.filter(({ step }) => handoffs.has(step)));
  // A transfer that files a ticket also marks its conversation, and the desk is not shown the rest of that row for it.
  const filed = own.filter(({ row }) => row?.action !== 'update');
  const isMark = (effect: Effect): boolean =>
    filed.length > 0 && effect.row?.action === 'update' && !filed.some(({ target }) => target === effect.target);
  const isBeside = (effect: Effect, other: Effect): boolean =>
    isMark(other) ? effect === other : other.target === effect.target || isSameRecord(other, effect);
  return writes
    .filter((effect) => own.some((other) => isBeside(effect, other)))
    .map((effect) => ({ effect, content: (isMark(effect) ? effect.payload : contentOf(effect)) ?? {} }));
}

export function offersIn(spec: Spec, effects: Effect[], handoffs: Handoffs): Offer[] {
  return (spec.handoff.outlets.length > 0 ? atNamedOutlets : atFoundOutlets)(spec, effects, handoffs);
}
