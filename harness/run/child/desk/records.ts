import { added, merged } from '../../../json/combine.js';
import { packageInRequest } from '../../../json/embedded.js';
import { unwrap } from '../../../json/values.js';
import type { Effect } from '../../../model/effect.js';
import type { Json } from '../../../model/json.js';
import { methodOf, resourceOf, urlOf, wasReplied } from '../../../notation/effects.js';
import { channelOf, type Offer } from './outlets.js';

/** What the desk holds at one address. `first` made it. */
interface Held {
  first: Offer;
  value: Json;
}

function addressOf(offer: Offer): string {
  const { effect } = offer;
  // A result and a route are each a whole package, whichever tool gives it.
  if (effect.kind === 'result' || effect.kind === 'route') return effect.kind;
  if (effect.row) return `${effect.target} ${effect.row.key}`;
  return effect.kind === 'request' ? urlOf(effect) : `${effect.target} ${channelOf(offer)}`;
}

/** Whether a request names a record that another made, by its address and the id that it was given. */
function isUpdateOf(update: Effect, made: Effect): boolean {
  if (made.kind !== 'request') return false;
  const [resource, parent] = [resourceOf(update), `${resourceOf(made)}/`];
  if (!resource.startsWith(parent)) return urlOf(update) === urlOf(made);
  const id = resource.slice(parent.length);
  return !id.includes('/') && (wasReplied(made, id) || update.reply?.remembers !== undefined);
}

/** What an update does to a record, as its stub or that of the record says. */
function modeOf(update: Effect, made: Effect): 'replace' | 'merge' | undefined {
  const mode = [update, made].map(({ reply }) => reply?.remembers).find((remembers) => typeof remembers === 'string');
  const method = methodOf(update);
  if (!mode || method === 'GET' || method === 'HEAD') return undefined;
  return method === 'DELETE' ? 'replace' : mode;
}

/** The desk's records, as one effect after another changes them. */
export class Records {
  private readonly held = new Map<string, Held>();

  get values(): Json[] {
    return [...this.held.values()].map(({ value }) => value);
  }

  /** Applies a request to the record that it replaces or merges into, and gives the offer that made the record. */
  update(effect: Effect): Offer | undefined {
    const record = [...this.held.values()].findLast(({ first }) => isUpdateOf(effect, first.effect));
    const mode = record && modeOf(effect, record.first.effect);
    if (!mode) return undefined;
    const { outlet } = record.first;
    const path = outlet && 'path' in outlet ? outlet.path : undefined;
    const content = methodOf(effect) === 'DELETE' ? {} : packageInRequest(effect.target, effect.payload, path);
    if (content === undefined) return undefined;
    if (mode === 'replace') effect.replaces = true;
    record.value = mode === 'replace' ? unwrap(content) : merged(record.value, unwrap(content));
    return record.first;
  }

  add(offer: Offer): void {
    const [address, value] = [addressOf(offer), unwrap(offer.content)];
    const record = this.held.get(address);
    if (!record) this.held.set(address, { first: offer, value });
    else if (offer.effect.row) record.value = { ...Object(record.value), ...Object(value) };
    else record.value = offer.effect.replaces ? value : added(record.value, value);
  }

  /** A row that is deleted is no longer the desk's. */
  remove(effect: Effect): void {
    this.held.delete(addressOf({ effect, content: null }));
  }
}
