import { stateOfTransfer } from '../../guess/outcome.js';
import { valueAt } from '../../json/path.js';
import { isObject, same } from '../../json/values.js';
import type { Spec } from '../../model/contract.js';
import type { Json } from '../../model/json.js';
import type { LogEvent } from '../../model/log.js';
import { enclosedResult, parsedResult } from './tool-result.js';

/** A result of the handoff tool. */
export interface Transfer {
  /** Its position among the conversation's events. */
  at: number;
  result: Json;
  /** False if it was refused, or still waits for the customer's word. */
  isMade: boolean;
  isWaiting: boolean;
}

const FAILED = { isMade: false, isWaiting: false };

/** A result without the envelope that an SDK put around it, unless the contract's paths go through that. */
function resultOf(saved: Json, { stillNeeds, outlets }: Spec['handoff']): Json {
  const outer = parsedResult(saved);
  const paths = [stillNeeds, ...outlets.map((outlet) => ('result' in outlet ? outlet.result : undefined))];
  const isOwn = paths.some((path) => path?.length && valueAt(outer, path) !== undefined);
  return isOwn || (isObject(outer) && outer.isError) ? outer : (enclosedResult(outer) ?? outer);
}

/** The handoff tool's results. One that is logged several times in a turn, as Rasa does, is one. */
export function transfersIn(events: LogEvent[], { handoff }: Spec): Transfer[] {
  const transfers: Transfer[] = [];
  let turnStart = 0;
  events.forEach((event, at) => {
    if (event.kind === 'customer') turnStart = at;
    if (event.kind !== 'result') return;
    // A contract tells two tools of one name apart as `Agent.tool`, and a log does not.
    if (!handoff.tools.some((tool) => tool === event.tool || tool.endsWith(`.${event.tool}`))) return;
    const result = resultOf(event.result, handoff);
    const last = transfers.at(-1);
    if (!last || last.at < turnStart || !same(last.result, result))
      transfers.push({ at, result, ...(event.isError ? FAILED : stateOfTransfer(result)) });
  });
  return transfers;
}
