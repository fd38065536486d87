import { resolve } from 'node:path';
import { ownValue, unwrap } from '../../../json/values.js';
import type { Spec } from '../../../model/contract.js';
import type { Gap } from '../../../model/database.js';
import type { Delivery, Effect } from '../../../model/effect.js';
import { isAtOutlet, storeOf, tableOf } from '../../../notation/effects.js';
import type { Ledger } from '../ledger.js';
import { offersIn, type Handoffs, type Offer } from './outlets.js';
import { Records } from './records.js';

function sizeOf({ effect, outlet, content }: Offer): number {
  if (effect.bytes !== undefined && !(outlet && 'path' in outlet && outlet.path !== undefined)) return effect.bytes;
  return Buffer.byteLength(typeof content === 'string' ? content : JSON.stringify(content));
}

/** A module and its mock are one store, however the contract spells them. */
function homeOf({ mocks, dir }: Spec, effect: Effect): string {
  const store = storeOf(effect);
  return effect.kind === 'call' ? resolve(dir, ownValue(mocks, store) ?? store).replace(/\.[cm]?[jt]sx?$/, '') : store;
}

/** Marks the effects that share a host or a store with an outlet. */
function markBeside(spec: Spec, effects: Effect[]): void {
  const isCarrier = ({ desk, within = -1 }: Effect): boolean => Boolean(desk ?? effects[within]?.desk);
  const outward = effects.filter(({ kind }) => kind === 'request' || kind === 'call' || kind === 'row');
  const homes = new Set([
    ...spec.handoff.outlets.flatMap((outlet) =>
      'request' in outlet ? (/\w+:\/\/[^/?]*/.exec(outlet.request) ?? []) : [],
    ),
    ...outward.filter(isCarrier).map((effect) => homeOf(spec, effect)),
  ]);
  for (const effect of outward) if (homes.has(homeOf(spec, effect))) effect.desk ??= 'beside';
}

/**
 * What the desk holds once a run is over, if a transfer was called and the desk was offered anything. It marks the desk's
 * effects in the ledger. `steps` is how many the run took.
 */
export function deliveryOf(spec: Spec, ledger: Ledger, handoffs: Handoffs, steps: number): Delivery | undefined {
  const effects = ledger.effects.filter(({ step }) => step < steps);
  const offered = offersIn(spec, ledger.effects, handoffs);
  for (const { effect } of offered) effect.desk = 'beside';
  const offers = new Map(offered.flatMap((offer) => (offer.effect.step < steps ? [[offer.effect, offer]] : [])));
  const isRefused = [...offers.keys()].every(({ refused }) => refused);
  const records = new Records();
  const taken: Effect[] = [];
  for (const effect of effects) {
    const offer = offers.get(effect);
    const counts = isRefused || !effect.refused;
    const made = effect.kind === 'request' && counts ? records.update(effect) : undefined;
    if (offer && counts && !made) records.add(offer);
    if (effect.row?.action === 'delete') records.remove(effect);
    if (!offer && !made) continue;
    effect.desk = (offer ?? made)!.outlet?.optional ? 'optional' : 'outlet';
    if (counts) taken.push(effect);
  }
  markBeside(spec, ledger.effects);
  const last = taken.at(-1);
  const { values } = records;
  if (!last || handoffs.size === 0 || values.length === 0) return undefined;
  const used = new Set([...offers.values()].map(({ outlet }) => outlet));
  return {
    step: last.step >= Math.min(...handoffs) ? last.step : Math.max(...handoffs),
    package: values.length > 1 ? values : values[0]!,
    isList: values.length > 1 || undefined,
    parts:
      taken.length > 1
        ? taken.flatMap((effect) => (offers.has(effect) ? [unwrap(offers.get(effect)!.content)] : []))
        : undefined,
    bytes: Math.max(...[...offers.values()].map(sizeOf)),
    session: ledger.sessions.get(last),
    refused: isRefused || undefined,
    isUnfollowed: (spec.handoff.outlets.length === 0 && taken.every(({ isUnfollowed }) => isUnfollowed)) || undefined,
    unused: spec.handoff.outlets.flatMap((outlet, at) => (outlet.optional || used.has(outlet) ? [] : at)),
  };
}

/** Whether all that a transfer did at the desk was an update that found no row. What earlier steps saved there is then no handoff. */
export function missesItsRow(effects: Effect[], gaps: Gap[], handoff: number): boolean {
  const outlets = effects.filter(isAtOutlet);
  const missed = gaps.flatMap(({ kind, step, seeds }) => (kind === 'update' && step >= handoff ? seeds : []));
  return (
    outlets.every(({ step }) => step < handoff) &&
    outlets.some((effect) => missed.some(({ table }) => table === tableOf(effect)))
  );
}
